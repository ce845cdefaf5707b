// Practice: five puzzles. They are the player's own errors that are due again, and new positions.
// With `?leak=`, all of them test that leak.

import { call, retrying } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { loadGame, rulesIn } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { navigate } from "../lib/router.js";
import { recall, remember } from "../lib/storage.js";
import { trainingAddress } from "../training/address.js";
import { positionBoard } from "../training/position.js";
import { closingButton, playPuzzles, runnerUpWords, START } from "../training/puzzles.js";
import { bar } from "../ui/bar.js";

/** For this many milliseconds, a reload brings the same puzzles back. */
const RESUME_WITHIN = 3_600_000;

/**
 * The round of puzzles that this browser left unfinished, or else a new round.
 * @param {Page.Game} game
 * @param {{ rules?: Page.Rules, name?: string, leak?: string }} asked
 * @returns {Promise<{ wanted: string, session: Api.PuzzleSession, started: number, progress }>}
 */
async function roundFor(game, asked) {
  const wanted = JSON.stringify([game.name, asked]);
  const left = recall("practice");
  if (left?.wanted === wanted && Date.now() - left.started < RESUME_WITHIN) return left;
  const session = await retrying(() => call("puzzles", { game: game.name, ...asked }));
  return { wanted, session, started: Date.now(), progress: START };
}

/** @param {Api.VerdictView} verdict */
const triedWords = ({ words, cost, reason }) =>
  joined([msg("Your try, {move}, gives up {cost}.", { move: words, cost }), reason]);

/** @param {Page.Visit} visit */
export default async function practice({ params: [gameName], query, signal }) {
  const game = await loadGame(gameName);
  const asked = { rules: rulesIn(query, game), name: query.get("name"), leak: query.get("leak") };
  const [round, { board, area, caption, show }] = await Promise.all([
    roundFor(game, asked),
    positionBoard(game, { signal, play: (move) => puzzles.attempt(move) }),
  ]);
  const { rules, name, title, note, leak, lesson: practised, puzzles: positions } = round.session;
  const back = trainingAddress("train", game, rules, asked.name);
  const more = () =>
    navigate(trainingAddress("practice", game, asked.rules, asked.name, leak), { replace: true });
  /** For each puzzle, the answer to the last wrong move that was tried. @type {Api.PuzzleResult[]} */
  const wrong = [];

  function save(progress) {
    const isDone = progress.best && progress.at + 1 === positions.length;
    remember("practice", isDone ? null : { ...round, progress });
  }

  // The server counts only the first answer to a puzzle, so it is safe to send one twice.
  async function send(/** @type {number} */ at, move) {
    const { puzzle } = positions[at];
    const got = await retrying(() =>
      call("answer_puzzle", { game: game.name, rules, name, puzzle, move, leak }),
    );
    const { right, verdict, advice, runner_up: runnerUp } = got;
    if (verdict && !right) wrong[at] = got;
    const tried = verdict?.grade === "good" ? verdict : wrong[at]?.verdict;
    const { move: best, words } = verdict?.grade === "best" ? verdict : advice.moves[0];
    const answer = {
      best,
      words,
      why: [
        runnerUpWords(runnerUp),
        tried && tried.move !== runnerUp?.move && triedWords(tried),
        (wrong[at]?.lesson ?? practised)?.advice,
      ],
      schedule: joined([got.due_sentence, at + 1 === positions.length && got.progress.sentence]),
    };
    return { verdict, answer: (right || move === null) && answer };
  }

  /** @type {import("../training/puzzles.js").PuzzleSource} */
  const source = {
    count: positions.length,
    board,
    caption,
    show: (at, view) => show(positions[at], positions[at].source_words, { ...view, steps: at }),
    progress: round.progress,
    save,
    judge: send,
    giveUp: async (at) => (await send(at, null)).answer,
    explain: ({ why, schedule }) => [
      why.map((words) => words && h("p", words)),
      (schedule || note) && h("small", joined([schedule, note])),
    ],
    again: [msg("More puzzles"), more],
    ending: () =>
      h(
        ".row.even",
        h("a.button", { href: back }, msg("Done")),
        closingButton("button.main", msg("More puzzles"), more),
      ),
  };
  const puzzles = playPuzzles(source, signal);
  save(round.progress);
  return {
    title: msg("Practice · {game}", { game: title }),
    bar: bar({
      title: practised?.title ?? msg("Find the best move"),
      back: [back, msg("Back to training")],
      ...puzzles.inBar,
    }),
    content: h(".table", area),
    shown: puzzles.draw,
  };
}
