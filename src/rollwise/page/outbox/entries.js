// The outbox: a score pad's entries, kept on this device until the server has them. Each has a
// storage key of its own, so that two tabs never write over each other's.

import { isStored, recall, recallAll, remember } from "../lib/storage.js";

/**
 * An entry as it is stored. Browsers hold entries from earlier releases, so rename nothing.
 * @typedef {object} Entry
 * @property {string} key Its storage key.
 * @property {number} order When it was made, in milliseconds. A later entry always has more.
 * @property {string} table The pad's id.
 * @property {string} title The name of the pad's game.
 * @property {number} seat
 * @property {string} move What is sent, in the same words as the server's log will have.
 * @property {string | number | null} row A box's name, a turn's index, or null to leave or return.
 * @property {unknown} was What the cell held.
 * @property {*} value What it is to hold: points, a turn's text, or whether the player has left.
 * @property {boolean} [starred] Whether it is a further five alike.
 * @property {string} told The entry in words.
 * @property {number} [triedOn] The pad's version when it was last sent.
 * @property {boolean} [hasFailed] Whether a try has failed, and will be repeated.
 * @property {boolean} [withdrawn] Whether it was taken back after it was sent.
 * @property {string} [refusal] Why it was not made. The player then decides what becomes of it.
 * @property {boolean} [clashes] Whether its cell holds something else, so that no retry can help.
 */

const START = "outbox:";

/** The value of a cell whose points only the server can work out. */
export const UNKNOWN = "…";

/** @returns {Entry[]} */
export const allEntries = () => recallAll(START);

/** One pad's entries that are still on their way, in order. */
export const unsentEntries = (id) =>
  allEntries().filter(({ table, refusal }) => table === id && !refusal);

export const refusedEntries = () => allEntries().filter(({ refusal }) => refusal);

/** Whether every entry is in localStorage, and so would survive a reload. */
export const areStored = () => allEntries().every(({ key }) => isStored(key));

function write(key, entry) {
  remember(key, entry);
  dispatchEvent(new Event("outbox"));
}

export function addEntry(entry) {
  // Keys are sorted as text. The order must hold even if the clock is put back.
  const order = Math.max(Date.now(), (allEntries().at(-1)?.order ?? 0) + 1);
  const key = `${START}${String(order).padStart(15, "0")}:${Math.random()}`;
  write(key, { ...entry, key, order });
}

/**
 * An entry as it is now, or null. Another tab may have sent it, or changed it.
 * @type {(entry: Entry) => Entry | null}
 */
export const reread = ({ key }) => recall(key);

export function changeEntry(entry, changes) {
  if (reread(entry)) write(entry.key, { ...reread(entry), ...changes });
}

export const dropEntry = ({ key }) => write(key, null);

/** Hear of every change to the outbox, by this tab or another. */
export function onOutbox(listener, signal) {
  addEventListener("outbox", listener, { signal });
  addEventListener("storage", ({ key }) => key?.includes(START) && listener(), { signal });
}

/**
 * What a cell holds in a scene. An open cell holds null.
 * @param {Page.PadScene} scene
 * @param {Pick<Entry, "seat" | "row">} cell
 */
export function heldIn({ cards, columns }, { seat, row }) {
  if (row === null) return (cards ?? columns)[seat].left;
  return cards ? cards[seat].boxes[row] : (columns[seat].turns[Number(row)]?.entry ?? null);
}

/** Whether an entry's cell still holds what the player saw when they made the entry. */
export const fits = (entry, scene) => entry.was === UNKNOWN || heldIn(scene, entry) === entry.was;

/**
 * Whether the cell already holds the entry's value. Two people may write down the same turn.
 * @param {Entry} entry
 * @param {Page.PadScene} scene
 */
export function isWritten(entry, scene) {
  const lacksStar = entry.starred && !scene.cards[entry.seat].starred.includes(`${entry.row}`);
  return heldIn(scene, entry) === entry.value && !lacksStar;
}

/**
 * Whether an event of the log is this entry.
 * @type {(event: Api.EventView | undefined, entry: Entry) => boolean}
 */
export const isEntry = (event, { seat, move }) => event?.seat === seat && event.move === move;
