// A seat's own errors as puzzles on the real board. The stored game does not change.

import { get } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { announce, guarded } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { counted, moveWords } from "../lib/words.js";
import { loadReview } from "../review/load.js";
import { bar } from "../ui/bar.js";
import { openDialog } from "../ui/dialog.js";
import { gradeBadge } from "../ui/grade.js";

useStyle(import.meta.resolve("./table.js"));

export default async function retry({ params: [id], query, signal }) {
  const hands = { signal, play: guarded(attempt) };
  const { path, review, game, board, felt, seat, show } = await loadReview(id, query, hands);
  const puzzles = review.costliest
    .map((at) => review.moves[at])
    .filter((move) => move.seat === seat);
  const back = `/t/${id}/review?seat=${seat}`;
  const toReview = () => h("a.button.main", { href: back }, "Back to the review");
  const heading = h("span");
  const missed = new Set();
  let at = 0;
  let asking = false;

  function pose() {
    heading.textContent = `Position ${at + 1} of ${puzzles.length}`;
    show(puzzles[at].index, { active: true, yourTurn: true });
    announce(`${heading.textContent}. Find the best move.`);
  }

  function button(selector, label, then) {
    const onclick = ({ target }) => {
      target.closest("dialog")?.close();
      then?.();
    };
    return h(selector, { onclick }, label);
  }

  function next() {
    at += 1;
    pose();
  }

  function answer(title, best) {
    const { move, cost, reason } = puzzles[at];
    const found = `You found ${puzzles.length - missed.size} of ${counted(puzzles.length, "best move")} at the first try.`;
    openDialog(
      title,
      h("p.row", gradeBadge("best"), h("b", moveWords(best))),
      h("p", "In the game, ", h("b", moveWords(move)), ` cost ${cost}. ${reason}`),
      at + 1 < puzzles.length
        ? button("button.main", "Next position", next)
        : [h("p", found), toReview()],
    );
  }

  function reveal() {
    missed.add(at);
    board.suggest(puzzles[at].best);
    answer("The answer", puzzles[at].best);
  }

  async function attempt(move) {
    if (asking) return;
    asking = true;
    const tried = new URLSearchParams({ step: puzzles[at].index, move });
    const verdict = await get(`${path}/verdict?${tried}`).finally(() => {
      asking = false;
    });
    if (signal.aborted) return;
    sound(verdict.grade === "best" ? "gain" : "loss");
    if (verdict.grade === "best") return answer("That’s it!", move);
    missed.add(at);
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
    title: `Retry · ${game.title}`,
    bar: bar({ ...frame, subtitle: heading, tools: button("button.plain", "Answer", reveal) }),
    content: h(".table", felt),
    shown: pose,
  };
}
