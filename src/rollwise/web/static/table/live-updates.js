// A table's live events. Each stream starts after the last version heard, so none is missed.

import { get } from "../lib/api.js";
import { sleep } from "../lib/motion.js";
import { waitForServer } from "../lib/notices.js";

/** Seconds between looks at an online table, by whether it streams, is finished or is hidden. */
const CHECK_EVERY = { streaming: 30, over: 3, hidden: 10 };

/** Keep a session told until the signal aborts. */
export function follow(session, signal) {
  let stream = null;
  let failures = 0;
  let checked = performance.now();

  // A browser allows six connections to a host, so only a game in view and in play holds one.
  const wanted = () => !signal.aborted && !document.hidden && !session.latest.over;
  let streams = wanted();

  function connect() {
    stream?.close();
    stream = null;
    streams = wanted();
    if (!streams) return;
    stream = new EventSource(`/api${session.path}/events?after=${session.latest.version}`);
    const on = (kind, act) => stream.addEventListener(kind, act);
    on("open", () => {
      failures = 0;
    });
    on("message", ({ data }) => session.receive(JSON.parse(data)));
    on("presence", ({ data }) => session.presence(JSON.parse(data)));
    on("gone", () => session.gone());
    on("error", recover);
  }

  async function ask() {
    try {
      return await get(session.path);
    } catch (error) {
      if (error.status === 404 && !signal.aborted) session.gone();
      if (error.status >= 500) await waitForServer();
      return null;
    }
  }

  async function recover() {
    stream?.close();
    stream = null;
    await sleep(Math.min(250 * 2 ** failures++, 5000));
    const table = wanted() && (await ask());
    if (stream || signal.aborted) return;
    // If streams keep being refused, these answers carry the game instead.
    if (table && failures > 2) session.receive(table);
    connect();
  }

  async function look() {
    checked = Number.POSITIVE_INFINITY;
    const table = await ask();
    checked = performance.now();
    if (table && !signal.aborted) session.answered(table);
  }

  // Even with a stream: a connection that died in its sleep raises no error.
  function check() {
    const { online, rematch } = session.latest;
    const state = document.hidden ? "hidden" : streams ? "streaming" : "over";
    if (online && !rematch && performance.now() - checked > 1000 * CHECK_EVERY[state]) look();
  }

  function onVisibility() {
    connect();
    if (!document.hidden && !streams) look();
  }

  const timer = setInterval(check, 500);
  document.addEventListener("visibilitychange", onVisibility, { signal });
  addEventListener("offline", recover, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("pagehide", () => stream?.close(), { signal });
  addEventListener("pageshow", (event) => event.persisted && connect(), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    stream?.close();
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
