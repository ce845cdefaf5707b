// The final scores, the winner first.

import { h, range } from "../lib/dom.js";
import { icon, seatMarker } from "../ui/icons.js";
import { tappableName } from "./names.js";

/**
 * The seats in order of finishing, without those that have no score, such as a pad's removed
 * columns. Somebody who left a pad early may have more points than its winner.
 * @param {Page.Table} table
 */
export function ranked({ seats, scores, winners, scene }) {
  const won = (seat) => Number(winners.includes(seat));
  return range(seats.length)
    .filter((seat) => !scene.no_score?.includes(seat))
    .sort((a, b) => won(b) - won(a) || scores[b] - scores[a]);
}

/** @param {Page.Session} session */
export function finalScores(session) {
  const { table } = session;
  const row = (/** @type {number} */ seat) => {
    const won = table.winners.includes(seat);
    return h(
      won ? "li.won" : "li",
      { "data-seat": seat },
      won ? icon("cup") : seatMarker(seat),
      h(".who-scored", tappableName(session, seat), h("small")),
      h("b", table.scores[seat]),
    );
  };
  return h("ol.standings", ranked(table).map(row));
}
