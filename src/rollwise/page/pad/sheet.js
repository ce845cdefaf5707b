// What every pad's sheet has: the names above, the totals below, and cells that can be tapped.

import { disabledBecause, fill, h, onResize, set, useStyle } from "../lib/dom.js";
import { marked, percent } from "../lib/format.js";
import { msg } from "../lib/messages.js";
import { icon, seatColour, seatMarker } from "../ui/icons.js";
import { seatName } from "../ui/seat-name.js";

useStyle(import.meta.url);

/** @typedef {Api.PadCardView | Api.ColumnView} Column */

/** Up to this many columns fit a phone at the normal size. */
const ROOMY = 5;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** Arrow keys go to the next cell that has a button. */
function moveFocus(event) {
  const from = event.target.closest("td, th");
  if (!(event.key in ARROWS && from)) return;
  event.preventDefault();
  const [down, across] = ARROWS[event.key];
  const { rows } = event.currentTarget;
  for (let far = 1; ; far++) {
    const cell = rows[from.parentNode.rowIndex + far * down]?.cells[from.cellIndex + far * across];
    if (!cell) return;
    if (cell.querySelector("button")) return cell.querySelector("button").focus();
  }
}

/** @param {Api.ChancesView} chances */
function chanceOf({ seats, exact }, seat) {
  return h("small", marked(exact, percent(seats[seat])));
}

/** @param {Page.Pad} pad */
export function sheet(pad) {
  const { session, openPlayers } = pad;
  const [head, body, foot] = [h("thead"), h("tbody"), h("tfoot")];
  const grid = h("table", { onkeydown: moveFocus }, head, body, foot);
  const node = h(".pad-sheet", { role: "group", "aria-label": msg("Score pad") }, grid);
  // Buttons are reused between drawings, so that the focused one can keep the focus.
  const buttons = new Map();
  let focused;
  let turn;

  function button(key, attributes, ...content) {
    if (!buttons.has(key)) buttons.set(key, h("button.bare"));
    if (buttons.get(key) === document.activeElement) focused = buttons.get(key);
    return fill(set(buttons.get(key), attributes), content);
  }

  const whyNot = (why) => (session.yours.length ? why : msg("You are watching this game."));

  /** A cell for an entry. `why` says why it cannot be made, and `kind` how the cell looks. */
  function cell(seat, row, { label, shown = null, kind, why = null, open }) {
    const isWaiting = pad.waiting.some((entry) => entry.seat === seat && entry.row === row);
    const attributes = {
      "aria-label": label,
      "data-kind": isWaiting ? "waiting" : kind,
      onclick: open,
      ...disabledBecause(whyNot(why)),
    };
    return h("td", button(`${seat} ${row}`, attributes, shown));
  }

  /**
   * @param {Page.Table} table
   * @param {Column} column
   * @param {number} seat
   */
  function name({ seats, winners }, { left }, seat) {
    const attributes = { onclick: openPlayers, ...disabledBecause(whyNot()) };
    const mark = winners.includes(seat) && seats.length > 1 ? icon("cup") : seatMarker(seat);
    const gone = left && h("small", msg("left"));
    const words = [h("span.row", mark, gone), seatName(seats, seat)];
    return h("th", { scope: "col", title: seats[seat].name }, button(seat, attributes, words));
  }

  /** Bring the column of the player whose turn it is into view, beside the fixed names. */
  function reveal(seat) {
    const [corner] = head.rows[0].cells;
    const { offsetLeft: left, offsetWidth: width } = buttons.get(seat).parentNode;
    const least = left + width - node.clientWidth;
    node.scrollLeft = Math.min(Math.max(node.scrollLeft, least), left - corner.offsetWidth);
  }

  /**
   * Each of `rows` has a heading, and then a cell for each seat.
   * @param {Page.Table} table
   * @param {Column[]} columns
   * @param {HTMLElement[]} rows
   * @param {Api.ChancesView | null} chances
   * @param {string} round The round that is being played, in words.
   */
  function draw(table, columns, rows, chances, round, totalTitle = msg("Total")) {
    const odds = chances?.seats.length === columns.length && chances;
    const total = (/** @type {Column} */ column, seat) =>
      h("td", h("b", column.total), odds && chanceOf(odds, seat));
    const names = columns.map((column, seat) => name(table, column, seat));
    fill(head, h("tr", h("td", !table.over && round), names));
    fill(body, rows);
    const title = h("th", { scope: "row" }, totalTitle, odds && h("small", msg("Win chance")));
    fill(foot, h("tr", title, columns.map(total)));
    const shown = columns.filter(({ removed }) => !removed).length;
    set(node, { "--seats": shown, "--rows": rows.length, "data-crowded": shown > ROOMY });
    for (const row of grid.rows) {
      const [, ...cells] = row.cells;
      for (const [seat, { left, removed, after_end }] of columns.entries()) {
        const won = table.winners.includes(seat);
        const state = left || after_end ? "left" : won ? "won" : seat === table.to_move && "turn";
        if (removed) cells[seat].remove();
        else set(cells[seat], { "--seat": seatColour(seat), "data-state": state });
      }
    }
    focused?.focus({ preventScroll: true });
    focused = null;
    if (table.to_move !== null && table.to_move !== turn) reveal(table.to_move);
    turn = table.to_move;
  }

  /**
   * A row of the head starts, if anybody has one.
   * @param {Page.Table} table
   */
  function headStarts({ head_starts: given = [] }) {
    const title = h("th", { scope: "row" }, h("span", msg("Head start")));
    const cells = given.map((each) => h("td", each > 0 && h("b", each)));
    return given.some(Boolean) && h("tr.pad-sum", title, cells);
  }

  const markMore = () =>
    set(node, { "data-more": node.scrollHeight - node.clientHeight - node.scrollTop > 2 });
  node.onscroll = markMore;
  for (const each of [node, grid]) onResize(each, markMore);
  return { node, cell, draw, headStarts };
}
