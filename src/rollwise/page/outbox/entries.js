// The outbox: a score pad's entries, kept on this device until the server has them. Each has a
// storage key of its own, so that two tabs never write over each other's.
//
//   table, title   the pad's id, and its game's name
//   seat, move     what is sent, worded as the server's log words it
//   row            the cell: a box's name, a turn's index, or null for leaving and returning
//   was, value     what the cell held, and what it is to hold
//   starred        true for a further five alike
//   told           the entry in words
//   triedOn        the version that it was last sent on, if it was sent
//   withdrawn      true if it was taken back after that
//   refusal        why it was not made; it then waits for the player, and no longer for the server
//   clashes        true if its cell holds something else, so that trying again cannot help

import { isStored, recall, recallAll, remember } from "../lib/storage.js";

const START = "outbox:";

/** The value of a cell whose points only the server can work out. */
export const UNKNOWN = "…";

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

/** An entry as it is now, or null. Another tab may have sent it, or changed it. */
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

/** What a cell holds in a scene. An open cell holds null. */
export function heldIn({ cards, columns }, { seat, row }) {
  const column = (cards ?? columns)[seat];
  if (row === null) return column.left;
  return cards ? column.boxes[row] : (column.turns[row]?.entry ?? null);
}

/** Whether an entry's cell still holds what the player saw when they made the entry. */
export const fits = (entry, scene) => entry.was === UNKNOWN || heldIn(scene, entry) === entry.was;

/** Whether the cell already holds the entry's value. Two people may write down the same turn. */
export function isWritten(entry, scene) {
  const lacksStar = entry.starred && !scene.cards[entry.seat].starred.includes(entry.row);
  return heldIn(scene, entry) === entry.value && !lacksStar;
}

/** Whether an event of the log is this entry. */
export const isEntry = (event, { seat, move }) => event?.seat === seat && event.move === move;
