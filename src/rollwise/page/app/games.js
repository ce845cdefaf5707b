// The stored games, which all tabs share. Each write gets a higher `change` number, so a tab can
// read just what is new to it, and no tab needs a lock.

import { committed, finalResult, result, store } from "./database.js";

/** The database was there, and can no longer be reached. */
export class UnreachableError extends Error {}

/** A text that changes with every write to the stored games. */
export async function storedStamp() {
  const games = await store("games");
  const newest = games.index("change").openKeyCursor(null, "prev");
  return `${await finalResult(games.count())} ${newest.result?.key ?? 0}`;
}

export class Games {
  #texts = new Map();
  #seen = 0;
  isKept = false;
  /** This tab's copy, by id, of the games that the browser has cleared from the database. */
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

  /** What `storedStamp` gives for as long as nothing is stored that this tab has not seen. */
  get stamp() {
    return `${this.#texts.size} ${this.#seen}`;
  }

  #unseen(games) {
    return games.index("change").getAll(IDBKeyRange.lowerBound(this.#seen, true));
  }

  /** The texts, by id, that have changed since the last call. Null is a game that is gone. */
  async news() {
    if (!this.isKept) return {};
    // A failed read closes its connection, so the retry gets a new one.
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
    // If any old row is left, another tab deleted these games. Otherwise the browser cleared them.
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

  /**
   * Store all of these texts or none. Resolves to null, or to the problem: "overtaken" if another
   * tab wrote first, "full" if there is no room, or else "unsaved".
   */
  async save(texts) {
    const problem = await this.#write(texts);
    // Solved values can be solved again, so they are deleted to make room for games.
    const hasMoreRoom = problem === "full" && (await dropValues().catch(() => false));
    return hasMoreRoom ? this.#write(texts) : problem;
  }

  async #write(texts) {
    try {
      if (this.isKept) {
        const games = await store("games", "readwrite");
        const [unseen, count] = await Promise.all([this.#unseen(games), games.count()].map(result));
        if (unseen.length || count !== this.#texts.size) return "overtaken";
        // Based on the clock, so that the number keeps rising even if the newest row was deleted.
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

  /** Delete rows, which works even when storage is full. Resolves as `save` does. */
  async remove(ids) {
    try {
      const games = await store("games", "readwrite");
      for (const id of ids) games.delete(id);
      await committed(games.transaction);
    } catch {
      return "unsaved";
    }
    for (const id of ids) this.#texts.delete(id);
    // If there is room now, write null rows too, which tell other tabs that the deletion was
    // deliberate.
    await this.#write(this.asStored(ids));
    return null;
  }
}

/** Delete all solved values. Resolves to whether there were any. */
async function dropValues() {
  const values = await store("values", "readwrite");
  const count = values.count();
  values.clear();
  return (await finalResult(count)) > 0;
}
