// The sentence about the second-best move, which the page adds to a hint.

import { marked } from "../lib/format.js";
import { msg } from "../lib/messages.js";

/**
 * If that move has the same chance as the best, the sentence says how many points it loses.
 * @param {Api.AdviceView} advice
 */
export function nextBest({ moves: [best, next], exact }) {
  if (!next) return null;
  const move = next.words;
  return next.loss === 0 && next.shown_loss !== best.shown_loss
    ? msg("Next: {move}, {loss} less.", { move, loss: next.shown_loss })
    : msg("Next: {move}, {value}.", { move, value: marked(exact, next.shown) });
}
