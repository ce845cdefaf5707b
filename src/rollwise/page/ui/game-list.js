// A list of past and present games, for the home page and the history.

import { diceName } from "../challenge/address.js";
import { mayBeYou } from "../club/known.js";
import { h, useStyle } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { icon } from "./icons.js";
import { turnOf } from "./phrases.js";
import { seatNews } from "./seat-news.js";

useStyle(import.meta.url);

/** @param {Api.HistoryEntry} table */
function whoseTurn({ seats, yours, to_move: seat, your_turn, online }) {
  if (!seats.every(Boolean)) return msg("Waiting for players");
  if (your_turn && yours.length === 1 && (online || mayBeYou(seats[seat]))) return msg("Your turn");
  return seat === null ? msg("Paused") : turnOf(h("bdi", seats[seat]));
}

/** @param {Api.HistoryEntry} table @param {Page.Game} game */
function entry(table, game, extra) {
  const seats = table.seats.map((name, seat) =>
    h(
      "span.entry-seat",
      table.winners.includes(seat) &&
        table.seats.length > 1 && [icon("cup"), h("span.unseen", msg("Winner:"))],
      h("bdi.name", name || msg("Open seat")),
      table.seats.every(Boolean) && h("b", table.scores[seat]),
    ),
  );
  const facts = [
    table.title,
    ruleNotes(table),
    table.pad && (table.totals_only ? msg("totals only") : msg("score pad")),
    table.challenge && diceName(table.challenge),
    table.other_course && msg("another course, not counted"),
    table.online && msg("online"),
    h("span.entry-day", day(table.started)),
  ];
  const about = h("small", joined(facts, " · "));
  const news = seatNews(table);
  const state = news || (!table.over && whoseTurn(table));
  const isYours = Boolean(news) || table.your_turn;
  const turn = state && h("small.entry-turn", { "data-yours": isYours }, state);
  const players = h("span.entry-seats", { "data-many": seats.length > 2 }, seats);
  const note = table.note && h("small.game-note", h("bdi", table.note));
  // A game in the bin cannot be opened.
  const link = h(
    table.deleted ? "div.entry-face" : "a.entry-face",
    { href: table.deleted ? null : `/t/${table.id}` },
    h("span.entry-art.game-surface", { "data-game": game.name, "aria-hidden": true }, game.art()),
    h("span.words", players, turn, note, !extra && about),
    !table.over && !extra && seats.length < 3 && h("span.entry-go", msg("Resume")),
  );
  return h("li.entry", link, extra && h(".entry-foot", about, extra(table)));
}

/**
 * `extra(table)` may add controls to each entry.
 * @param {Api.HistoryEntry[]} tables
 * @param {Page.Game[]} games
 * @param {(table: Api.HistoryEntry) => unknown} [extra]
 */
export function gameList(tables, games, extra) {
  const named = (name) => games.find((game) => game.name === name);
  return h(
    "ul.entries",
    tables.map((table) => entry(table, named(table.game), extra)),
  );
}
