// What has happened to a person's own seat, in the few words that a list or a tab's title has.

import { msg } from "../lib/messages.js";

/** `away` says, for each seat, whether a bot stands in. Empty if there is nothing to tell. */
export function seatNews({ yours, away, guests, over }) {
  if (guests.some((guest) => guest.new)) return msg("Another device was let in to your seat");
  if (!yours.some((seat) => away[seat])) return "";
  return over ? msg("A bot finished this game for you") : msg("A bot is playing your seat");
}

/** What a game that goes on wants of this person, if anything. */
export const callOf = (table) =>
  table.online && !table.over && (seatNews(table) || (table.your_turn && msg("Your turn")));

/** A tab's title, marked if there is a call. */
export const titleWith = (call, title) => (call ? `● ${call}${title ? ` · ${title}` : ""}` : title);
