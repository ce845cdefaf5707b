// Recovering when the browser clears the database, or drops its connection, while the page is open.

import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { announce } from "../lib/notices.js";

const [load] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** A page that has just been reloaded does not reload itself, or it might never stop. */
let mayReload = load?.type !== "reload";
let isReloading = false;
let shown;

document.addEventListener("visibilitychange", () => {
  mayReload = true;
});

/** A notice that stays, with a button for each [label, action]. */
function offer(words, ...answers) {
  withdrawOffer();
  const buttons = answers.map(([label, onclick]) => h("button", { onclick }, label));
  shown = h(".notice.offer", h("p", words), h(".row", buttons));
  document.getElementById("notices").prepend(shown);
  announce(words);
}

export const withdrawOffer = () => shown?.remove();

export const unreachableWords = () =>
  msg("The browser has lost touch with your saved games. Reload the page to reach them again.");

/**
 * Reload the page to reconnect. WebKit may drop a worker's connection for good while a phone
 * sleeps, and an app on the home screen has no Reload button.
 */
export function reachAgain() {
  if (isReloading) return;
  if (!mayReload) return offer(unreachableWords(), [msg("Reload"), () => location.reload()]);
  isReloading = true;
  location.reload();
}

/** The person may have cleared the browser's data on purpose, so the choice is theirs. */
export function offerCopy(putBack, erase) {
  offer(
    msg("This browser’s data was cleared, and your games with it. This page still has a copy."),
    [msg("Put them back"), putBack],
    [msg("Erase the copy"), erase],
  );
}
