// One seat's errors in a game, as puzzles on the game's board. The stored game does not change.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { joined, msg } from "../lib/messages.js";
import { loadReview } from "../review/load.js";
import { playPuzzles, runnerUpWords, START } from "../training/puzzles.js";
import { bar } from "../ui/bar.js";
import { moveName } from "../ui/phrases.js";

/** @param {Page.Visit} visit */
export default async function retry({ params: [id], query, signal }) {
  const props = { signal, play: (move) => puzzles.attempt(move) };
  const loaded = await loadReview(id, query, props);
  const { table, review, board, area, caption, seat, saved } = loaded;
  const errors = review.seats[seat].costliest.map((at) => review.moves[at]);
  const back = `/t/${id}/review?seat=${seat}`;
  const toReview = () => h("a.button.main", { href: back }, msg("Back to the review"));
  const frame = { title: msg("Find the best move"), back: [back, msg("Back to the review")] };
  if (!errors.length) {
    const none = h("p", msg("There is no error here to try again."));
    return { title: msg("Retry"), bar: bar(frame), content: h(".page.empty", none, toReview()) };
  }

  async function answerTo(/** @type {number} */ at, best, words) {
    return { best, words, runnerUp: await call("runner_up", { id, step: errors[at].index }) };
  }

  async function judge(/** @type {number} */ at, move) {
    const verdict = await call("verdict", { id, step: errors[at].index, move });
    return {
      verdict,
      answer: verdict.grade === "best" && (await answerTo(at, move, verdict.words)),
    };
  }

  /** @param {{ at: number, runnerUp?: Api.RunnerUpView }} progress */
  function explain({ at, runnerUp }) {
    const { move, words, cost, reason } = errors[at];
    const played = msg("In the game, {move} cost {cost}.", { move: moveName(words), cost });
    if (runnerUp?.move === move)
      return h("p", joined([runnerUp.sentence, reason, msg("That is the move that was played.")]));
    return [runnerUp && h("p", runnerUpWords(runnerUp)), h("p", joined([played, reason]))];
  }

  /** @type {import("../training/puzzles.js").PuzzleSource} */
  const source = {
    count: errors.length,
    board,
    caption,
    show: (at, more) => loaded.show(errors[at].index, more),
    progress: saved().puzzles?.[seat] ?? START,
    save: (progress) => loaded.save({ puzzles: { ...saved().puzzles, [seat]: progress } }),
    judge,
    giveUp: (at) => answerTo(at, errors[at].best, errors[at].best_words),
    explain,
    ending: toReview,
  };
  const puzzles = playPuzzles(source, signal);
  return {
    title: msg("Retry · {game}", { game: table.title }),
    bar: bar({ ...frame, ...puzzles.inBar }),
    content: h(".table", area),
    shown: puzzles.draw,
  };
}
