// The moves that mattered most: the costliest choices, and the luckiest and unluckiest throws.

import { h } from "../lib/dom.js";
import { marked, signed } from "../lib/format.js";
import { msg } from "../lib/messages.js";
import { gradeBadge } from "../ui/grade.js";
import { moveName } from "../ui/phrases.js";

const CHOICES = 5;
const THROWS = 3;

/**
 * A verdict in full: the move, its grade, the better move with the cost, and the reason.
 * @param {Api.ReviewMoveView} move
 */
export function verdictWords({ words, grade, best_words, cost, reason, stand_in }) {
  const move = moveName(words);
  const played = stand_in
    ? msg("The stand-in bot played: {move}", { move })
    : msg("Played: {move}", { move });
  return [
    h("span.row", gradeBadge(grade), h("span", played)),
    grade !== "best" &&
      h("span", msg("Better: {move}, by {cost}.", { move: moveName(best_words), cost })),
    reason && h("small", reason),
  ];
}

/**
 * `go(step)` shows a position: the one before a choice, or the one after a throw.
 * @param {Api.ReviewView} review
 * @param {number} seat
 */
export function highlights(review, seat, go) {
  const { costliest, luckiest, unluckiest } = review.seats[seat];
  const movesAt = (/** @type {number[]} */ steps) => steps.map((step) => review.moves[step]);
  const entry = (step, content) =>
    h("li", h("button.highlight", { onclick: () => go(step) }, content));
  /** @param {Api.ReviewMoveView} move */
  const choice = (move) => entry(move.index, verdictWords(move));
  /** @param {Api.ReviewMoveView} move */
  const thrown = (move) =>
    entry(
      move.index + 1,
      h(
        "span.swing",
        h("span", move.told),
        h("b", marked(review.exact, signed(review.unit, move.luck))),
      ),
    );
  const throws = (title, moves) =>
    moves.length > 0 && [
      h("h2.eyebrow", title),
      h("ol.highlights", moves.slice(0, THROWS).map(thrown)),
    ];
  const errors = movesAt(costliest);

  return {
    choices: [
      h("h2.eyebrow", msg("Costliest choices")),
      errors.length
        ? h("ol.highlights", errors.slice(0, CHOICES).map(choice))
        : h("p", msg("Not one error. Well played.")),
    ],
    throws: [
      throws(msg("Luckiest throws"), movesAt(luckiest)),
      throws(msg("Unluckiest throws"), movesAt(unluckiest)),
    ],
  };
}
