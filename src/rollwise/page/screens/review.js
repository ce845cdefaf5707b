// The review: what was luck and what was play, with the game replayed on its own board.

import { call } from "../lib/api.js";
import { disabledBecause, fill, h, set, useStyle } from "../lib/dom.js";
import { joined, msg, plural } from "../lib/messages.js";
import { mayAnimate } from "../lib/motion.js";
import { here, replaceAddress } from "../lib/router.js";
import { accountSum, grades } from "../review/account.js";
import { seatCharts } from "../review/charts.js";
import { reviewBar, seatChoice } from "../review/frame.js";
import { highlights, verdictWords } from "../review/highlights.js";
import { loadReview } from "../review/load.js";
import { standingOf } from "../review/standing.js";
import { icon, iconButton } from "../ui/icons.js";

useStyle(import.meta.url);

/** @param {Page.Visit} visit */
export default async function reviewScreen({ params: [id], query, signal }) {
  const table = await call("table", { id });
  if (table.pad) return (await import("../pad/review.js")).padReview(table, query);
  const loaded = await loadReview(id, query, { signal }, table);
  const { review, board, area, show, saved, save } = loaded;
  const { target } = /** @type {Page.AnyScene} */ (table.scene);
  const linked = query.has("step") ? review.moves[Number.parseInt(query.get("step"), 10)] : null;
  const first = linked?.seat ?? loaded.seat;
  // The step leaves the address, so that a reload stays at the move that the reader has reached.
  if (linked && !signal.aborted) replaceAddress(here().pathname);
  const last = review.moves.length;
  const summary = h("section.paper.summary");
  const charts = h("section.paper.charts");
  const lists = h("section.paper.lists");
  const verdict = h(".verdict", { "aria-live": "polite" });
  const counter = h("span.counter");
  // A review first opens on the last position, so that it does not show a puzzle's answer.
  /** @type {number} */
  let step = linked?.index ?? saved().step ?? last;
  let drawn;

  function go(to) {
    step = Math.min(Math.max(to, 0), last);
    save({ step });
    const move = review.moves[step];
    const before = review.moves[step - 1];
    const wins =
      review.unit === "win"
        ? (before?.values ?? review.start)
        : (before?.chances ?? review.start_chances);
    show(step, {
      whyNot: msg("This is a replay. The arrows below step through the game."),
      chances: wins && { seats: wins, exact: (move ?? before)?.exact ?? review.exact },
    });
    if (move?.choice) board.suggest(move.move);
    drawn.pointAt(step);
    counter.textContent = move
      ? msg("Move {number} of {last}", { number: step + 1, last })
      : msg("The end");
    const spoken = h("span.unseen", joined([before?.told, counter.textContent]));
    if (move?.choice) fill(verdict, spoken, verdictWords(move));
    else
      fill(
        verdict,
        spoken,
        h(
          "small",
          move
            ? msg("Nothing to choose here.")
            : msg("Step back, or tap the chart or a move in the lists."),
        ),
      );
    const back = disabledBecause(step === 0 && msg("This is the first move."));
    const on = disabledBecause(step === last && msg("There are no more moves."));
    for (const [at, button] of steppers.entries()) set(button, at < 2 ? back : on);
  }

  const steppers = [
    iconButton("first", msg("First move"), () => go(0), "Home"),
    iconButton("back", msg("Previous move"), () => go(step - 1), "ArrowLeft"),
    iconButton("next", msg("Next move"), () => go(step + 1), "ArrowRight"),
    iconButton("last", msg("Last move"), () => go(last), "End"),
  ];
  area.classList.add("still");
  const replay = h(
    "section.replay",
    { "aria-label": msg("The game, move by move") },
    area,
    h(".paper", h(".stepper", steppers.slice(0, 2), counter, steppers.slice(2)), verdict),
  );

  function showReplay(behavior) {
    // If the board and the verdict do not both fit the window, show all of the board.
    const block = replay.offsetHeight > innerHeight ? "start" : "nearest";
    replay.scrollIntoView({ block, behavior });
  }

  function goAndScroll(to) {
    go(to);
    showReplay(mayAnimate(1) ? "smooth" : "instant");
  }

  /** @param {number} seat */
  function choose(seat) {
    const account = review.seats[seat];
    const you = table.yours.length === 1 && table.yours[0] === seat;
    const errors = account.costliest;
    const retry = `/t/${id}/retry?seat=${seat}`;
    const { choices, throws } = highlights(review, seat, goAndScroll);
    save({ seat });
    // After a reload, a seat in the address wins over the saved one, so keep the address up to date.
    if (query.has("seat") && !signal.aborted) replaceAddress(`${here().pathname}?seat=${seat}`);
    drawn = seatCharts({ ...review, target }, seat, go);
    fill(
      summary,
      h("p.sentence", you ? account.sentence_you : account.sentence),
      accountSum(account, review.over, target),
      errors.length > 0 &&
        h(
          "a.button.main",
          { href: retry },
          icon("again"),
          plural("Retry {count} error", "Retry {count} errors", errors.length),
        ),
    );
    fill(
      charts,
      standingOf(review.standing, [seat], () => you),
      drawn.content,
      h("small", review.note),
    );
    fill(lists, account.decisions > 0 && [grades(account), choices], throws).hidden =
      !lists.firstChild;
    go(step);
  }

  const whose = seatChoice(table, first, choose);
  choose(first);
  return {
    title: msg("Review"),
    bar: reviewBar(table, review),
    content: h(".page.review", whose, summary, charts, replay, lists),
    shown: () => linked && showReplay("instant"),
  };
}
