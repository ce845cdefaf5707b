// Every request of the page goes through here, by the name of its operation in rollwise/api. A
// request that fails throws a `Page.Failure`.

import { h } from "./dom.js";
import { send as sendTo } from "./http.js";
import { inLanguage, msg } from "./messages.js";
import { sleep } from "./motion.js";
import { showOutage } from "./notices.js";
import { OPERATIONS } from "./operations.js";
import * as transport from "./transport.js";
import { visitSignal } from "./visit.js";

/** @type {(status: number, message: string, field?: string) => Page.Failure} */
export const failure = (status, message, field) =>
  Object.assign(new Error(message), { status, field });

/**
 * Whether this is the app, which keeps its games on the device; whether a server serves the page,
 * so that there are friends by a link; and whether that server has the table with some id.
 */
export const { onDevice, hasServer, isServed } = transport;

/** Whether the browser seems to run on the machine of the page's server. */
export const isOwnMachine =
  hasServer && /^(localhost|127\.0\.0\.1|\[::1])$/.test(location.hostname);

/** The options of a quick request. Without a timeout, a dropped connection would hang. */
export const QUICK = { timeout: 10_000 };

/** The status of a request that was made for an earlier version of a table. */
export const STALE = 409;

export const isReachable = () => transport.isUp();

let outage = null;

export const isOut = () => outage !== null;

/** Show the outage banner, and resolve once the server can be reached again. */
export function waitForServer() {
  outage ??= (async () => {
    showOutage(true);
    dispatchEvent(new Event("outage"));
    for (let wait = 300; ; wait = Math.min(wait * 1.5, 3000)) {
      await sleep(wait);
      if (await isReachable()) break;
    }
    showOutage(false);
    outage = null;
  })();
  return outage;
}

function bodyOf(answer) {
  if (!answer) {
    waitForServer();
    throw failure(0, msg("Cannot reach the server. Try again in a moment."));
  }
  const { status, body } = answer;
  if (status < 300) return body;
  const { detail, field } = /** @type {Api.Refusal} */ (body ?? {});
  throw failure(status, detail ?? msg("The server answered {status}.", { status }), field);
}

/** Sorts a request's values into the path, the query and the body, as its operation has them. */
function routed(name, request) {
  const { method, path, query = [], upload } = OPERATIONS[name];
  const address = path.replace(/{(\w+)}/g, (_, key) => encodeURIComponent(request[key]));
  const others = Object.entries(request).filter(([key]) => !path.includes(`{${key}}`));
  const asked = others.filter(([key, value]) => query.includes(key) && (value ?? null) !== null);
  const json = Object.fromEntries(others.filter(([key]) => !query.includes(key)));
  return {
    method,
    path: inLanguage(asked.length ? `${address}?${new URLSearchParams(asked)}` : address),
    body: method !== "POST" ? undefined : upload ? request[upload] : json,
  };
}

/**
 * Ask for an operation. One that only reads waits out an outage. One that is withdrawn, by its
 * `signal` or by leaving its screen, is never answered.
 * @template {keyof Api.Operations} Name
 * @param {Name} name
 * @param {Api.Operations[Name]["request"]} [request]
 * @param {{ signal?: AbortSignal, timeout?: number, token?: string }} [options]
 * @returns {Promise<Api.Operations[Name]["result"]>}
 */
export function call(name, request, options = {}) {
  const { method, path, body } = routed(name, request ?? {});
  const { signal = "cancellable" in OPERATIONS[name] ? visitSignal() : undefined } = options;

  async function ask() {
    const answer = await transport.send(method, path, { ...options, body, signal });
    if (method !== "GET" && !path.startsWith("/club")) historyChanged();
    return signal?.aborted ? new Promise(() => {}) : bodyOf(answer);
  }

  return method === "GET" ? retrying(ask) : ask();
}

/** Tell the club's sync that there may be something to send. */
const historyChanged = () => dispatchEvent(new Event("history-changed"));

const UNREACHABLE = 503;

/**
 * Ask a club's server for an operation. It never waits out an outage, since play needs no club.
 * @template {keyof Api.Operations} Name
 * @param {string} server
 * @param {Name} name
 * @param {Api.Operations[Name]["request"]} request
 * @param {{ signal?: AbortSignal, timeout?: number, token?: string }} options
 * @returns {Promise<Api.Operations[Name]["result"]>}
 */
export async function callAt(server, name, request, options) {
  const { method, path, body } = routed(name, request);
  const answer = await sendTo(method, path, { ...options, body }, server);
  if (options.signal?.aborted) return new Promise(() => {});
  if (!answer) throw failure(UNREACHABLE, msg("Cannot reach the club’s server."));
  return bodyOf(answer);
}

/**
 * Wait out an outage, for a request that is safe to repeat.
 * @template T
 * @param {() => Promise<T>} ask
 */
export async function retrying(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (error.status !== 0) throw error;
      await waitForServer();
    }
  }
}

/**
 * For an answer that the page can do without: null if the request fails. Unlike
 * `.catch(() => null)`, this keeps the answer's type.
 * @type {<Answer>(request: Promise<Answer>) => Promise<Answer | null>}
 */
export const orNull = (request) => request.catch(() => null);

/**
 * Follow a table. Returns a function that stops.
 * @param {Api.Operations["events"]["request"]} request
 * @param {{
 *   message(table: Api.Operations["events"]["result"]): void,
 *   presence(presence: Api.Presence): void,
 *   pulse(): void, gone(): void, open(): void, error(): void,
 * }} listeners
 */
export const subscribe = (request, listeners) =>
  transport.listen(routed("events", request).path, {
    ...listeners,
    message(table) {
      historyChanged(); // A bot's move comes only this way.
      listeners.message(table);
    },
  });

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  // Safari reads the file only after the person has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An operation's answer as { blob, name, leftOut }, which counts the damaged games it lacks. */
export const fetchFile = async (operation, request = {}) =>
  bodyOf(await transport.getFile(routed(operation, request).path));

/**
 * Save an operation's answer as a file. Resolves to how many damaged games it lacks.
 * @template {keyof Api.Operations} Name
 * @param {Name} operation
 * @param {Api.Operations[Name]["request"]} [request]
 * @returns {Promise<number>}
 */
export async function download(operation, request) {
  const { blob, name, leftOut } = await fetchFile(operation, request);
  saveFile(blob, name);
  return leftOut;
}
