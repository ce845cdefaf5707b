// A table's live events. Each stream starts after the last version heard, so none is missed.

import { get } from "../lib/api.js";
import { sleep } from "../lib/motion.js";
import { serverBack } from "../lib/notices.js";

const CHECK_EVERY = 30_000;

/** Keep a session told until the signal aborts. Returns a function that reconnects now. */
export function follow(session, signal) {
  let stream = null;
  let failures = 0;

  // A browser allows six connections to a host, so only an online table listens while hidden.
  const wanted = () => !signal.aborted && (session.table.online || !document.hidden);

  function connect() {
    stream?.close();
    stream = null;
    if (!wanted()) return;
    stream = new EventSource(`/api${session.path}/events?after=${session.latest.version}`);
    const on = (kind, act) => stream.addEventListener(kind, act);
    on("open", () => {
      failures = 0;
    });
    on("message", ({ data }) => session.receive(JSON.parse(data)));
    on("presence", ({ data }) => session.presence(JSON.parse(data).connected));
    on("gone", () => session.gone());
    on("error", recover);
  }

  async function ask() {
    try {
      return await get(session.path);
    } catch (error) {
      if (error.status === 404 && !signal.aborted) session.gone();
      if (error.status >= 500) await serverBack();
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

  // A connection that died in its sleep raises no error, so look for news now and then.
  async function check() {
    const table = stream && session.table.online && (await ask());
    if (table) session.answered(table);
  }

  const timer = setInterval(check, CHECK_EVERY);
  const onVisibility = () => (document.hidden && wanted() ? null : connect());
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
  return connect;
}
