// Set-up's choice of a total to play for, which is offered to one person playing alone.

import { call, retrying } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { numberField, switchField } from "./fields.js";
import { perfectPlay } from "./perfect-play.js";
import { problemIn } from "./problem.js";

/** The player's record is looked up after this many milliseconds without typing. */
const PAUSE = 400;

/**
 * `last` is the `chosen` of an earlier visit. `wanted()` gives the rules and the player, or null if
 * this game cannot have a target. Call `draw` whenever that may have changed.
 * @param {Page.Game} game
 */
export function targetChoice(game, last, wanted, signal) {
  const toggle = switchField(msg("Play for a target"), last.for_target, {
    help: msg("Hints and the review aim for that total"),
    onchange: draw,
  });
  const origin = h("span");
  const total = numberField(msg("Target"), last.own_target ?? "", { help: origin });
  const input = total.node.querySelector("input");
  const hints = perfectPlay(game, signal, {
    sentence: ({ solve }) => (solve ? msg("Until it is solved, early hints are estimates.") : ""),
    working: "",
    unknown: "",
  });
  total.node.dataset.field = "target";
  const hintsNode = h(".caveat", hints.nodes);
  const more = h(".fields", total.node, hintsNode);
  const node = h(".fields", toggle.node, more);
  const problem = problemIn(node);
  let isOwn = Boolean(last.own_target);
  let asked;
  let answered;
  let timer;

  const isOn = () => toggle.value && Boolean(wanted());

  async function suggest(question, wait = false) {
    const { rules, player } = question;
    const { target, record, guess } = await retrying(() =>
      call("target", { game: game.name, rules, player, wait }),
    );
    if (JSON.stringify(question) !== asked) return;
    if (!isOwn) input.value = String(target);
    const noRecord = guess
      ? msg("You have no record yet. A good game scores roughly {target}.", { target })
      : msg("You have no record yet. Perfect play averages about {target}.", { target });
    origin.textContent = record === null ? noRecord : msg("Your record is {record}.", { record });
    drawHints();
    // Ask again for the exact figure, which needs a solve. Play does not wait for that answer.
    if (guess && !wait) suggest(question, true).catch(() => {});
  }

  function drawHints() {
    const isNumber = /^\d+$/.test(total.value);
    hintsNode.hidden = !isNumber;
    if (isNumber && isOn()) hints.draw({ ...wanted().rules, target: Number(total.value) });
  }

  function lookUp() {
    clearTimeout(timer);
    if (isOn() && !signal.aborted && JSON.stringify(wanted()) !== asked) {
      asked = JSON.stringify(wanted());
      answered = suggest(wanted()).catch((error) => {
        asked = null;
        origin.textContent = error.message;
      });
    }
    return answered;
  }

  function draw() {
    node.hidden = !wanted();
    more.hidden = !toggle.value;
    clearTimeout(timer);
    timer = setTimeout(lookUp, asked ? PAUSE : 0);
  }

  input.oninput = () => {
    isOwn = true;
    drawHints();
  };
  return {
    node,
    draw,
    showIfOwn: problem.showIfOwn,
    /** What to save for the next visit: the switch, even while it is hidden, and any typed total. */
    get chosen() {
      return { for_target: toggle.value, own_target: isOwn ? total.value : undefined };
    },
    /** The target to add to the rules. It waits for the suggested total, unless one was typed. */
    async rules() {
      if (!isOn()) return {};
      if (!isOwn) await lookUp();
      return { target: total.value };
    },
  };
}
