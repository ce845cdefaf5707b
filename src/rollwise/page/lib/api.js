// Everything that the page asks or hears goes through here, by the paths of docs/http.md without
// their /api. A failure is an Error with the HTTP `status`, or 0 if nothing answered, and the
// `field` that it is about, if the server names one.

import { h } from "./dom.js";
import * as transport from "./http.js";
import { inLanguage, msg } from "./messages.js";
import { sleep } from "./motion.js";
import { showOutage } from "./notices.js";
import { withdrawal } from "./visit.js";

export const failure = (status, message, field) =>
  Object.assign(new Error(message), { status, field });

/** Whether this is the static app, which has no server and so no friends by a link. */
export const { onDevice } = transport;

/** The `timeout`, in milliseconds, of a quick request. On a cut connection it would hang. */
export const NO_ANSWER = 10_000;

export const isReachable = () => transport.isUp();

let outage = null;

export const isOut = () => outage !== null;

/** Say that the server cannot be reached, and resolve once it can. */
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
  const message = body?.detail ?? msg("The server answered {status}.", { status });
  throw failure(status, message, body?.field);
}

/** A request that is withdrawn, by its `signal` or by leaving its screen, is never answered. */
async function request(method, path, { signal = withdrawal(path), ...options } = {}) {
  const answer = await transport.send(method, inLanguage(path), { ...options, signal });
  return signal?.aborted ? new Promise(() => {}) : bodyOf(answer);
}

/** Wait out an outage, for a request that is safe to repeat. */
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

export const get = (path, options) => retrying(() => request("GET", path, options));

export const post = (path, body = {}, options = {}) => request("POST", path, { body, ...options });

export const remove = (path) => request("DELETE", path);

/**
 * Hear a stream's events: `listeners` has a function for each kind, and for "open" and "error".
 * Returns a function that stops it.
 */
export const subscribe = (path, listeners) => transport.listen(inLanguage(path), listeners);

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  // Safari reads the file only after the person has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Save an answer as a file, under the name that it comes with or else `otherName`. Resolves to how
 * many damaged games it lacks.
 */
export async function download(path, otherName) {
  const { blob, name = otherName, leftOut } = bodyOf(await transport.getFile(inLanguage(path)));
  saveFile(blob, name);
  return leftOut;
}
