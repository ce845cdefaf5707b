// Giving a friend's seat to a bot, after a confirmation, and opening that seat again.

import { joined, msg } from "../lib/messages.js";
import { showingErrors, toast } from "../lib/notices.js";
import { confirmed } from "../ui/dialog.js";

/** @type {(session: Page.Session, seat: number) => Promise<void>} */
export const seatABot = showingErrors(async (session, seat) => {
  const isLast = session.table.seats.filter(({ open }) => open).length === 1;
  const then = joined([
    isLast && msg("The game starts at once."),
    msg(
      "A friend who comes later can only watch, unless you open the seat before the first throw.",
    ),
  ]);
  const question = msg("Give this seat to a bot?");
  if (!(await confirmed(question, then, msg("Seat a bot"), msg("Keep waiting")))) return;
  if (session.newest.seats[seat].open) await session.request("hand_to_bot", { seat });
  else toast(msg("That seat has just been taken."));
});

/** @type {(session: Page.Session, seat: number) => Promise<void>} */
export const reopen = showingErrors((session, seat) => session.request("reopen_seat", { seat }));

/**
 * Ask whether a bot should play for the seat to move. False if that player moves meanwhile.
 * @param {Page.Session} session
 */
export async function agreesToStandIn(session) {
  const { to_move: seat, seats, steps } = session.table;
  const { name } = seats[seat];
  const then = joined([
    session.connected.includes(seat) && msg("{name} is warned first.", { name }),
    msg("The bot’s moves stand. {name} is told, and can take the seat back.", { name }),
  ]);
  const question = msg("Let a bot play for {name}?", { name });
  if (!(await confirmed(question, then, msg("Let a bot play"), msg("Keep waiting")))) return false;
  const hasMoved = session.newest.steps !== steps;
  if (hasMoved) toast(msg("The game has gone on meanwhile."));
  return !hasMoved;
}
