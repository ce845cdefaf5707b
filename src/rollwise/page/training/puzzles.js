// A series of puzzles on a game's board. The player tries a move, which is graded and explained.

import { fill, h, set, useStyle } from "../lib/dom.js";
import { joined, msg, plural } from "../lib/messages.js";
import { announce, showingErrors } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { openDialog } from "../ui/dialog.js";
import { gradeBadge } from "../ui/grade.js";
import { moveName } from "../ui/phrases.js";

useStyle(new URL("../screens/table.js", import.meta.url).href);

/**
 * @typedef {{ best: string, words?: string }} Answer The best move. It may hold more for `explain`.
 * @typedef {Answer & { at: number, missed: number[] }} Progress The current puzzle, its answer once
 *   that is known, and the puzzles that were not solved at the first try.
 */

/** @type {Progress} */
export const START = { at: 0, best: null, missed: [] };

/** @param {Api.RunnerUpView | null} runnerUp */
export const runnerUpWords = (runnerUp) => runnerUp && joined([runnerUp.sentence, runnerUp.reason]);

/** A button that first closes the dialog that it is in. */
export function closingButton(selector, label, then) {
  const onclick = ({ target }) => {
    target.closest("dialog")?.close();
    then?.();
  };
  return h(selector, { onclick }, label);
}

/**
 * @typedef {object} PuzzleSource Where the puzzles come from. `at` is a puzzle's index.
 * @property {number} count
 * @property {Page.Board} board
 * @property {HTMLElement} caption
 * @property {(at: number, view: Page.BoardView) => void} show Draws a puzzle's position.
 * @property {Progress} progress Where to start.
 * @property {(progress: Progress) => void} save
 * @property {(at: number, move: string) => Promise<{ verdict: Api.VerdictView, answer: Answer }>}
 *   judge Grades a move. It gives the answer only if the move is right.
 * @property {(at: number) => Answer | Promise<Answer>} giveUp
 * @property {(progress) => unknown} explain Content for the answer's dialog.
 * @property {() => unknown} ending The buttons of the last dialog.
 * @property {[string, () => void]} [again] The label and action of the button after the last puzzle.
 */

/** @param {PuzzleSource} source */
export function playPuzzles(source, signal) {
  const { count, board } = source;
  const heading = h("span");
  const answerNote = h(".note");
  let { progress } = source;
  let asking = false;
  source.caption.prepend(answerNote);

  const isLast = () => progress.at + 1 === count;
  const tally = () =>
    plural(
      "You found {found} of {count} best move at the first try.",
      "You found {found} of {count} best moves at the first try.",
      count,
      { found: count - progress.missed.length },
    );

  function update(change) {
    progress = { ...progress, ...change };
    source.save(progress);
  }

  function draw() {
    const { at, best, words = best } = progress;
    const place = { number: at + 1, last: count };
    heading.textContent = msg("Position {number} of {last}", place);
    source.show(at, { active: !best, yourTurn: true, whyNot: msg("This position is answered.") });
    answerNote.hidden = !best;
    if (!best) return announce(msg("Position {number} of {last}. Find the best move.", place));
    board.suggest(best);
    const again = source.again ?? [msg("Start again"), restart];
    const [label, then] = isLast() ? again : [msg("Next position"), next];
    fill(
      answerNote,
      h("p", joined([msg("Best: {move}.", { move: moveName(words) }), isLast() && tally()])),
      h("button.plain", { onclick: then, "aria-keyshortcuts": "N" }, label),
    );
  }

  function next() {
    update({ at: progress.at + 1, best: null });
    draw();
  }

  function restart() {
    update(START);
    draw();
  }

  const miss = () => update({ missed: [...new Set([...progress.missed, progress.at])] });

  function showAnswer(title, answer) {
    update(answer);
    draw();
    openDialog(
      title,
      h("p.row", gradeBadge("best"), moveName(progress.words ?? progress.best)),
      source.explain(progress),
      isLast()
        ? [h("p", tally()), source.ending()]
        : set(closingButton("button.main", msg("Next position"), next), {
            "aria-keyshortcuts": "N",
          }),
    );
  }

  /**
   * Run one request at a time. Resolves to null if the player has moved on before the answer came.
   * @template T
   * @param {(at: number) => T | Promise<T>} question
   */
  async function ask(question) {
    if (asking) return null;
    asking = true;
    const asked = progress;
    try {
      const found = await question(progress.at);
      return signal.aborted || progress !== asked ? null : found;
    } finally {
      asking = false;
    }
  }

  const reveal = showingErrors(async () => {
    if (progress.best) return showAnswer(msg("The answer"), {});
    const answer = await ask(source.giveUp);
    if (!answer) return;
    miss();
    showAnswer(msg("The answer"), answer);
  });

  const attempt = showingErrors(async (/** @type {string} */ move) => {
    const { verdict, answer } = (await ask((at) => source.judge(at, move))) ?? {};
    if (!verdict) return;
    sound(answer ? "gain" : "loss");
    if (answer) {
      return showAnswer(verdict.grade === "best" ? msg("That’s it!") : msg("Close enough"), answer);
    }
    miss();
    openDialog(
      verdict.grade === "good" ? msg("Nearly") : msg("Not quite"),
      h("p.row", gradeBadge(verdict.grade), moveName(verdict.words)),
      h("p", msg("There is a move that is better by {cost}.", { cost: verdict.cost })),
      h(
        ".row.even",
        closingButton("button", msg("Show the answer"), reveal),
        closingButton("button.main", msg("Try again")),
      ),
    );
  });

  const tools = closingButton("button.plain", msg("Answer"), reveal);
  return { attempt, draw, inBar: { subtitle: heading, tools } };
}
