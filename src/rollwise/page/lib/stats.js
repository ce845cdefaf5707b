// Loading the statistics. The first answer has every game's results. Each later one reviews a few
// more games, the newest first, so the page asks until none is pending.

import { call, orNull } from "./api.js";
import { h } from "./dom.js";
import { sleep } from "./motion.js";

/** The shortest and longest wait between polls, in milliseconds. It grows while nothing changes. */
const [SOONEST, LATEST] = [100, 5000];
/** Tonight's games are usually reviewed within so many milliseconds, and then nothing jumps. */
const A_MOMENT = 400;

const reviewMore = () => orNull(call("stats", { wait: false }));

export async function loadStats() {
  const results = await call("stats", { review: false });
  return (results.pending && (await Promise.race([reviewMore(), sleep(A_MOMENT)]))) || results;
}

/**
 * Call `draw(stats)` whenever more games have been reviewed, until all have or the screen is left.
 * @param {Api.StatsView} stats
 * @param {AbortSignal} signal
 * @param {(stats: Api.StatsView) => void} draw
 */
export async function followStats({ pending }, signal, draw) {
  let waiting = pending;
  for (let pause = SOONEST; waiting; pause = Math.min(1.5 * pause, LATEST)) {
    await sleep(pause);
    if (signal.aborted) return;
    const stats = await reviewMore();
    if (!stats || stats.pending === waiting || signal.aborted) continue;
    [waiting, pause] = [stats.pending, SOONEST];
    // Drawing would close a fold that somebody is reading.
    if (!waiting || !document.querySelector("main details[open]")) draw(stats);
  }
}

/** @param {Api.StatsView} stats */
export const pendingNote = ({ pending_sentence: sentence }) =>
  sentence && h("p.working.pending", sentence);
