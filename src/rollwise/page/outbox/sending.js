// Sending the outbox, from whichever screen is open: each pad's entries in order, and each once.
//
// Before an entry is sent, the pad's version is stored with it as `triedOn`. The server accepts it
// only as the next event after that version. So the log shows whether it arrived, even if the
// answer was lost or the tab was closed.

import { call, QUICK, STALE, waitForServer } from "../lib/api.js";
import { msg } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { toast } from "../lib/notices.js";
import {
  allEntries,
  areStored,
  changeEntry,
  dropEntry,
  fits,
  isEntry,
  isWritten,
  onOutbox,
  refusedEntries,
  reread,
  unsentEntries,
} from "./entries.js";
import { showRefused } from "./refused.js";

/** @import { Entry } from "./entries.js" */

const TOO_MANY = 429;
const PAUSE_WHEN_BUSY = 2000;

/**
 * Pass a newer version of a pad to its screen, if that is open.
 * @param {Api.PlayerTableView} table
 */
function notifyPad(table) {
  dispatchEvent(new CustomEvent("pad", { detail: table }));
  return table;
}

/**
 * The events since an entry was last tried.
 * @param {Entry} entry
 * @param {Page.Table} table
 */
async function eventsSince({ triedOn }, { id, version }) {
  if (triedOn === undefined || triedOn >= version) return [];
  return (await call("log", { id }, QUICK)).slice(triedOn, version);
}

/**
 * Undo an entry that was withdrawn after it reached the server. `later` has the events after it.
 * @param {Entry} entry
 * @param {Page.Table} table
 * @param {Api.LogEntry[]} later
 */
async function takeBack(entry, { id, version }, later) {
  if (!later.length) notifyPad(await call("undo", { id, version }, QUICK));
  else if (later[0].kind !== "undo") {
    const refusal = msg("You took this back, but it was saved already and others have followed.");
    return changeEntry(entry, { refusal });
  }
  dropEntry(entry);
}

/** @param {Entry} first */
async function send(first) {
  // Load the pad for every entry, since another tab may have sent the previous one.
  const table = notifyPad(await call("table", { id: first.table }, QUICK));
  const { id, version } = table;
  const scene = /** @type {Page.PadScene} */ (table.scene);
  const [next, ...later] = await eventsSince(first, table);
  const entry = reread(first);
  if (!entry || entry.refusal || entry.triedOn !== first.triedOn) return;
  const hasArrived = isEntry(next, entry);
  if (hasArrived && entry.withdrawn) return takeBack(entry, table, later);
  if (hasArrived || entry.withdrawn) return dropEntry(entry);
  if (!fits(entry, scene)) {
    if (isWritten(entry, scene)) return dropEntry(entry);
    const refusal = msg("Something else was entered there meanwhile, and that stands.");
    return changeEntry(entry, { refusal, clashes: true });
  }
  changeEntry(entry, { triedOn: version });
  notifyPad(await call("move", { id, version, seat: entry.seat, move: entry.move }, QUICK));
  if (!reread(entry)?.withdrawn) dropEntry(entry);
}

async function sendAll(id) {
  let lastMessage;
  while (unsentEntries(id).length) {
    const [entry] = unsentEntries(id);
    try {
      await send(entry);
    } catch (error) {
      const { status, message } = error;
      if (status === 0) await waitForServer();
      else if (status === TOO_MANY || status >= 500) {
        if (message !== lastMessage) toast(message);
        lastMessage = message;
        changeEntry(entry, { hasFailed: true });
        await sleep(PAUSE_WHEN_BUSY);
      } else if (status !== STALE) changeEntry(entry, { refusal: message });
    }
  }
}

/** The pads whose entries this tab is sending. */
const sending = new Set();

async function sendPad(id) {
  if (sending.has(id) || !unsentEntries(id).length) return;
  sending.add(id);
  const refusedBefore = refusedEntries().length;
  await sendAll(id).finally(() => sending.delete(id));
  if (refusedEntries().length > refusedBefore) showRefused();
}

function sendEveryPad() {
  for (const id of new Set(allEntries().map(({ table }) => table))) sendPad(id);
}

export function keepSending() {
  // A hidden tab finishes what it is sending, but leaves new entries to the visible tab.
  const sendIfSeen = () => document.hidden || sendEveryPad();
  onOutbox(sendIfSeen);
  document.addEventListener("visibilitychange", sendIfSeen);
  addEventListener("beforeunload", (event) => areStored() || event.preventDefault());
  sendEveryPad();
  showRefused();
}
