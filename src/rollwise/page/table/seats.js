// Claiming this browser's seats: from a private link, or after the answer to a join was lost.

import { get, post } from "../lib/api.js";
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
 */
export function ownToken({ id }) {
  const token = recall(tokenKey(id)) ?? (freshEntropy() + freshEntropy()).slice(0, TOKEN_LENGTH);
  remember(tokenKey(id), token);
  return token;
}

async function claim(path, token, signal) {
  for (;;) {
    try {
      return await post(`${path}/claim`, {}, { token });
    } catch (error) {
      const passing = error.status === 0 || error.status === TOO_MANY || error.status >= 500;
      if (!passing || signal.aborted) throw error;
      await sleep(1000);
    }
  }
}

/** Load a table, and claim any seat that this browser was given in an answer that got lost. */
export async function withOwnSeats(id, signal) {
  const [path, token] = [`/tables/${id}`, recall(tokenKey(id))];
  let table = await get(path);
  if (token && !table.yours.length && (await get(path, { token })).yours.length) {
    table = await claim(path, token, signal);
  }
  if (table.yours.length) remember(tokenKey(id), null);
  return table;
}

async function withLinkedSeats(table, token, signal) {
  const path = `/tables/${table.id}`;
  const { yours: linked } = await get(path, { token });
  const added = linked.filter((seat) => !table.yours.includes(seat));
  if (!linked.length) toast(msg("That link no longer holds a seat at this table."));
  if (!added.length) return table;
  if (table.yours.length) {
    const names = (seats) => listed(seats.map((at) => table.seats[at].name));
    const text = msg("This link is for {linked}, and this browser already plays {own}.", {
      linked: names(added),
      own: names(table.yours),
    });
    if (!(await confirmed(msg("Play both?"), text, msg("Play both here"), msg("Keep only mine"))))
      return table;
  }
  await claim(path, token, signal);
  // Load it again, because the claim's answer lists only the link's seats.
  return get(path);
}

/**
 * Load a table, and claim the seats of a `#seat=` link, or of a game that began in the terminal.
 */
export async function loadTable(id, signal) {
  let table = await withOwnSeats(id, signal);
  const token = location.hash.match(/^#seat=([\w-]+)$/)?.[1];
  if (token) {
    table = await withLinkedSeats(table, token, signal);
    // The token leaves the address only now, so that a reload after a failure tries again.
    if (!signal.aborted) history.replaceState(null, "", location.pathname);
  }
  return table.claimable ? claim(`/tables/${id}`, null, signal) : table;
}
