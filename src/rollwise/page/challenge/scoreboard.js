// A challenge's scoreboard, by total or by what the choices cost.

import { fill, h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { shareIcon } from "../share/button.js";
import { figureTable } from "../ui/chart.js";
import { choiceField } from "../ui/fields.js";
import { sharedScoreboard } from "./sharing.js";

/** The order that was chosen last, which a redraw keeps. */
let order = "place_by_total";

/** @param {Api.ScoreboardView} board */
function ranking({ results, perfect, first_try: own }) {
  const by = perfect ? order : "place_by_total";
  const sorted = [...results].sort((a, b) => (a[by] ?? Infinity) - (b[by] ?? Infinity));

  /** Until your own game is over, the others' choices stay hidden. */
  function name(/** @type {Api.ResultView} */ { key, name, counts }, place) {
    const words = [
      h("span.place", place),
      h("bdi.name", name),
      !counts && h("small", msg("(second try)")),
    ];
    const mayCompare = own?.over && key !== own.id;
    return mayCompare
      ? h("a", { href: `/t/${own.id}/compare?with=${key}` }, words)
      : h("span", words);
  }

  const row = (/** @type {Api.ResultView} */ result, place = null) => [
    name(result, place),
    result.shown_total,
    ...(perfect ? [result.shown_cost] : []),
  ];
  return figureTable(
    "table.scoreboard",
    [msg("Name"), msg("Total"), ...(perfect ? [msg("Choices cost")] : [])],
    [...sorted.map((each) => row(each, each[by])), ...(perfect && own?.over ? [row(perfect)] : [])],
  );
}

/**
 * @param {Api.ScoreboardView} board
 * @param {Page.Game} game
 */
export function scoreboard(board, game) {
  const { results, perfect, note } = board;
  if (!results.length) return null;
  const table = h("div", ranking(board));
  const orders = [
    ["place_by_total", msg("Total")],
    ["place_by_cost", msg("Best choices")],
  ];

  function reorder(chosen) {
    order = chosen;
    fill(table, ranking(board));
  }

  return h(
    "section.paper.challenge-results",
    h(
      ".paper-top",
      h("h2.eyebrow", msg("Scoreboard")),
      shareIcon(() => sharedScoreboard(board, game), msg("Share the scoreboard")),
    ),
    perfect && results.length > 1 && choiceField(msg("Rank by"), orders, order, reorder).node,
    table,
    h("p.caveat", note),
  );
}
