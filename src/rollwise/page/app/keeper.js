// Keeping the engine and the database in step: the engine sees all that is stored, and all that it
// changes is stored before its answer is shown.

const changes = new BroadcastChannel("rollwise");
/** These paths store only what can be computed again, so they succeed even if storing fails. */
const STORES_ONLY_CACHES = /\/practice(\?|$)/;

export class Keeper {
  #python;
  #engine;
  #games;
  #hasCopy = false;

  constructor(python, engine, games) {
    this.#python = python;
    this.#engine = engine;
    this.#games = games;
  }

  #load(texts) {
    if (Object.keys(texts).length) this.#engine.load(JSON.stringify(texts));
  }

  /** Give the engine whatever other tabs, or the browser, have changed in the database. */
  async catchUp() {
    this.#load(await this.#games.news());
    this.#reportCopy();
  }

  #reportCopy() {
    const hasCopy = this.#games.cleared.size > 0;
    if (hasCopy !== this.#hasCopy) postMessage({ status: { cleared: hasCopy } });
    this.#hasCopy = hasCopy;
  }

  /** Store again what the browser has cleared: one game, or all. Resolves to any problem. */
  async putBack(only) {
    for (;;) {
      this.#load(await this.#games.news());
      const texts = [...this.#games.cleared].filter(([id]) => id === (only ?? id));
      const ids = texts.map(([id]) => id);
      const problem = ids.length ? await this.#games.save(Object.fromEntries(texts)) : null;
      if (problem === "overtaken") continue;
      if (!problem && ids.length) {
        for (const id of ids) this.#games.cleared.delete(id);
        this.#load(this.#games.asStored(ids));
        changes.postMessage(ids);
      }
      this.#reportCopy();
      return problem;
    }
  }

  eraseCopy() {
    this.#games.cleared.clear();
    this.#reportCopy();
  }

  async handle({ method, path, body }, isPatient = false) {
    const table = path.match(/^\/tables\/(\w+)/)?.[1];
    for (;;) {
      // Somebody who goes on with a cleared game wants to keep it, so it is put back without
      // asking.
      const notBack = await (table ? this.putBack(table) : this.catchUp());
      if (notBack) return { problem: notBack };
      const given = body instanceof ArrayBuffer ? this.#python.bytes(body) : body;
      const text = this.#engine.handle(method, path, given, isPatient);
      const { saved = {}, ...answer } = JSON.parse(text);
      const ids = Object.keys(saved);
      if (!ids.length) return answer;
      const problem = await this.#save(saved, method === "DELETE");
      if (!problem) changes.postMessage(ids);
      // Apart from a hint, which marks a seat, a GET stores only such things too.
      const isSpare =
        (method === "GET" && !path.includes("/advice")) || STORES_ONLY_CACHES.test(path);
      if (!problem || (problem !== "overtaken" && isSpare)) return answer;
      this.#load(this.#games.asStored(ids));
      // If another tab wrote first, run the request again on the new data.
      if (problem !== "overtaken") return { problem };
    }
  }

  /** A deletion is normally stored as a null row. If there is no room for that, delete the row. */
  async #save(texts, isDeletion) {
    const problem = await this.#games.save(texts);
    if (problem !== "full" || !isDeletion) return problem;
    const isGone = (id) => texts[id] === null || JSON.parse(texts[id]).forgotten;
    const gone = Object.keys(texts).filter(isGone);
    // A game that was to go into the bin is not deleted for good unasked.
    return gone.length ? this.#games.remove(gone) : problem;
  }
}
