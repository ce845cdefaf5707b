// The app's status, which any screen may show: storage, solves, and readiness for offline use.

import { fill, h, useStyle } from "../lib/dom.js";
import { msg, number } from "../lib/messages.js";
import { toast } from "../lib/notices.js";

useStyle(import.meta.url);

export const status = {
  /** Whether the engine is running. */
  started: false,
  /** "saving", "ready", "failed" or "impossible"; null until it is known. */
  offline: null,
  /** Whether a newer build has arrived. */
  outdated: false,
  /** The browser's `beforeinstallprompt` event, while it can be used. */
  installPrompt: null,
  /** Whether the browser gives no storage at all. */
  refused: false,
  /** The fraction done of a solve that is running, or null. */
  solving: null,
};

const solving = h("p.solving", { hidden: true });
document.getElementById("notices").append(solving);

export const refusedWords = () =>
  msg("This browser lets nothing be saved. Games last only until you close or reload this page.");

function showSolve(done) {
  solving.hidden = done === null;
  if (done === null) return;
  const share = number(done, { style: "percent" });
  fill(solving, msg("Working out these rules for hints and bots: {share}", { share }));
  solving.style.setProperty("--done", done);
}

/** @param {Partial<typeof status> & { stuck?: string }} news */
export function report({ stuck, ...news }) {
  const wasSaving = status.offline === "saving";
  Object.assign(status, news);
  if (stuck) toast(stuck);
  if (news.refused) toast(refusedWords());
  if (wasSaving && news.offline === "ready") toast(msg("Ready to play with no network."));
  if ("solving" in news) showSolve(news.solving);
  else dispatchEvent(new Event("app-status"));
}

/** Ask the browser not to clear the games when space runs short. */
export function askToKeep() {
  if (status.refused) toast(refusedWords());
  else navigator.storage?.persist?.().catch(() => {});
}
