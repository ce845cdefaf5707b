// The server's JSON routes. A failure is an Error with the HTTP `status`, or 0 if unreachable,
// and the `field` that it is about, if the server names one.

import { waitForServer } from "./notices.js";

const GATEWAY_ERRORS = [502, 504];

export const failure = (status, message, field) =>
  Object.assign(new Error(message), { status, field });

async function request(method, path, { body, token, timeout } = {}) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  const signal = timeout && AbortSignal.timeout(timeout);
  const sent = fetch(`/api${path}`, { method, headers, signal, body: JSON.stringify(body) });
  const response = await sent.catch(() => null);
  if (response?.status === 204) return null;
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (!response || response.ok || GATEWAY_ERRORS.includes(response.status)) {
    waitForServer();
    throw failure(0, "Cannot reach the server. Try again in a moment.");
  }
  const message = answer?.detail ?? `The server answered ${response.status}.`;
  throw failure(response.status, message, answer?.field);
}

/** Wait out an outage, for a request that is safe to repeat. */
export async function retrying(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (error.status) throw error;
      await waitForServer();
    }
  }
}

export const get = (path, options) => retrying(() => request("GET", path, options));

export const post = (path, body = {}, options = {}) => request("POST", path, { body, ...options });

export const remove = (path) => request("DELETE", path);
