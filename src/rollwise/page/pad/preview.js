// The pad as it will look once its unsent entries are saved. This only adds up: the rules' figures
// all come from the scene. tests/browser/test_pad_preview.py checks that the server agrees.

import { range } from "../lib/dom.js";
import { fits, isEntry, UNKNOWN } from "../outbox/entries.js";

/** @import { Entry } from "../outbox/entries.js" */
/** @typedef {Api.PadCardView & { changed?: true }} Card `changed` marks one with unsent entries. */

const sum = (numbers) => numbers.reduce((total, each) => total + (Number(each) || 0), 0);

/** @param {Card | Api.ColumnView} column */
const isPlaying = ({ left, removed, after_end }) => !(left || removed || after_end);

// Yacht

/** @type {(scene: Api.YachtPadScene, entry: Entry & { row: string }) => void} */
function writeInBox(scene, { seat, row, value, starred }) {
  /** @type {Card} */
  const card = scene.cards[seat];
  card.boxes[row] = value;
  if (row in scene.par && typeof value === "number") card.par[row] = value - scene.par[row];
  else delete card.par[row];
  card.starred = [...card.starred.filter((box) => box !== row), ...(starred ? [row] : [])];
  card.changed = true;
  scene.last = value === null ? null : { seat, box: row };
}

/** @type {(scene: Api.YachtPadScene, card: Card) => number} */
function addUpCard({ boxes, bonus, extra, five_alike, values, in_order }, card) {
  const pointsIn = (/** @type {Api.BoxView[]} */ some) =>
    sum(some.map(({ name }) => card.boxes[name]));
  const empty = boxes.filter(({ name }) => card.boxes[name] === null);
  const isUpper = (/** @type {Api.BoxView} */ { face }) => face;
  card.open = card.left ? [] : empty.slice(0, in_order ? 1 : undefined).map(({ name }) => name);
  card.after_end &&= empty.length > 0;
  card.upper = pointsIn(boxes.filter(isUpper));
  if (bonus) {
    const most = sum(empty.filter(isUpper).map(({ name }) => values[name].at(-1)));
    card.to_bonus = Math.max(bonus.at - card.upper, 0);
    card.bonus = card.to_bonus ? 0 : bonus.points;
    card.bonus_in_reach = card.to_bonus <= most;
  }
  const pays = extra && card.boxes[five_alike.box] > 0;
  card.extra = pays ? card.copied_extra + extra.points * card.starred.length : 0;
  card.total = pointsIn(boxes) + card.bonus + card.extra + (card.head_start ?? 0);
  return isPlaying(card) ? empty.length : 0;
}

/**
 * Add up every card. Returns the next seat to play: the first of those with the most open boxes.
 * @param {Api.YachtPadScene} scene
 */
function addUpCards(scene) {
  const toFill = scene.cards.map((card) => addUpCard(scene, card));
  scene.round = scene.boxes.length - Math.max(Math.max(...toFill) - 1, 0);
  return Math.max(...toFill) ? toFill.indexOf(Math.max(...toFill)) : null;
}

// Pig and the race

/** @type {(scene: Api.PigPadScene | Api.RacePadScene, entry: Entry & { row: number }) => void} */
function writeTurn(scene, { seat, row, value, order }) {
  const { turns } = scene.columns[seat];
  const at = Math.min(row, turns.length);
  const words = scene.choices.find(({ entry }) => entry === value)?.words ?? value;
  if (value === null) turns.splice(at, 1);
  else turns[at] = { order, ...turns[at], entry: value, words };
  scene.last = value === null ? null : { seat, turn: at + 1 };
}

/**
 * A total after a turn. Before a player's first points, or first block, it is null.
 * @type {(total: number | null, turn: Api.PadTurnView, choices: Api.EntryChoice[]) => number | null}
 */
function totalAfter(total, { entry }, choices) {
  const { adds = Number(entry), sets, leads } = choices.find((each) => each.entry === entry) ?? {};
  return leads ? leads[total === null ? 0 : total + 1] : (sets ?? total + adds);
}

/**
 * Add up every column. Returns the next seat to play, or null if the game is over.
 * @param {Page.PadScene} scene
 */
function addUpTurns({ columns, choices, end, board }) {
  const playing = range(columns.length).filter((seat) => isPlaying(columns[seat]));
  const everyTurn = columns.flatMap(({ turns }, seat) => turns.map((turn) => ({ seat, turn })));
  const totals = columns.map(({ head_start }) => head_start || null);
  let [next] = playing;
  for (const { seat, turn } of everyTurn.sort((a, b) => a.turn.order - b.turn.order)) {
    turn.counts = next !== null;
    if (turn.counts) {
      totals[seat] = totalAfter(totals[seat], turn, choices);
      next = playing.find((other) => other > seat) ?? playing[0];
      if (Math.max(...totals) >= end.at && (!end.after_round || next <= seat)) next = null;
    }
    turn.total = totals[seat] ?? 0;
  }
  for (const [seat, column] of columns.entries()) column.total = totals[seat] ?? 0;
  if (board.pawns) board.pawns = totals;
  return next;
}

/**
 * The table with the entries applied. Only the server decides who won, so it has no `result`.
 * @type {(table: Page.PadTable, entries: Entry[]) => Page.PadTable}
 */
export function preview(table, entries) {
  const hasArrived = (entry) => table.version === entry.triedOn + 1 && isEntry(table.event, entry);
  const waiting = entries.filter((entry) => !entry.withdrawn && !hasArrived(entry));
  if (!waiting.length) return table;
  const scene = structuredClone(table.scene);
  for (const entry of waiting) {
    if (!fits(entry, scene)) continue;
    const { row } = entry;
    if (row === null) (scene.cards ?? scene.columns)[entry.seat].left = entry.value;
    else if (typeof row === "string") writeInBox(scene, { ...entry, row });
    else writeTurn(scene, { ...entry, row });
  }
  const next = scene.cards ? addUpCards(scene) : addUpTurns(scene);
  return { ...table, scene, to_move: next, over: next === null, winners: [], result: null };
}

/**
 * The values that a further five alike may put in a box. If the card has unsent entries, these are
 * the values for any card, and the server checks the choice.
 * @type {(scene: Api.YachtPadScene, card: Card, box: string) => Api.FiveAlikeChoice[]}
 */
export function fiveAlikeChoices({ five_alike: onAnyCard }, card, box) {
  if (!(card.changed && onAnyCard)) return card.five_alike[box] ?? [];
  const held = card.boxes[onAnyCard.box];
  if (held === null) return [];
  // A box that is filled and has no star may be from before the five-alike box was filled.
  const mayBePlain = card.boxes[box] !== null && !card.starred.includes(box);
  const choices = (held ? onAnyCard.scored : onAnyCard.struck)[box] ?? [];
  return choices.map((choice) => ({ ...choice, sure: choice.sure && !mayBePlain }));
}

/**
 * What dice score in a box, looked up in `rolls`. A possible joker is UNKNOWN until the server
 * scores it.
 * @param {Api.YachtPadScene} scene
 * @param {Api.PointsByRoll | undefined} rolls
 * @param {Card} card
 */
export function pointsOfDice({ boxes, five_alike }, rolls, card, box, dice) {
  if (!rolls || (rolls.five_alike.includes(dice) && card.boxes[five_alike.box] !== null))
    return UNKNOWN;
  return rolls.points[dice][boxes.findIndex(({ name }) => name === box)];
}
