// Charts of a seat's win chance or expected total, move by move. A throw moves the thin line up or
// down to the next move. What a choice gave up is drawn as a vertical drop.

import { h, svg } from "../lib/dom.js";
import { figure, percent, signed } from "../lib/format.js";
import { msg, plural } from "../lib/messages.js";
import { asTable, chart, legend, lineThrough, seriesLine } from "../ui/chart.js";
import { gradeName } from "../ui/grade.js";
import { moveName } from "../ui/phrases.js";
import { aimWords } from "./account.js";

/** @typedef {Api.ReviewView & { target?: number }} Review With the total played for, if any. */

/** @param {Review} review */
const endLabels = ({ over }, span) => [
  [0, msg("Start")],
  [span, over ? msg("End") : msg("Now")],
];

/** @param {Review} review */
const choiceKinds = ({ target }) => ({
  choice: msg("Choices"),
  "for-the-win": aimWords(target)[0],
  "by-bot": msg("Stand-in bot"),
});

/**
 * Which of `choiceKinds` a move's drop is: a bot's, points given up in order to win, or a loss.
 * @param {Api.ReviewMoveView} move
 */
function kindOf(move) {
  if (move.stand_in) return "by-bot";
  return move.grade === "best" && move.win_loss !== undefined && move.loss > 0
    ? "for-the-win"
    : "choice";
}

/** @param {Review} review */
function valueChart(review, seat, pick) {
  const { moves, unit } = review;
  const values = [review.start[seat], ...moves.map((move) => move.values[seat])];
  const chosen = moves.map((move) => move.chosen[seat]);
  const marks = ({ x, y }) => {
    const at = (step, value) => [x(step), y(value)];
    const throws = chosen.map((value, step) => [at(step, value), at(step + 1, values[step + 1])]);
    const drops = chosen.map((value, step) => [at(step, values[step]), at(step, value)]);
    const flag = (step) => `M${x(step)} ${y(values[step]) - 4}l-5-8h10z`;
    const flagged = review.seats[seat].costliest;
    const start = at(0, values[0]);
    return [
      svg("path.wash", { d: lineThrough([start, ...throws.flat(), at(moves.length, values[0])]) }),
      svg("path.luck", { d: throws.map(lineThrough).join("") }),
      Object.keys(choiceKinds(review)).map((kind) => {
        const own = drops.filter((_, step) => kindOf(moves[step]) === kind);
        return svg(`path.${kind}`, { d: own.map(lineThrough).join("") });
      }),
      svg("path.flag", { d: flagged.map(flag).join("") }),
    ];
  };
  return chart({
    label: plural(
      "From {start} to {end} in {count} move. The table below has it.",
      "From {start} to {end} in {count} moves. The table below has each one.",
      moves.length,
      { start: figure(unit, values[0]), end: figure(unit, values.at(-1)) },
    ),
    unit,
    span: moves.length,
    values: unit === "win" ? [0, 1] : [...values, ...chosen],
    labels: endLabels(review, moves.length),
    marks,
    pick,
  });
}

/** @param {Review} review */
function chanceTitle({ target, moves }) {
  const estimated = moves.some((move) => move.exact === false);
  if (!target) return estimated ? msg("Win chance, in part estimated") : msg("Win chance");
  return estimated
    ? msg("Chance of {target} or more, in part estimated", { target })
    : msg("Chance of {target} or more", { target });
}

/** @param {Review} review */
function chanceChart(review, seat, pick) {
  const chances = [review.start_chances, ...review.moves.map((move) => move.chances)].map(
    (each) => each[seat],
  );
  return chart({
    label: msg("{title}: from {start} to {end}. The table below has each move.", {
      title: chanceTitle(review),
      start: percent(chances[0]),
      end: percent(chances.at(-1)),
    }),
    unit: "win",
    span: review.moves.length,
    values: [0, 1],
    labels: endLabels(review, review.moves.length),
    marks: (scale) => seriesLine(chances, scale),
    pick,
  });
}

/** @param {Review} review */
function movesTable(review, seat) {
  const { moves, unit, seats, start_chances: startChances } = review;
  /** @type {(move: Api.ReviewMoveView, step: number) => unknown[]} */
  const row = (move, step) => {
    const before = step ? moves[step - 1].values[seat] : review.start[seat];
    const values = {
      number: step + 1,
      name: h("bdi", seats[move.seat].name),
      move: moveName(move.words, "span"),
    };
    return [
      move.stand_in
        ? msg("{number}. {name}’s stand-in bot: {move}", values)
        : msg("{number}. {name}: {move}", values),
      signed(unit, move.chosen[seat] - before),
      signed(unit, move.values[seat] - move.chosen[seat]),
      figure(unit, move.values[seat]),
      ...(startChances ? [percent(move.chances[seat], 1)] : []),
      move.choice ? gradeName(move.grade) : "–",
    ];
  };
  const headings = [
    msg("Move"),
    msg("Choices"),
    msg("Luck"),
    unit === "win" ? msg("Win chance") : msg("Points"),
    startChances && (review.target ? msg("Chance of the target") : msg("Win chance")),
    msg("Grade"),
  ];
  return asTable(msg("The chart as a table"), headings.filter(Boolean), () => moves.map(row));
}

/** @param {Review} review */
function heading({ unit, exact }) {
  if (unit === "win") {
    return exact ? msg("Win chance, move by move") : msg("Estimated win chance, move by move");
  }
  return exact ? msg("Expected total, move by move") : msg("Estimated total, move by move");
}

/**
 * A seat's charts. `pick(step)` is called on a tap, and `pointAt(step)` marks the step on show.
 * @param {Review} review
 */
export function seatCharts(review, seat, pick) {
  const value = valueChart(review, seat, pick);
  const chance = review.start_chances && chanceChart(review, seat, pick);
  const drawn = review.moves.filter(
    (move) => move.choice && (review.unit === "win" || move.seat === seat),
  );
  const kinds = Object.entries(choiceKinds(review)).filter(([kind]) =>
    drawn.some((move) => kindOf(move) === kind),
  );
  return {
    content: [
      h("h2.eyebrow", heading(review)),
      value.node,
      kinds.length > 0 && legend(["luck", msg("The dice")], ...kinds, ["flag", msg("An error")]),
      chance && [h("h2.eyebrow", chanceTitle(review)), chance.node],
      movesTable(review, seat),
    ],
    pointAt(step) {
      value.pointAt(step);
      chance?.pointAt(step);
    },
  };
}
