// The state of an open table. Bots move instantly on the server, so new versions of the table wait
// in a queue here, and are shown one by one at a pace that a person can follow.

import { mayBeYou } from "../club/known.js";
import { call, QUICK, STALE } from "../lib/api.js";
import { msg } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { toast } from "../lib/notices.js";
import { setting } from "../lib/settings.js";
import { noteSeats } from "./fairness.js";
import { follow } from "./live-updates.js";

const TEMPO = { steady: 1, quick: 0.45, instant: 0 };
const HURRIED = 0.12;
/** A bot's moves begin this many milliseconds apart, which includes thinking and animation. */
const BOT_BEAT = 800;
/** Its animations take this share of the time that a person's do. */
const BOT_TEMPO = 0.55;

export class Session {
  /** @type {Page.Table[]} */
  #queue = [];
  #showing = false;
  #hurried = false;
  #lastMoveBegan = 0;
  #wake;
  #updates;
  /** @type {Page.TableScreen} */
  #screen;
  #signal;

  /** @param {Api.PlayerTableView} table */
  constructor(table) {
    /**
     * The version that is on screen, which may be behind the server.
     * @type {Page.Table}
     */
    this.table = table;
    /**
     * The newest version known. It is ahead of the queue while the stream is catching up.
     * @type {Page.Table}
     */
    this.newest = table;
    this.id = table.id;
    this.yours = table.yours;
    this.connected = table.seats.flatMap((seat, at) => (seat.connected ? [at] : []));
    this.requests = table.requests;
    /** The devices that were let in to this browser's seats after it. */
    this.guests = table.guests;
    /**
     * The move of the last hint, which is then played without a warning.
     * @type {{ version: number, move: string } | null}
     */
    this.hinted = null;
  }

  /** @param {Page.TableScreen} screen */
  start(screen, signal) {
    this.#screen = screen;
    this.#signal = signal;
    this.#updates = follow(this, signal);
  }

  /** The version that will be on screen once the queue is empty. */
  get lastQueued() {
    return this.#queue.at(-1) ?? this.table;
  }

  /** Whether the screen shows the newest version. */
  get settled() {
    return !this.#showing && this.table.version >= this.newest.version;
  }

  /** @param {Page.Table} table */
  isYourTurn({ status, to_move }) {
    return status === "person" && this.yours.includes(to_move);
  }

  get yourTurn() {
    return this.isYourTurn(this.table);
  }

  /** Whether this browser plays only this seat, so that messages can call it "you". */
  isYou(seat) {
    const isOnlySeat = this.yours.length === 1 && this.yours[0] === seat;
    return isOnlySeat && (this.table.online || mayBeYou(this.table.seats[seat].name));
  }

  /** @param {Page.Table} table */
  receive(table) {
    if (table.version <= this.lastQueued.version) return;
    this.#queue.push(table);
    if (table.version > this.newest.version) {
      this.newest = table;
      // A seat that was left on another device is no longer this browser's either.
      if (table.event.kind === "leave")
        this.#setSeats(this.yours.filter((at) => at !== table.event.seat));
    }
    this.#updates.update();
    if (!this.#showing) this.#showQueue();
  }

  /**
   * Take in the answer to a request. If it skips versions, the stream is reopened to fetch them.
   * @param {Api.PlayerTableView} table
   */
  answered(table) {
    const skips = table.version > this.lastQueued.version + 1 && this.#updates.streams;
    if (table.version >= this.newest.version) {
      this.newest = table;
      this.requests = table.requests;
      this.guests = table.guests;
      this.#setSeats(table.yours);
    }
    if (skips) this.#updates.reconnect();
    else this.receive(table);
    this.#screen.changed();
  }

  #setSeats(yours) {
    if (String(yours) === String(this.yours)) return;
    if (yours.length < this.yours.length && this.newest.event?.kind !== "leave")
      toast(msg("This device no longer has that seat."));
    this.yours = yours;
    noteSeats(this.table, yours);
    // The server notes which seats are connected only when a stream opens.
    this.#updates.reconnect();
  }

  /** @param {Api.Presence} presence */
  presence({ connected, requests = [] }) {
    this.connected = connected;
    this.requests = requests;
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
        const byBot = previous.status === "bot";
        const due = this.#lastMoveBegan + BOT_BEAT * this.#tempo;
        if (byBot) await this.#pause(due - performance.now());
        if (this.#signal.aborted) return;
        this.#lastMoveBegan = performance.now();
        await this.#screen.animate(next, this.#tempo * (byBot ? BOT_TEMPO : 1));
      }
      if (this.#signal.aborted) return;
      this.table = this.#queue.shift();
      this.#hurried &&= next.status === "bot";
      this.#screen.arrived(next, previous);
    }
    this.#showing = false;
    this.#screen.changed();
  }

  /**
   * Ask for something that is not a move, such as "join" or "leave".
   * @template {Page.TableAction} Name
   * @param {Name} name
   * @param {Page.RequestWithout<Name, "id">} [request]
   */
  async request(name, request) {
    const whole = /** @type {Api.Operations[Name]["request"]} */ ({ id: this.id, ...request });
    this.answered(await call(name, whole, QUICK));
  }

  /**
   * Send a move or an undo for the table as it was seen. Resolves to whether it was made.
   * @param {Page.Table} seen
   * @param {"move" | "undo" | "redo"} name
   * @param {Page.RequestWithout<"move", "id" | "version">} [body]
   */
  async send(seen, name, body) {
    try {
      await this.request(name, { version: seen.version, ...body });
      return true;
    } catch (error) {
      if (error.status !== STALE) throw error;
      const now = await call("table", { id: this.id }, QUICK);
      this.answered(now);
      // Send it again if the position is unchanged (somebody only joined or left), or if only bots
      // have moved, since an undo takes their moves back too.
      /** @param {Page.Table} table */
      const position = ({ steps, status, scene }) => JSON.stringify([steps, status, scene]);
      const stillApplies = position(now) === position(seen) || seen.status === "bot";
      if (stillApplies && now.version > seen.version) return this.send(now, name, body);
      // The move may have been made by an earlier attempt whose answer was lost.
      const { move, dice } = now.event;
      return move === body?.move && String(dice) === String(body.dice ?? []);
    }
  }
}
