// Telling the person something: aloud, in passing, or for as long as the server is away.

import { h, set } from "./dom.js";
import { sleep } from "./motion.js";

/** Have a screen reader say this once. An open dialog silences the page, so it has its own. */
export function announce(text) {
  const region =
    [...document.querySelectorAll("dialog[open] [aria-live]")].at(-1) ?? byId("spoken");
  const line = h("p", text);
  region.append(line);
  setTimeout(() => line.remove(), 20_000);
}

const byId = (id) => document.getElementById(id);
const notices = byId("notices");
const noticesHome = notices.parentNode;

/** Keep the notices in sight. Nothing shows above an open dialog but what is inside it. */
export function raiseNotices() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? noticesHome;
  if (notices.parentNode !== top) top.append(notices);
}

let toastTimer;

export function toast(text) {
  const node = byId("toast");
  node.textContent = text;
  node.hidden = false;
  announce(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => set(node, { hidden: true }), 2500 + 40 * text.length);
}

/** An action whose failure is shown rather than thrown. An outage has a notice of its own. */
export const showingErrors =
  (action) =>
  async (...given) => {
    try {
      return await action(...given);
    } catch (error) {
      if (error.status === undefined) throw error;
      if (error.status) toast(error.message);
    }
  };

let outage = null;

/** Say that the server cannot be reached, and resolve once it can. */
export function waitForServer() {
  outage ??= (async () => {
    byId("outage").hidden = false;
    announce(byId("outage").textContent);
    for (let wait = 300; ; wait = Math.min(wait * 1.5, 3000)) {
      await sleep(wait);
      const health = fetch("/healthz", { signal: AbortSignal.timeout(5000) });
      if ((await health.catch(() => null))?.ok) break;
    }
    byId("outage").hidden = true;
    announce("Connected again.");
    outage = null;
  })();
  return outage;
}
