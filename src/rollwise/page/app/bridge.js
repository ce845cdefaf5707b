// How api.js reaches the engine in the app.

import { msg } from "../lib/messages.js";
import { withoutEngine } from "./early.js";
import { keepAgain, keepForOffline } from "./offline.js";
import { offerCopy, reachAgain, unreachableWords, withdrawOffer } from "./recovery.js";
import { askToKeep, report, status } from "./status.js";

export const onDevice = true;
export const hasServer = false;
export const isServed = () => false;

const PROBLEMS = {
  full: () => [507, msg("That was not done: this device has no room to save it. Free some space.")],
  unsaved: () => [507, msg("That was not done: the browser would not save it. Try again.")],
  refused: () => [507, msg("That was not kept: this browser lets nothing be saved.")],
  unreachable: () => [503, unreachableWords()],
  unsolved: () => [500, msg("This device could not work out the values for these rules.")],
  fault: () => [500, msg("Something went wrong in Rollwise. Your games are safe.")],
  unsupported: () => [
    501,
    msg("This app cannot start here. It needs Safari 16.4, Chrome 112, Firefox 121 or newer."),
  ],
};

/** Each tab's worker broadcasts the ids of the tables that it has changed. */
const changes = new BroadcastChannel("rollwise");
const waiting = new Map();
let asked = 0;
let worker;

/** Turn a worker's `problem` into an answer like the server's. */
function worded(answer) {
  if (!answer?.problem) return answer;
  const [code, detail] = PROBLEMS[answer.problem]();
  return { status: code, body: /** @satisfies {Api.Refusal} */ ({ detail }) };
}

/** End the worker, and give all waiting requests this answer. The next request starts a new one. */
function stop(answer) {
  worker?.terminate();
  worker = null;
  for (const done of waiting.values()) done(worded(answer));
  waiting.clear();
  report({ solving: null, started: false });
}

const tell = (order, details) => worker?.postMessage({ order, ...details });

// Safari freezes a page that it keeps for Back, and the worker's transaction would block the next.
// With no storage there is no transaction, and the worker has the only copy of the games.
addEventListener("pagehide", ({ persisted }) => persisted && !status.refused && stop(null));
addEventListener("visit", () => tell("visit"));
// Check the database when the phone wakes, so that any loss is found before the first tap.
document.addEventListener("visibilitychange", () => document.hidden || tell("catchUp"));

function showCleared(hasCopy) {
  if (hasCopy) {
    offerCopy(
      () => tell("putBack"),
      () => tell("eraseCopy"),
    );
    keepAgain();
  } else withdrawOffer();
  dispatchEvent(new Event("games-replaced"));
}

function onWorkerMessage({ data: { id, answer, stopped, unreachable, status: news, stuck } }) {
  if (stopped) return stop(answer);
  if (unreachable) return reachAgain();
  if (stuck) return report({ stuck: worded(stuck).body.detail });
  if (news?.started) keepForOffline();
  if (news?.cleared !== undefined) return showCleared(news.cleared);
  if (news) return report(news);
  waiting.get(id)(worded(answer));
  waiting.delete(id);
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return Object.assign(started, { onmessage: onWorkerMessage, onerror: () => stop(null) });
}

const bytesOf = ({ base64 }) => Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));

/** Resolves to { status, body }, or to null if a file that it needs could not be fetched. */
export async function send(method, path, options) {
  const answer = await ask(method, path, options);
  return answer?.file
    ? { status: answer.status, body: JSON.parse(new TextDecoder().decode(bytesOf(answer.file))) }
    : answer;
}

/** As `send`, but an answer that is a file stays one. */
async function ask(method, path, { body = undefined, signal = undefined } = {}) {
  const sent = body instanceof Blob ? await body.arrayBuffer() : JSON.stringify(body);
  if (method === "POST" && /^\/tables(\?|$)/.test(path)) askToKeep();
  if (!status.started) {
    worker ??= start();
    const early = await withoutEngine(method, path, sent).catch(() => null);
    if (early) return early;
  }
  worker ??= start();
  const id = ++asked;
  const withdraw = () => tell("withdraw", { id });
  tell("request", { id, method, path, body: sent });
  signal?.addEventListener("abort", withdraw);
  const answer = await new Promise((done) => waiting.set(id, done));
  signal?.removeEventListener("abort", withdraw);
  return answer;
}

export async function getFile(path) {
  const answer = await ask("GET", path);
  if (!answer?.file) return answer;
  const { name, type, left_out: leftOut } = answer.file;
  return {
    status: answer.status,
    body: { name, leftOut, blob: new Blob([bytesOf(answer.file)], { type }) },
  };
}

/** Stands in for a table's event stream: after each change, it asks for the versions since. */
export function listen(address, listeners) {
  const [, id, first, rest] = address.match(/^\/tables\/(\w+)\/events\?after=(\d+)(.*)/);
  let after = Number(first);
  let isOpen = true;

  async function catchUp() {
    const answer = await send("GET", `/tables/${id}/events?after=${after}${rest}`);
    if (!isOpen) return;
    if (answer?.status === 404) return listeners.gone();
    if (answer?.status !== 200) return listeners.error();
    listeners.open();
    /** @type {Api.TableView[]} */
    const tables = answer.body;
    for (const table of tables.filter(({ version }) => version > after)) {
      after = table.version;
      listeners.message(table);
    }
  }

  const onChange = ({ data: ids }) => ids.includes(id) && catchUp();
  changes.addEventListener("message", onChange);
  catchUp();
  return () => {
    isOpen = false;
    changes.removeEventListener("message", onChange);
  };
}

/** Whether the app's files can be fetched. Only a first visit needs the host for them. */
export async function isUp() {
  const address = new URL("contents.json", import.meta.url);
  const response = await fetch(address, { cache: "no-store" }).catch(() => null);
  // The host has a newer build, and no longer this one. With no storage, a reload ends every game.
  if (response?.status === 404 && !status.refused) location.reload();
  return Boolean(response?.ok);
}
