// Loading the statistics. The first answer leaves out games that still wait for a solve, so the
// page polls until they have been reviewed.

import { call, orNull } from "./api.js";
import { h } from "./dom.js";
import { plural } from "./messages.js";
import { sleep } from "./motion.js";

/** The shortest and longest wait between polls, in milliseconds. It grows while nothing changes. */
const [SOONEST, LATEST] = [300, 5000];

export const loadStats = () => call("stats", { wait: false });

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
    const stats = await orNull(loadStats());
    if (!stats || stats.pending === waiting || signal.aborted) continue;
    [waiting, pause] = [stats.pending, SOONEST];
    draw(stats);
  }
}

/** @param {Api.StatsView} stats */
export const pendingNote = ({ pending }) =>
  pending > 0 &&
  h(
    "p.working.pending",
    plural(
      "{count} game is still being reviewed. Loss, luck and the level leave it out for now.",
      "{count} games are still being reviewed. Loss, luck and the level leave them out for now.",
      pending,
    ),
  );
