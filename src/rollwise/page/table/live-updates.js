// A table's live events. Each stream starts after the last version heard, so none is missed.

import { call, isReachable, isServed, QUICK, subscribe, waitForServer } from "../lib/api.js";
import { range } from "../lib/dom.js";
import { sleep } from "../lib/motion.js";

/** Seconds between polls: while there is a stream, after the game, and in a hidden tab. */
const CHECK_EVERY = { streaming: 30, over: 3, hidden: 10 };
/** The server sends a pulse every two seconds. A stream that is silent for this many is dead. */
const SILENCE = 4;
/** Each silent stream gives the next one longer, up to this, in case the network is just slow. */
const LONGEST_SILENCE = 10;
const SLOW_ANSWER = 1500;
/** How many connections a browser keeps to one host. */
const CONNECTIONS = 6;

/**
 * Pass every change of the table to a session, until the signal aborts.
 * @param {Page.Session} session
 */
export function follow(session, signal) {
  /** Closes the stream, while there is one. */
  let unsubscribe = null;
  let failures = 0;
  let checked = performance.now();
  let heard;
  let silence = SILENCE;

  // A browser has few connections, so only a visible, unfinished game keeps a stream open.
  const wanted = () => !signal.aborted && !document.hidden && !session.lastQueued.over;
  let streams = wanted();

  function disconnect() {
    unsubscribe?.();
    unsubscribe = null;
  }

  function connect() {
    disconnect();
    streams = wanted();
    if (!streams) return;
    heard = performance.now();
    /** @type {Api.Operations["events"]["request"]} */
    const request = { id: session.id, after: session.lastQueued.version, pulse: true };
    unsubscribe = subscribe(request, {
      open() {
        failures = 0;
        alive();
      },
      pulse: alive,
      message(table) {
        alive();
        session.receive(table);
      },
      presence: (present) => session.presence(present),
      gone: () => session.gone(),
      error: recover,
    });
  }

  function alive() {
    heard = performance.now();
    silence = SILENCE;
  }

  /** A dropped connection may raise no error, so open a new stream, or wait for the server. */
  async function replaceSilentStream() {
    silence = Math.min(silence + 2, LONGEST_SILENCE);
    disconnect();
    // The browser's idle connections may be dead too. Using them all at once forces a new one.
    const probes = range(CONNECTIONS).map(isReachable);
    if (!(await Promise.race([...probes, sleep(SLOW_ANSWER)]))) {
      waitForServer().then(() => silence > SILENCE && connect());
    }
    if (!unsubscribe) connect();
  }

  async function ask() {
    try {
      return await call("table", { id: session.id }, QUICK);
    } catch (error) {
      if (error.status === 404 && !signal.aborted) session.gone();
      if (error.status >= 500) await waitForServer();
      return null;
    }
  }

  async function recover() {
    disconnect();
    await sleep(Math.min(250 * 2 ** failures++, 5000));
    const table = wanted() && (await ask());
    if (unsubscribe || signal.aborted) return;
    // If streams keep failing, these polls keep the game going instead.
    if (table && failures > 2) session.receive(table);
    connect();
  }

  async function poll() {
    checked = Number.POSITIVE_INFINITY;
    const table = await ask();
    checked = performance.now();
    if (table && !signal.aborted) session.answered(table);
  }

  // This polls even while a stream is open, because a stream does not say which seats are this
  // browser's.
  function check() {
    if (unsubscribe && isServed(session.id) && performance.now() - heard > 1000 * silence)
      replaceSilentStream();
    const { online, pad, over, undo, rematch } = session.lastQueued;
    // Another device may still undo the last move of a finished game, or correct a pad.
    const mayChange = (online || pad || (over && undo !== null)) && !rematch;
    const state = document.hidden ? "hidden" : streams ? "streaming" : "over";
    if (mayChange && performance.now() - checked > 1000 * CHECK_EVERY[state]) poll();
  }

  function onVisibility() {
    connect();
    if (!document.hidden && !streams) poll();
  }

  const timer = setInterval(check, 500);
  document.addEventListener("visibilitychange", onVisibility, { signal });
  addEventListener("offline", recover, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("pagehide", disconnect, { signal });
  addEventListener("pageshow", (event) => event.persisted && connect(), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    disconnect();
  });
  connect();
  return {
    reconnect: connect,
    /** Open or close the stream, as the latest version calls for. */
    update: () => streams !== wanted() && connect(),
    get streams() {
      return streams;
    },
  };
}
