// Set-up's switch for real dice, and the choice between entering every throw and a score pad.

import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { choiceField, switchField } from "./fields.js";

/** A field whose value is { real_dice, pad }. `onchange` is told whether it is a pad. */
export function realDice(last, onchange) {
  const real = switchField(msg("Real dice"), last.real_dice, {
    help: msg("Throw your own, and keep the score here"),
    onchange: changed,
  });
  const ways = [
    [true, msg("Score pad")],
    [false, msg("Every throw")],
  ];
  const way = choiceField(msg("What you enter"), ways, !last.real_dice || !!last.pad, changed);
  const help = h("small");
  const more = h(".fields", way.node, help);
  const isPad = () => real.value && way.value;

  function draw() {
    more.hidden = !real.value;
    help.textContent = way.value
      ? msg("Only each turn’s result, as on paper. For people, with no bots.")
      : msg("Tap in every throw, not just the last, and each choice is graded.");
    onchange(isPad());
  }

  function changed() {
    draw();
    more.scrollIntoView({ block: "nearest" });
  }

  draw();
  return {
    node: h(".fields", real.node, more),
    get value() {
      return { real_dice: real.value, pad: isPad() };
    },
  };
}
