// What the reviews of a game and of a score pad share: the top bar, and the choice of a player.

import { ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { bar } from "../ui/bar.js";
import { choiceField } from "../ui/fields.js";
import { seatMarker } from "../ui/icons.js";
import { seatName } from "../ui/seat-name.js";

/** @param {Page.Table} table @param {Api.ReviewView} review */
export const reviewBar = (table, review) =>
  bar({
    title: review.over ? msg("Review") : msg("Review so far"),
    subtitle: joined([table.title, ruleNotes(table)], " · "),
    back: [`/t/${table.id}`, table.pad ? msg("Back to the pad") : msg("Back to the table")],
  });

/** @param {Page.Table} table */
export function seatChoice({ seats, scene }, first, choose) {
  const names = [...seats.keys()]
    .filter((at) => !scene.no_score?.includes(at))
    .map((at) => [at, [seatMarker(at), seatName(seats, at)]]);
  const { node } = choiceField(msg("Player"), names, first, choose);
  node.hidden = names.length < 2;
  return node;
}
