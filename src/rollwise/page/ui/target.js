// Set-up's choice of a total to play for, which is offered to one person playing alone.

import { post, retrying } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { numberField, switchField } from "./fields.js";
import { perfectPlay } from "./perfect-play.js";
import { problemIn } from "./problem.js";

/** Milliseconds. The record is looked up once the typing of a name has paused. */
const PAUSE = 400;

/**
 * `last` is an earlier `chosen`. `wanted()` gives { rules, player }, or null while a target cannot
 * be had. Then call `draw`.
 */
export function targetChoice(game, last, wanted, signal) {
  const toggle = switchField(msg("Play for a target"), last.for_target, {
    help: msg("Hints and the review go for that total"),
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
    const path = `/games/${game.name}/target?wait=${wait}`;
    const { target, record, guess } = await retrying(() => post(path, question));
    if (JSON.stringify(question) !== asked) return;
    if (!isOwn) input.value = target;
    const noRecord = guess
      ? msg("You have no record yet. A good game scores roughly {target}.", { target })
      : msg("You have no record yet. Perfect play averages about {target}.", { target });
    origin.textContent = record === null ? noRecord : msg("Your record is {record}.", { record });
    drawHints();
    // Play does not wait for the solve that betters a guess, and the guess stands if that fails.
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
    /** Whether its switch is on, even while a target cannot be had, and any total that was typed. */
    get chosen() {
      return { for_target: toggle.value, own_target: isOwn ? total.value : undefined };
    },
    /** What it adds to the rules. A default that is still on its way is waited for. */
    async rules() {
      if (!isOn()) return {};
      if (!isOwn) await lookUp();
      return { target: total.value };
    },
  };
}
