// The server's JSON routes. A failure is an Error with the HTTP `status`, or 0 if unreachable.

import { serverBack } from "./notices.js";

const GATEWAY_ERRORS = [502, 504];

export const failure = (status, message) => Object.assign(new Error(message), { status });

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
    serverBack();
    throw failure(0, "Cannot reach the server. Try again in a moment.");
  }
  throw failure(response.status, answer?.detail ?? `The server answered ${response.status}.`);
}

/** Reading is safe to repeat, so it waits out an outage. */
export async function get(path) {
  for (;;) {
    try {
      return await request("GET", path);
    } catch (error) {
      if (error.status) throw error;
      await serverBack();
    }
  }
}

export const post = (path, body = {}, options = {}) => request("POST", path, { body, ...options });

export const remove = (path) => request("DELETE", path);
