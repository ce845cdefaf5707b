// The review of a pad. It records no throws, so a turn's luck cannot be told apart from its play.

import { call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { figure, marked, roughly, signed } from "../lib/format.js";
import { msg } from "../lib/messages.js";
import { here, replaceAddress } from "../lib/router.js";
import { accountSum, grades } from "../review/account.js";
import { reviewBar, seatChoice } from "../review/frame.js";
import { verdictWords } from "../review/highlights.js";
import { standingOf } from "../review/standing.js";
import { chart, seriesLine } from "../ui/chart.js";

function lineChart(title, unit, values, over) {
  const span = values.length - 1;
  const { node } = chart({
    label: msg("From {start} to {end}. The list of turns has each step.", {
      start: figure(unit, values[0]),
      end: figure(unit, values.at(-1)),
    }),
    unit,
    span,
    values: unit === "win" ? [0, 1] : values,
    labels: [
      [0, msg("Start")],
      [span, over ? msg("End") : msg("Now")],
    ],
    marks: (scale) => seriesLine(values, scale),
  });
  return [h("h2.eyebrow", title), node];
}

/**
 * @param {Api.ReviewView} review
 * @param {number} seat
 */
function charts({ turns: everyTurn, seats, unit, exact, over, start_chances }, seat) {
  // A latecomer's charts begin when they joined.
  const { expected, joined_after } = seats[seat];
  const turns = everyTurn.slice(joined_after);
  const ofSeat = (all) => all.map((each) => each[seat]);
  const values = [expected, ...turns.map((turn) => turn.values[seat])];
  if (unit === "win") {
    return lineChart(exact ? msg("Win chance") : msg("Estimated win chance"), unit, values, over);
  }
  const own = values.filter((_, at) => !at || turns[at - 1].seat === seat);
  const chances = [...(joined_after ? [] : [start_chances]), ...turns.map((turn) => turn.chances)];
  return [
    lineChart(exact ? msg("Expected total") : msg("Estimated total"), unit, own, over),
    chances.every(Boolean) && lineChart(msg("Estimated win chance"), "win", ofSeat(chances), over),
  ];
}

/** @param {Api.ReviewView} review */
function turnList({ turns, moves, unit, exact }, seat) {
  /** @param {Api.ReviewTurnView} turn */
  const item = ({ told, change, chances, move }) =>
    h(
      "li.highlight",
      h("span.swing", h("span", told), h("b", marked(exact, signed(unit, change)))),
      unit !== "win" &&
        chances &&
        h("small", msg("Then {chance} to win", { chance: roughly(chances[seat]) })),
      move !== null && moves[move].choice && verdictWords(moves[move]),
    );
  return h("ol.highlights", turns.filter((turn) => turn.seat === seat).map(item));
}

/** @param {Page.Table} table */
export async function padReview(table, query) {
  const review = await call("review", { id: table.id });
  const [summary, drawn, lists] = [0, 1, 2].map(() => h("section.paper"));

  function choose(/** @type {number} */ seat) {
    const account = review.seats[seat];
    const hasTurns = review.turns.some((turn) => turn.seat === seat);
    fill(
      summary,
      h("p.sentence", account.sentence),
      accountSum(account, review.over),
      h("small", review.note),
    );
    fill(drawn, standingOf(review.standing, [seat]), hasTurns && charts(review, seat)).hidden =
      !hasTurns;
    fill(
      lists,
      account.decisions > 0 && grades(account),
      h(
        "h2.eyebrow",
        account.luck_includes_play
          ? msg("Each turn: luck and play together")
          : msg("Each turn’s luck"),
      ),
      turnList(review, seat),
    ).hidden = !hasTurns;
  }

  function chooseAndKeep(seat) {
    replaceAddress(`${here().pathname}?seat=${seat}`);
    choose(seat);
  }

  const asked = Number(query.get("seat"));
  const scored = [...table.seats.keys()].filter((seat) => !table.scene.no_score.includes(seat));
  const first = scored.includes(asked) ? asked : scored[0];
  const whose = seatChoice(table, first, chooseAndKeep);
  choose(first);
  return {
    title: msg("Review"),
    bar: reviewBar(table, review),
    content: h(".page.review.of-pad", whose, summary, drawn, lists),
  };
}
