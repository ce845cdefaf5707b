// Two games of a challenge side by side, with the turn where they parted.

import { challengeAddress, diceName } from "../challenge/address.js";
import { call } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { loadGame } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { bar } from "../ui/bar.js";
import { figureTable } from "../ui/chart.js";

useStyle(import.meta.url);

/** @param {Api.ComparedRow} row */
const cells = ({ title, cells: points, parted }) => [
  title,
  ...points.map((each, at) =>
    parted[at] ? h("td.parted", each, h("span.unseen", ", ", msg("where they parted"))) : each,
  ),
];

/** @param {Page.Visit} visit */
export default async function compare({ params: [id], query }) {
  const found = await call("comparison", { id, other: query.get("with") });
  const { results, rows, code } = found;
  const scoreboard = challengeAddress(
    await loadGame(found.game),
    found.rules,
    code,
    results[0].name,
  );
  const table = figureTable(
    "table.side-by-side",
    [h("span.unseen", found.title), ...results.map(({ name }) => h("bdi", name))],
    rows.map(cells),
  );
  const sum = (title, key) =>
    h(
      "tr",
      h("th", { scope: "row" }, title),
      results.map((each) => h("td", each[key])),
    );
  table.append(
    h(
      "tfoot",
      sum(msg("Total"), "shown_total"),
      results[0].cost !== null && sum(msg("Choices cost"), "shown_cost"),
    ),
  );
  const title = msg("Side by side");
  const subtitle = joined([found.title, diceName(code)], " · ");
  return {
    title,
    bar: bar({ title, subtitle, back: [scoreboard, msg("Scoreboard")] }),
    content: h(
      ".page.compare",
      h("section.paper", found.verdict && h("h2", found.verdict), h("p", found.parting)),
      h(".paper", table),
      h(
        ".row.even",
        h("a.button", { href: `/t/${id}/review` }, msg("Review")),
        h("a.button", { href: scoreboard }, msg("Scoreboard")),
      ),
    ),
  };
}
