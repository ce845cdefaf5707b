// One visit to a table. Bots move at once on the server, so versions wait in a queue here and
// are shown in order, each once, at a pace that a person can follow.

import { get, post } from "../lib/api.js";
import { DOUBLE_TAP, sleep } from "../lib/motion.js";
import { setting } from "../lib/settings.js";
import { follow } from "./feed.js";

const TEMPO = { steady: 1, quick: 0.45, instant: 0 };
const HURRIED = 0.12;
const BOT_THINKS = 800;
const PATIENCE = 10_000;
const STALE = 409;

export class Session {
  #queue = [];
  #known = 0;
  #sending = false;
  #showing = false;
  #hurried = false;
  #wake;
  #reconnect;
  #screen;
  #signal;

  constructor(table) {
    /** The table as it is on screen, which may trail the server's. */
    this.table = table;
    this.path = `/tables/${table.id}`;
    this.yours = table.yours;
    this.connected = table.seats.flatMap((seat, at) => (seat.connected ? [at] : []));
  }

  /** `screen` has animate(next, tempo), arrived(table, previous), changed() and gone(). */
  start(screen, signal) {
    this.#screen = screen;
    this.#signal = signal;
    this.#reconnect = follow(this, signal);
  }

  get latest() {
    return this.#queue.at(-1) ?? this.table;
  }

  /** Whether the screen shows all that is known, and nothing is on its way. */
  get settled() {
    return !this.#sending && !this.#showing && this.table.version >= this.#known;
  }

  get yourTurn() {
    return this.table.status === "person" && this.yours.includes(this.table.to_move);
  }

  /** Whether a seat is the only one held here, and so can be called "you". */
  isYou(seat) {
    return this.yours.length === 1 && this.yours[0] === seat;
  }

  receive(table) {
    if (table.version <= this.latest.version) return;
    this.#queue.push(table);
    if (!this.#showing) this.#showQueue();
  }

  /** Take in an answer. Versions that it skips are left to the stream. */
  answered(table) {
    // The server counts a stream as the seats that it held when it opened.
    const reseated = String(table.yours) !== String(this.yours);
    const skips = table.version > this.latest.version + 1;
    this.yours = table.yours;
    this.#known = Math.max(this.#known, table.version);
    if (!skips) this.receive(table);
    if (skips || reseated) this.#reconnect();
    this.#screen.changed();
  }

  presence(connected) {
    this.connected = connected;
    this.#screen.changed();
  }

  gone() {
    this.#screen.gone();
  }

  hurry() {
    this.#hurried = true;
    this.#wake?.();
  }

  get #tempo() {
    const peopleAhead = this.#queue.filter((table) => table.status === "person").length;
    if (document.hidden || peopleAhead > 3) return 0;
    return Math.min(TEMPO[setting("pace")] ?? 1, this.#hurried ? HURRIED : 1);
  }

  #pause(ms) {
    return new Promise((done) => {
      this.#wake = done;
      sleep(ms).then(done);
    });
  }

  async #showQueue() {
    this.#showing = true;
    while (this.#queue.length) {
      const [previous, next] = [this.table, this.#queue[0]];
      if (next.event.kind === "move" && next.version === previous.version + 1) {
        if (previous.status === "bot") await this.#pause(BOT_THINKS * this.#tempo);
        if (this.#signal.aborted) return;
        await this.#screen.animate(next, this.#tempo);
      }
      if (this.#signal.aborted) return;
      this.table = this.#queue.shift();
      this.#hurried &&= next.status === "bot";
      this.#screen.arrived(next, previous);
    }
    this.#showing = false;
    this.#screen.changed();
  }

  /** Ask for something that is not a move, such as "join" or "leave". */
  async request(route, body) {
    this.answered(await post(`${this.path}/${route}`, body, { timeout: PATIENCE }));
  }

  /** The controls rest for at least `rest`, so that a double tap acts once. */
  async #send(route, body, rest) {
    if (!this.settled) return;
    const { version, steps } = this.table;
    const rested = sleep(rest);
    this.#sending = true;
    this.#screen.changed();
    try {
      await this.request(route, { version, ...body }).catch(async (error) => {
        if (error.status !== STALE) throw error;
        const now = await get(this.path);
        this.answered(now);
        // Somebody coming or going leaves the position as it was, so the move still stands.
        const aside = now.version === version + 1 && now.steps === steps;
        if (aside && now.status === "person") {
          await this.request(route, { version: now.version, ...body });
        }
      });
    } finally {
      await rested;
      this.#sending = false;
      this.#screen.changed();
    }
  }

  play(move, dice) {
    return this.#send("moves", { move, dice }, this.table.throws[move] ? DOUBLE_TAP : 0);
  }

  undo() {
    return this.#send("undo", {}, DOUBLE_TAP);
  }
}
