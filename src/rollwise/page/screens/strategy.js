// A game's strategy on one page, made for printing.

import { call, retrying } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { figure, marked, percent } from "../lib/format.js";
import { loadGame, ruleNotes, rulesIn } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { trainingAddress } from "../training/address.js";
import { bar } from "../ui/bar.js";
import { figureTable } from "../ui/chart.js";
import { die } from "../ui/dice.js";
import { moveName } from "../ui/phrases.js";

useStyle(import.meta.url);

/** Pig's table is cut into parts of so many columns, which a phone shows one below the other. */
const COLUMNS = 10;

/**
 * Pig's table of the turn scores to hold at. A higher score has a darker cell.
 * @param {Api.HoldGridView} grid
 */
function holdGrid({ title, hold_at: rows }, totals) {
  const scores = rows.flat().filter((score) => score !== null);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const cell = (score) =>
    score === null
      ? h("td.to-the-goal", h("span.unseen", msg("Roll to the goal")))
      : h("td", { "--depth": (score - low) / (high - low || 1) }, score);
  const part = (first) => {
    const columns = (row) => row.slice(first, first + COLUMNS);
    const headings = [h("span.unseen", msg("Your total")), ...columns(totals)];
    const cells = rows.map((row, at) => [totals[at], ...columns(row).map(cell)]);
    return figureTable("table", headings, cells);
  };
  const parts = totals.flatMap((_, at) => (at % COLUMNS ? [] : [part(at)]));
  return h(
    "section.paper.hold-grid",
    h("h2", title),
    h("small", msg("Your total is down the side, and theirs along the top.")),
    h("div", { tabindex: 0, role: "group", "aria-label": title }, parts),
  );
}

/**
 * An example throw, with the dice to throw again faded.
 * @param {Api.ExampleThrowView} example
 */
function exampleDice({ dice, move, words }) {
  const [verb, ...faces] = move.split(" ");
  const kept = verb === "keep" ? faces.map(Number) : [...dice];
  const shown = (face) => {
    const at = kept.indexOf(face);
    return at < 0 ? h("span.let-go", die(face)) : die(kept.splice(at, 1)[0]);
  };
  const label = msg("For example, with {dice}: {move}", { dice: joined(dice), move: words });
  return h("span.example-dice", { role: "img", "aria-label": label }, dice.map(shown));
}

/** @param {Api.FirstThrowView[]} kinds */
function firstThrows(kinds) {
  /** @param {Api.ExceptionThrowsView} exception */
  const exception = ({ words, throws }) =>
    msg("With {throws}: {move}.", {
      throws: joined(
        throws.map((dice) => joined(dice, "")),
        ", ",
      ),
      move: words,
    });
  /** @param {Api.FirstThrowView} kind */
  const item = ({ title, chance, advice, example, exceptions }) =>
    h(
      "li",
      h("p", h("span", title, " ", h("small", percent(chance, 1))), moveName(advice)),
      exampleDice(example),
      exceptions.length > 0 &&
        h(
          "ul",
          { "aria-label": msg("Exceptions") },
          exceptions.map((each) => h("li", exception(each))),
        ),
    );
  return h(
    "section.paper",
    h("h2", msg("The first throw")),
    h("small", msg("Under each rule are its exceptions.")),
    h("ul.first-throws", kinds.map(item)),
  );
}

/** @param {Api.ChartView} chart */
function boxWorths({ boxes, exact }) {
  const hasLast = boxes.some(({ last }) => last !== null);
  const most = Math.max(...boxes.map(({ worth }) => worth));
  const points = (value) => marked(exact, figure("points", value));
  const rows = boxes.map(({ title, worth, last }) => [
    title,
    h("td.worth", { "--share": Math.max(worth / most, 0) }, points(worth)),
    ...(last === null ? [] : [points(last)]),
  ]);
  const headings = [msg("Box"), msg("Worth"), ...(hasLast ? [msg("If last")] : [])];
  return h(
    "section.paper",
    h("h2", msg("What an open box is worth")),
    figureTable("table.box-worths", headings, rows),
    hasLast && h("small", msg("“If last” is what a box averages when no other is open.")),
  );
}

/** @param {Page.Visit} visit */
export default async function strategy({ params: [name], query }) {
  const game = await loadGame(name);
  const rules = rulesIn(query, game);
  const chart = await retrying(() => call("chart", { game: name, rules }));
  const title = msg("Strategy · {game}", { game: chart.title });
  const back = trainingAddress("train", game, chart.rules, query.get("name"));
  return {
    title,
    bar: bar({
      title,
      subtitle: ruleNotes(chart),
      back: [back, msg("Back to training")],
      tools: h("button.plain", { onclick: () => print() }, msg("Print")),
    }),
    content: h(
      ".page.strategy",
      h("p", joined([chart.how, chart.note])),
      chart.grids?.map((grid) => holdGrid(grid, chart.totals)),
      chart.first_throws && h(".strategy-parts", firstThrows(chart.first_throws), boxWorths(chart)),
    ),
  };
}
