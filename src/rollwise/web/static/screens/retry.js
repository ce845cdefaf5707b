// A seat's own errors as puzzles on the real board. The stored game does not change.

import { get } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { joined, msg, plural } from "../lib/messages.js";
import { announce, showingErrors } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { loadReview } from "../review/load.js";
import { bar } from "../ui/bar.js";
import { openDialog } from "../ui/dialog.js";
import { gradeBadge } from "../ui/grade.js";
import { moveName } from "../ui/phrases.js";

useStyle(new URL("table.js", import.meta.url).href);

const START = { at: 0, best: null, missed: [] };

export default async function retry({ params: [id], query, signal }) {
  const props = { signal, play: showingErrors(attempt) };
  const { path, table, review, board, area, caption, seat, show, saved, save } = await loadReview(
    id,
    query,
    props,
  );
  const puzzles = review.seats[seat].costliest.map((at) => review.moves[at]);
  const back = `/t/${id}/review?seat=${seat}`;
  const toReview = () => h("a.button.main", { href: back }, msg("Back to the review"));
  const heading = h("span");
  const onward = h(".note");
  /** The position, the best move and its words once they are known, and the positions missed. */
  let progress = saved().puzzles?.[seat] ?? START;
  let asking = false;
  caption.prepend(onward);

  const isLast = () => progress.at + 1 === puzzles.length;
  const tally = () =>
    plural(
      "You found {found} of {count} best move at the first try.",
      "You found {found} of {count} best moves at the first try.",
      puzzles.length,
      { found: puzzles.length - progress.missed.length },
    );

  function keep(change) {
    progress = { ...progress, ...change };
    save({ puzzles: { ...saved().puzzles, [seat]: progress } });
  }

  function draw() {
    const { at, best, words = best } = progress;
    const place = { number: at + 1, last: puzzles.length };
    heading.textContent = msg("Position {number} of {last}", place);
    show(puzzles[at].index, {
      active: !best,
      yourTurn: true,
      whyNot: msg("This position is answered."),
    });
    onward.hidden = !best;
    if (!best) return announce(msg("Position {number} of {last}. Find the best move.", place));
    board.suggest(best);
    const [label, then] = isLast() ? [msg("Start again"), restart] : [msg("Next position"), next];
    fill(
      onward,
      h("p", joined([msg("Best: {move}.", { move: moveName(words) }), isLast() && tally()])),
      h("button.plain", { onclick: then, "aria-keyshortcuts": "N" }, label),
    );
  }

  function button(selector, label, then) {
    const onclick = ({ target }) => {
      target.closest("dialog")?.close();
      then?.();
    };
    return h(selector, { onclick }, label);
  }

  function next() {
    keep({ at: progress.at + 1, best: null });
    draw();
  }

  function restart() {
    keep(START);
    draw();
  }

  const miss = () => keep({ missed: [...new Set([...progress.missed, progress.at])] });

  function answer(title, best, words) {
    const { words: played, cost, reason } = puzzles[progress.at];
    keep({ best, words });
    draw();
    openDialog(
      title,
      h("p.row", gradeBadge("best"), moveName(words)),
      h(
        "p",
        joined([msg("In the game, {move} cost {cost}.", { move: moveName(played), cost }), reason]),
      ),
      isLast() ? [h("p", tally()), toReview()] : button("button.main", msg("Next position"), next),
    );
  }

  function reveal() {
    if (progress.best)
      return answer(msg("The answer"), progress.best, progress.words ?? progress.best);
    const { best, best_words: words } = puzzles[progress.at];
    miss();
    answer(msg("The answer"), best, words);
  }

  async function attempt(move) {
    if (asking) return;
    asking = true;
    const asked = progress;
    const tried = new URLSearchParams({ step: puzzles[progress.at].index, move });
    const verdict = await get(`${path}/verdict?${tried}`).finally(() => {
      asking = false;
    });
    if (signal.aborted || progress !== asked) return;
    sound(verdict.grade === "best" ? "gain" : "loss");
    if (verdict.grade === "best") return answer(msg("That’s it!"), move, verdict.words);
    miss();
    openDialog(
      verdict.grade === "good" ? msg("Nearly") : msg("Not quite"),
      h("p.row", gradeBadge(verdict.grade), moveName(verdict.words)),
      h("p", msg("There is a move that is better by {cost}.", { cost: verdict.cost })),
      h(
        ".row.even",
        button("button", msg("Show the answer"), reveal),
        button("button.main", msg("Try again")),
      ),
    );
  }

  const frame = { title: msg("Find the best move"), back: [back, msg("Back to the review")] };
  if (!puzzles.length) {
    const content = h(
      ".page.empty",
      h("p", msg("There is no error here to try again.")),
      toReview(),
    );
    return { title: msg("Retry"), bar: bar(frame), content };
  }
  return {
    title: msg("Retry · {game}", { game: table.title }),
    bar: bar({ ...frame, subtitle: heading, tools: button("button.plain", msg("Answer"), reveal) }),
    content: h(".table", area),
    shown: draw,
  };
}
