// A list of past and present games, for the home page and the history.

import { h, useStyle } from "../lib/dom.js";
import { day } from "../lib/words.js";
import { icon } from "./icons.js";

useStyle(import.meta.url);

function entry(table, game, extra) {
  const seats = table.seats.map((name, seat) =>
    h(
      "span.entry-seat",
      table.winners.includes(seat) &&
        table.seats.length > 1 && [icon("cup"), h("span.unseen", "Winner:")],
      h("bdi.name", name || "Open seat"),
      table.seats.every(Boolean) && h("b", table.scores[seat]),
    ),
  );
  const facts = [game.title, table.variant, table.online && "online", day(table.updated)];
  const link = h(
    "a",
    { href: `/t/${table.id}` },
    h("span.entry-art.felt", { "data-game": game.name, "aria-hidden": true }, game.art()),
    h("span.words", h("span.entry-seats", seats), h("small", facts.filter(Boolean).join(" · "))),
    !table.over && h("span.entry-go", "Resume"),
  );
  return h("li.entry", link, extra?.(table, game));
}

/** `extra(table, game)` may add controls to each entry. */
export function tableList(tables, games, extra) {
  const gameOf = (table) => games.find((game) => game.name === table.game);
  return h(
    "ul.entries",
    tables.map((table) => entry(table, gameOf(table), extra)),
  );
}
