// Loading the solved values that a coach needs: from the site, from an earlier solve, or by
// solving.

import { finalResult, store } from "./database.js";
import { contents, download } from "./files.js";
import { isSolving, solve, UnsolvedError } from "./solves.js";

async function stored(name) {
  const file = (await contents()).values[name];
  if (file) return (await download(file)).arrayBuffer();
  return store("values")
    .then((values) => finalResult(values.get(name)))
    .catch(() => null);
}

/** Store solved values. A failure is ignored, since they can be solved again. */
const keep = (name, packed) =>
  store("values", "readwrite")
    .then((values) => finalResult(values.put(packed, name)))
    .catch(() => {});

export class Values {
  #python;
  #engine;
  #loading = new Map();
  /** A solve that failed is not tried again unless somebody waits for it. */
  #failed = new Set();

  constructor(python, engine) {
    this.#python = python;
    this.#engine = engine;
  }

  #unpack(name, packed) {
    this.#python.values.unpack(name, this.#python.bytes(packed));
  }

  async #load(needs) {
    await this.#python.load("numpy");
    const tried = new Set();
    const next = () => this.#python.values.missing(needs);
    for (let name = next(); name && !tried.has(name); name = next()) {
      tried.add(name);
      const packed = await stored(name);
      if (packed) this.#unpack(name, packed);
    }
    return this.#engine.prepare(needs);
  }

  /** Give the engine the values that are already solved. Resolves to false if any is missing. */
  load(needs) {
    if (!this.#loading.has(needs)) {
      const loading = this.#load(needs).finally(() => this.#loading.delete(needs));
      this.#loading.set(needs, loading);
    }
    return this.#loading.get(needs);
  }

  /** Like `load`, but solves what is missing. Aborting the signal cancels the solve. */
  async provide(needs, signal) {
    if (!isSolving(needs) && (await this.load(needs))) return;
    await solve(needs, signal, async (solved) => {
      for (const [name, packed] of Object.entries(solved)) {
        await keep(name, packed);
        this.#unpack(name, packed);
      }
      if (!this.#engine.prepare(needs)) throw new UnsolvedError();
    });
  }

  /** Start `provide` in the background, after a request was answered without the values. */
  provideLater(needs, signal) {
    if (this.#failed.has(needs)) return;
    this.provide(needs, signal).catch((error) => {
      if (error instanceof UnsolvedError) this.#failed.add(needs);
    });
  }
}
