// A seat's own errors as puzzles on the real board. The stored game does not change.

import { get } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { counted, moveWords } from "../lib/format.js";
import { announce, showingErrors } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { loadReview } from "../review/load.js";
import { bar } from "../ui/bar.js";
import { openDialog } from "../ui/dialog.js";
import { gradeBadge } from "../ui/grade.js";

useStyle(new URL("table.js", import.meta.url).href);

const START = { at: 0, best: null, missed: [] };

export default async function retry({ params: [id], query, signal }) {
  const props = { signal, play: showingErrors(attempt) };
  const {
    path,
    review,
    title: gameTitle,
    board,
    area,
    caption,
    seat,
    show,
    saved,
    save,
  } = await loadReview(id, query, props);
  const puzzles = review.seats[seat].costliest.map((at) => review.moves[at]);
  const back = `/t/${id}/review?seat=${seat}`;
  const toReview = () => h("a.button.main", { href: back }, "Back to the review");
  const heading = h("span");
  const onward = h(".note");
  /** The position, the best move once it is found or shown, and the positions that were missed. */
  let progress = saved().puzzles?.[seat] ?? START;
  let asking = false;
  caption.prepend(onward);

  const isLast = () => progress.at + 1 === puzzles.length;
  const tally = () =>
    `You found ${puzzles.length - progress.missed.length} of ${counted(puzzles.length, "best move")} at the first try.`;

  function keep(change) {
    progress = { ...progress, ...change };
    save({ puzzles: { ...saved().puzzles, [seat]: progress } });
  }

  function draw() {
    const { at, best } = progress;
    heading.textContent = `Position ${at + 1} of ${puzzles.length}`;
    show(puzzles[at].index, {
      active: !best,
      yourTurn: true,
      whyNot: "This position is answered.",
    });
    onward.hidden = !best;
    if (!best) return announce(`${heading.textContent}. Find the best move.`);
    board.suggest(best);
    const [label, then] = isLast() ? ["Start again", restart] : ["Next position", next];
    fill(
      onward,
      h("p", "Best: ", h("b", moveWords(best)), ". ", isLast() && tally()),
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

  function answer(title, best) {
    const { move, cost, reason } = puzzles[progress.at];
    keep({ best });
    draw();
    openDialog(
      title,
      h("p.row", gradeBadge("best"), h("b", moveWords(best))),
      h("p", "In the game, ", h("b", moveWords(move)), ` cost ${cost}. ${reason}`),
      isLast() ? [h("p", tally()), toReview()] : button("button.main", "Next position", next),
    );
  }

  function reveal() {
    if (!progress.best) miss();
    answer("The answer", progress.best ?? puzzles[progress.at].best);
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
    if (verdict.grade === "best") return answer("That’s it!", move);
    miss();
    openDialog(
      verdict.grade === "good" ? "Close" : "Not quite",
      h("p.row", gradeBadge(verdict.grade), h("b", moveWords(move))),
      h("p", `There is a move that is better by ${verdict.cost}.`),
      h(
        ".row.even",
        button("button", "Show the answer", reveal),
        button("button.main", "Try again"),
      ),
    );
  }

  const frame = { title: "Find the best move", back: [back, "Back to the review"] };
  if (!puzzles.length) {
    const content = h(".page.empty", h("p", "There is no error here to try again."), toReview());
    return { title: "Retry", bar: bar(frame), content };
  }
  return {
    title: `Retry · ${gameTitle}`,
    bar: bar({ ...frame, subtitle: heading, tools: button("button.plain", "Answer", reveal) }),
    content: h(".table", area),
    shown: draw,
  };
}
