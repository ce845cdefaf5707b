// The pad of Pig and the race: a row for each turn, and below it the next player's entry.

import { fill, h, range, useStyle } from "../lib/dom.js";
import { msg, number } from "../lib/messages.js";
import { boardArea } from "../ui/board.js";
import { die, faceButtons } from "../ui/dice.js";
import { numberField } from "../ui/fields.js";
import { seatMarker } from "../ui/icons.js";
import { moveName, turnOf } from "../ui/phrases.js";
import { problemIn } from "../ui/problem.js";
import { clearButton, openPicker, valueButton, valueGrid } from "./picker.js";
import { sheet } from "./sheet.js";

useStyle(import.meta.url);

/** @typedef {Page.Table<Api.PigPadScene | Api.RacePadScene>} Table */

/** How many of the possible points get a button. Higher ones are typed. */
const BUTTONS = 36;

/** @param {Api.PointsRange} points */
function typedPoints({ least, most }, enter) {
  const field = numberField(msg("Or type the points"), "");
  const form = h("form", h(".row", field.node, h("button", msg("Bank"))));
  const problem = problemIn(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    const points = /^\d+$/.test(field.value) ? Number(field.value) : -1;
    if (points >= least && points <= most) enter(points);
    else problem.show({ message: msg("Type a number from {least} to {most}.", { least, most }) });
  };
  return form;
}

/**
 * The entry that puts `given` in a seat's turn, or clears it with null. `at` counts from 0.
 * @param {Table} table
 * @param {number} seat
 */
export function turnEntry({ scene, seats }, seat, at, given) {
  const value = given === null ? null : `${given}`;
  const isMend = at < scene.columns[seat].turns.length;
  const words = scene.choices.find(({ entry }) => entry === value)?.words ?? value;
  const said = { name: seats[seat].name, number: at + 1, entry: words };
  const [move, told] =
    value === null
      ? [`clear ${at + 1}`, msg("{name}, turn {number}: cleared", said)]
      : [isMend ? `mend ${at + 1} ${value}` : value, msg("{name}, turn {number}: {entry}", said)];
  return { seat, row: at, move, value, told };
}

/**
 * Open the picker for a turn. If `at` is just past the seat's last turn, it adds a new one.
 * @param {Page.Pad} pad
 * @param {number} seat
 * @param {number} at
 */
function openTurn(pad, seat, at) {
  const { table } = pad.entries;
  const { columns, choices, points } = table.scene;
  const held = columns[seat].turns[at]?.entry;
  openPicker(pad, seat, at, msg("Turn {number}", { number: at + 1 }), (entry) => {
    const enter = (given) => entry(turnEntry(table, seat, at, given));
    const value = (text, label) => valueButton(label, enter(text), `${text}` === held);
    const banked = (count) => range(count).map((more) => points.least + more);
    return [
      points
        ? h(
            ".row.even",
            choices.map(({ entry: text, words }) => value(text, moveName(words))),
          )
        : faceButtons((face) => enter(face)()),
      points &&
        valueGrid(
          banked(Math.min(BUTTONS, points.most - points.least + 1)).map((n) => value(n, n)),
        ),
      points && typedPoints(points, (typed) => enter(typed)()),
      held && clearButton(enter(null)),
    ];
  });
}

/**
 * The next player's controls, at the bottom of the screen. A die or a bust takes one tap.
 * @param {Page.Pad} pad
 * @param {Table} table
 */
function nextEntry(pad, table) {
  const { scene, seats, to_move: seat } = table;
  const at = scene.columns[seat].turns.length;
  const enter = (given) => pad.entries.enter(turnEntry(table, seat, at, given));
  const choice = (/** @type {Api.EntryChoice} */ { entry, words }) =>
    h("button.big", { onclick: () => enter(entry) }, moveName(words));
  const bank = { onclick: () => openTurn(pad, seat, at), "aria-keyshortcuts": "H" };
  return [
    h("strong.row", seatMarker(seat), h("bdi.name", turnOf(seats[seat].name))),
    scene.points
      ? h(".row.even", scene.choices.map(choice), h("button.main.big", bank, msg("Bank…")))
      : faceButtons(enter),
  ];
}

/**
 * What a turn brought: the race's die, points banked, or a bust.
 * @type {(scene: Table["scene"], turn: Api.PadTurnView) => HTMLElement}
 */
function thrown({ points }, { entry, words }) {
  const value = Number(entry);
  if (!points) return die(value);
  return h("small", value ? number(value, { signDisplay: "always" }) : words);
}

/** @param {Page.Pad} pad */
export async function turnSheet(pad) {
  const { session, game } = pad;
  const paper = sheet(pad);
  const board = (await game.loadPadBoard?.())?.padBoard();
  const next = h(".pad-next");
  let drawn = {};

  /** @type {(table: Table, column: Api.ColumnView, seat: number, at: number) => HTMLElement} */
  function cell({ scene, seats, over }, { turns, left }, seat, at) {
    const values = { name: seats[seat].name, number: at + 1 };
    const open = () => openTurn(pad, seat, at);
    const turn = turns[at];
    if (!turn) {
      if (at > turns.length || left || over) return h("td");
      const label = msg("{name}, turn {number}: open", values);
      return paper.cell(seat, at, { label, kind: "next", open });
    }
    const isLast = scene.last?.seat === seat && scene.last.turn === at + 1;
    return paper.cell(seat, at, {
      label: msg("{name}, turn {number}: {entry}, making {total}", {
        ...values,
        entry: turn.words,
        total: turn.total,
      }),
      shown: [thrown(scene, turn), turn.counts && h("span", turn.total)],
      kind: turn.counts ? isLast && "last" : "void",
      open,
    });
  }

  /** @param {Page.PadTable} table */
  function draw(table, chances) {
    const { columns } = table.scene;
    const longest = Math.max(...columns.map(({ turns }) => turns.length));
    const row = (at) =>
      h(
        "tr",
        h("th", { scope: "row" }, at + 1),
        columns.map((column, seat) => cell(table, column, seat, at)),
      );
    const turns = range(table.over ? longest : longest + 1).map(row);
    const rows = [paper.headStarts(table), ...turns].filter(Boolean);
    const round = msg("Round {number}", {
      number: (columns[table.to_move]?.turns.length ?? 0) + 1,
    });
    paper.draw(table, columns, rows, chances, round, board ? msg("Block") : msg("Total"));
    const pawns = table.scene.board.pawns?.map((pawn, seat) =>
      columns[seat].removed ? undefined : pawn,
    );
    board?.draw({ ...table.scene.board, pawns });
    next.hidden = table.to_move === null || !session.yours.length;
    // New buttons for each turn, so that a double tap cannot enter the next player's too.
    const turn = `${table.to_move} ${columns[table.to_move]?.turns.length}`;
    if (!next.hidden && turn !== drawn.turn) fill(next, nextEntry(pad, table));
    if (longest !== drawn.longest) paper.node.scrollTop = paper.node.scrollHeight;
    drawn = { turn: !next.hidden && turn, longest };
  }

  paper.node.classList.add("by-turns");
  return { nodes: [board && boardArea(game, board.node), paper.node, next], draw };
}
