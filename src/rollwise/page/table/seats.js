// Claiming this browser's seats: from a private link, or after the answer to a join was lost.

import { call } from "../lib/api.js";
import { listed, msg } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { toast } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { confirmed } from "../ui/dialog.js";
import { freshEntropy } from "./fairness.js";

const TOKEN_LENGTH = 43;
const TOO_MANY = 429;

const tokenKey = (id) => `token:${id}`;

/**
 * The token with which to ask for a seat. It is stored before it is sent, so that the seat can be
 * claimed even if the answer is lost.
 * @param {Page.Table} table
 */
export function ownToken({ id }) {
  const token = recall(tokenKey(id)) ?? (freshEntropy() + freshEntropy()).slice(0, TOKEN_LENGTH);
  remember(tokenKey(id), token);
  return token;
}

async function claim(id, token, signal) {
  for (;;) {
    try {
      return await call("claim", { id }, { token });
    } catch (error) {
      const passing = error.status === 0 || error.status === TOO_MANY || error.status >= 500;
      if (!passing || signal.aborted) throw error;
      await sleep(1000);
    }
  }
}

/** Load a table, and claim any seat that this browser was given in an answer that got lost. */
export async function withOwnSeats(id, signal) {
  const token = recall(tokenKey(id));
  let table = await call("table", { id });
  if (token && !table.yours.length && (await call("table", { id }, { token })).yours.length) {
    table = await claim(id, token, signal);
  }
  if (table.yours.length) remember(tokenKey(id), null);
  return table;
}

/** @param {Api.PlayerTableView} table */
async function withLinkedSeats(table, token, signal) {
  const { id } = table;
  const { yours: linked } = await call("table", { id }, { token });
  const added = linked.filter((seat) => !table.yours.includes(seat));
  if (!linked.length) toast(msg("That link no longer holds a seat at this table."));
  if (!added.length) return table;
  if (table.yours.length) {
    const names = (/** @type {number[]} */ seats) =>
      listed(seats.map((at) => table.seats[at].name));
    const text = msg("This link is for {linked}, and this browser already plays {own}.", {
      linked: names(added),
      own: names(table.yours),
    });
    if (!(await confirmed(msg("Play both?"), text, msg("Play both here"), msg("Keep only mine"))))
      return table;
  }
  await claim(id, token, signal);
  // Load it again, because the claim's answer lists only the link's seats.
  return call("table", { id });
}

/** Load a table, and claim the seats of a `#seat=` link or of a game from the terminal. */
export async function loadTable(id, signal) {
  let table = await withOwnSeats(id, signal);
  const token = location.hash.match(/^#seat=([\w-]+)$/)?.[1];
  if (token) {
    table = await withLinkedSeats(table, token, signal);
    // The token leaves the address only now, so that a reload after a failure tries again.
    if (!signal.aborted) history.replaceState(null, "", location.pathname);
  }
  return table.claimable ? claim(id, null, signal) : table;
}
