// What is shared of a finished game: names and scores, and never its address, its note or its dice.

import { fetchFile } from "../lib/api.js";
import { ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { ranked } from "../table/scores.js";

/** @param {Page.Table} table */
const heading = (table) => joined([table.title, ruleNotes(table)], " · ");

/**
 * A column for each of these seats, as on paper.
 * @param {Page.Table} table
 * @param {number[]} shown
 */
function scoreCard({ scene, seats, scores }, shown) {
  const { boxes, bonus, extra, cards } = scene;
  /** @type {(title: string, points: (card: Api.CardView) => number) => Page.SharedCell[]} */
  const row = (title, points) => [title, ...shown.map((seat) => points(cards[seat]) ?? "–")];
  const section = (isUpper) =>
    boxes
      .filter(({ face }) => Boolean(face) === isUpper)
      .map(({ name, title }) => row(title, (card) => card.boxes[name]));
  const rows = [
    ...section(true),
    bonus && row(msg("Bonus"), (card) => card.bonus),
    ...section(false),
    extra && row(extra.title, (card) => card.extra),
    shown.some((seat) => cards[seat].head_start) &&
      row(msg("Head start"), (card) => card.head_start ?? 0),
    [msg("Total"), ...shown.map((seat) => scores[seat])],
  ].filter(Boolean);
  return { head: ["", ...shown.map((seat) => seats[seat].name)], rows, strong: [rows.length - 1] };
}

/**
 * @param {Page.Table} table
 * @param {string[]} news Sentences to add to the text, such as the evening's tally.
 * @returns {Page.Shared}
 */
export function sharedGame(table, news = []) {
  const { seats, scores, winners, scene, dice } = table;
  const order = ranked(table);
  const rows = order.map((seat) => [seats[seat].name, scores[seat]]);
  const strong = [...order.keys()].filter((at) => winners.includes(order[at]));
  const hasCard = scene.cards && dice.source !== "totals";
  return {
    title: table.result,
    subtitle: heading(table),
    lines: [...(rows.length > 1 ? rows.map((row) => joined(row, msg(": "))) : []), ...news],
    table: hasCard ? scoreCard(table, order) : { rows, strong },
  };
}

/**
 * The text record, which has a block of lines for each player.
 * @param {Page.Table} table
 * @returns {Promise<Page.Shared>}
 */
export async function sharedTextRecord(table) {
  const text = (await (await fetchFile("text_record", { id: table.id })).blob.text()).trim();
  const blocks = text.split("\n\n").map((block) => block.split("\n"));
  const rows = blocks.map(([name, ...figures]) => [name, joined(figures, ", ")]);
  return { title: heading(table), lines: ["", text], table: { rows } };
}
