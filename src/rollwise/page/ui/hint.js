// What the page adds to a hint's own sentence.

import { marked } from "../lib/format.js";
import { msg } from "../lib/messages.js";

/** The second-best move, if there is one. Where its chance is the same, it trails in points. */
export function nextBest({ moves: [best, next], exact }) {
  if (!next) return null;
  const move = next.words;
  return next.loss === 0 && next.shown_loss !== best.shown_loss
    ? msg("Next: {move}, {loss} less.", { move, loss: next.shown_loss })
    : msg("Next: {move}, {value}.", { move, value: marked(exact, next.shown) });
}
