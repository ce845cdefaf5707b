// Keeping a list of games up to date for as long as it is on screen.

import { onDevice } from "./api.js";

/** Seconds between looks at a server. A hidden tab looks too, for the sake of its title. */
const LOOK_EVERY = { shown: 2, hidden: 10 };

/** Drawing anew loses the focus, so it goes back to the same control, or to the same link. */
function keepingFocus(draw) {
  const focused = /** @type {HTMLElement & { href?: string }} */ (document.activeElement);
  draw();
  const same = focused.isConnected
    ? focused
    : [...document.links].find((link) => link.href === focused.href);
  same?.focus({ preventScroll: true });
}

/**
 * Call `draw(answer)` whenever `load()` gives something other than what `shown()` gives.
 * @template Answer
 * @param {{ load: () => Promise<Answer>, shown: () => Answer, draw: (answer: Answer) => void }} list
 * @param {AbortSignal} signal
 */
export function keepFresh({ load, shown, draw }, signal) {
  let timer;
  let looks = 0;

  async function look() {
    clearTimeout(timer);
    const [number, before] = [++looks, shown()];
    // Nobody asked for this, so a refusal is no news. The next look may do better.
    const answer = await load().catch((error) => {
      if (error.status === undefined) throw error;
    });
    if (signal.aborted || number !== looks) return;
    const isNews = answer && JSON.stringify(answer) !== JSON.stringify(before);
    if (isNews && shown() === before) keepingFocus(() => draw(answer));
    lookLater();
  }

  function lookLater() {
    if (!onDevice)
      timer = setTimeout(look, 1000 * LOOK_EVERY[document.hidden ? "hidden" : "shown"]);
  }

  if (onDevice) {
    // In the app, every tab's worker tells of its changes here.
    const changes = Object.assign(new BroadcastChannel("rollwise"), { onmessage: look });
    signal.addEventListener("abort", () => changes.close());
  }
  document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
  addEventListener("online", look, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  lookLater();
}
