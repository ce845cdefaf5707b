// The outbox entries of the open pad. They are shown at once, and outbox/sending.js sends them.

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

/** An entry that is still unsent after this many milliseconds counts as held up. */
const USUAL_WAIT = 1000;

export class PadEntries {
  #session;
  /** The unsent entries that Undo has taken back since the last new entry, for Redo. */
  #takenBack = [];

  /** @param {Page.Session} session */
  constructor(session) {
    this.#session = session;
  }

  start(changed, signal) {
    const { id } = this.#session.table;
    const changedSoon = () => {
      changed();
      if (this.unsent.length) setTimeout(changed, USUAL_WAIT + 50);
    };
    /** @param {CustomEvent<Api.PlayerTableView>} event */
    const onNewVersion = ({ detail: table }) => table.id === id && this.#session.answered(table);
    addEventListener("pad", onNewVersion, { signal });
    onOutbox(changedSoon, signal);
    changedSoon();
  }

  get unsent() {
    return unsentEntries(this.#session.table.id);
  }

  /** The unsent entries that have not been taken back. */
  get waiting() {
    return this.unsent.filter(({ withdrawn }) => !withdrawn);
  }

  get areHeldUp() {
    return this.waiting.some(({ order }) => Math.abs(Date.now() - order) >= USUAL_WAIT);
  }

  /** The table with the waiting entries in it. */
  get table() {
    return preview(/** @type {Page.PadTable} */ (this.#session.newest), this.unsent);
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
    // An entry that was sent may have arrived, so the sender must check and undo it.
    if (entry.triedOn === undefined) dropEntry(entry);
    else changeEntry(entry, { withdrawn: true });
  }

  /** The entry for Redo, unless a saved entry was undone after it and must be put back first. */
  get lastTakenBack() {
    const { entry, steps } = this.#takenBack.at(-1) ?? {};
    return this.#session.newest.steps >= steps ? entry : undefined;
  }

  putBack() {
    addEntry({ ...this.#takenBack.pop().entry, triedOn: undefined });
  }
}
