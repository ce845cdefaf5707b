// The games on this device, which every tab shares. Each write has a higher `change` number, so a
// tab can ask for what it has not seen, and no tab has to hold a lock while it thinks.

import { committed, finalResult, result, store } from "./database.js";

/** The database was there, and can no longer be reached. */
export class UnreachableError extends Error {}

export class Games {
  #texts = new Map();
  #seen = 0;
  isKept = false;
  /** The texts, by id, that this tab had when the browser cleared the database. */
  cleared = new Map();

  /** Resolves to the error, if the browser refuses storage. Games then last until the page closes. */
  async open() {
    try {
      await store("games");
      this.isKept = true;
      return null;
    } catch (error) {
      return error;
    }
  }

  /** Whether nothing is stored under any id that begins so. */
  async hasNone(prefix = "") {
    if (!this.isKept) return true;
    const ids = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    return (await finalResult((await store("games")).count(ids))) === 0;
  }

  #unseen(games) {
    return games.index("change").getAll(IDBKeyRange.lowerBound(this.#seen, true));
  }

  /** The texts, by id, that have changed since the last call. Null is a game that is gone. */
  async news() {
    if (!this.isKept) return {};
    // A read that fails has its connection closed, so the second is on a new one.
    const { rows, isAll } = await this.#read()
      .catch(() => this.#read())
      .catch((cause) => {
        throw new UnreachableError("", { cause });
      });
    const gone = isAll ? this.#forgetAllBut(rows) : [];
    const changed = rows.filter(({ id, text }) => this.#texts.get(id) !== text);
    for (const { id, text, change } of rows) {
      this.#texts.set(id, text);
      this.cleared.delete(id);
      this.#seen = Math.max(this.#seen, change);
    }
    return this.asStored([...gone, ...changed.map(({ id }) => id)]);
  }

  /** The rows that are new; or all of them, if their count shows that some have been removed. */
  async #read() {
    const games = await store("games");
    const unseen = this.#unseen(games);
    const count = await finalResult(games.count());
    const added = unseen.result.filter(({ id }) => !this.#texts.has(id));
    if (count === this.#texts.size + added.length) return { rows: unseen.result, isAll: false };
    return { rows: await finalResult((await store("games")).getAll()), isAll: true };
  }

  #forgetAllBut(rows) {
    const there = new Set(rows.map(({ id }) => id));
    const gone = [...this.#texts].filter(([id]) => !there.has(id));
    // If any old row is left, it was another tab that removed the others.
    const wasCleared = rows.every(({ change }) => change > this.#seen);
    for (const [id, text] of gone) {
      if (wasCleared && text !== null) this.cleared.set(id, text);
      this.#texts.delete(id);
    }
    return gone.map(([id]) => id);
  }

  asStored(ids) {
    return Object.fromEntries(ids.map((id) => [id, this.#texts.get(id) ?? null]));
  }

  /** Store all of these texts or none. Resolves to why not: "overtaken", "full" or "unsaved". */
  async save(texts) {
    const problem = await this.#write(texts);
    // Solved values can be solved again, so they make way.
    const hasMoreRoom = problem === "full" && (await dropValues().catch(() => false));
    return hasMoreRoom ? this.#write(texts) : problem;
  }

  async #write(texts) {
    try {
      if (this.isKept) {
        const games = await store("games", "readwrite");
        const [unseen, count] = await Promise.all([this.#unseen(games), games.count()].map(result));
        if (unseen.length || count !== this.#texts.size) return "overtaken";
        // By the clock, so that it goes on rising even once the highest row has been removed.
        const change = Math.max(this.#seen + 1, Date.now());
        for (const [id, text] of Object.entries(texts)) games.put({ id, text, change });
        await committed(games.transaction);
        this.#seen = change;
      }
    } catch (error) {
      return error?.name === "QuotaExceededError" ? "full" : "unsaved";
    }
    for (const [id, text] of Object.entries(texts)) this.#texts.set(id, text);
    return null;
  }

  /** Remove rows outright, which takes no room. Resolves to why not, as `save` does. */
  async remove(ids) {
    try {
      const games = await store("games", "readwrite");
      for (const id of ids) games.delete(id);
      await committed(games.transaction);
    } catch {
      return "unsaved";
    }
    for (const id of ids) this.#texts.delete(id);
    // Where there is room for it now, the usual mark tells other tabs that this was meant.
    await this.#write(this.asStored(ids));
    return null;
  }
}

/** Resolves to whether there were any. */
async function dropValues() {
  const values = await store("values", "readwrite");
  const count = values.count();
  values.clear();
  return (await finalResult(count)) > 0;
}
