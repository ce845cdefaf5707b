// One open pad's part of the outbox. An entry is shown at once, and sent by outbox/sending.js.

import { sound } from "../lib/sound.js";
import {
  addEntry,
  changeEntry,
  dropEntry,
  heldIn,
  onOutbox,
  unsentEntries,
} from "../outbox/entries.js";
import { preview } from "./preview.js";

/** An entry that has waited so many milliseconds is held up, and not just on its way. */
const USUAL_WAIT = 1000;

export class PadEntries {
  #session;
  /** The waiting entries that Undo took back since the last one was made. */
  #takenBack = [];

  constructor(session) {
    this.#session = session;
  }

  start(changed, signal) {
    const { id } = this.#session.table;
    const changedSoon = () => {
      changed();
      if (this.unsent.length) setTimeout(changed, USUAL_WAIT + 50);
    };
    const hear = ({ detail: table }) => table.id === id && this.#session.answered(table);
    addEventListener("pad", hear, { signal });
    onOutbox(changedSoon, signal);
    changedSoon();
  }

  get unsent() {
    return unsentEntries(this.#session.table.id);
  }

  /** The unsent entries that stand. */
  get waiting() {
    return this.unsent.filter(({ withdrawn }) => !withdrawn);
  }

  get areHeldUp() {
    return this.waiting.some(({ order }) => Math.abs(Date.now() - order) >= USUAL_WAIT);
  }

  /** The table with the waiting entries in it. */
  get table() {
    return preview(this.#session.newest, this.unsent);
  }

  /** `entry` has the `seat`, `move`, `row`, `value` and `told` of outbox/entries.js. */
  enter(entry) {
    const { id, title, scene } = this.table;
    sound("tap");
    this.#takenBack = [];
    addEntry({ table: id, title, was: heldIn(scene, entry), ...entry });
  }

  takeBack(entry) {
    this.#takenBack.push({ entry, steps: this.#session.newest.steps });
    // One that was tried may have arrived, which only the server can tell.
    if (entry.triedOn === undefined) dropEntry(entry);
    else changeEntry(entry, { withdrawn: true });
  }

  /** The entry to put back next, unless Undo has since gone on to saved ones, which come first. */
  get lastTakenBack() {
    const { entry, steps } = this.#takenBack.at(-1) ?? {};
    return this.#session.newest.steps >= steps ? entry : undefined;
  }

  putBack() {
    addEntry({ ...this.#takenBack.pop().entry, triedOn: undefined });
  }
}
