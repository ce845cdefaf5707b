// Sending the outbox, from whichever screen is open: each pad's entries in order, and each once.
//
// An entry is sent on one version of its pad, which is noted first. It can only become the next
// event of the log, so the log tells whether it arrived, whatever became of the answer or the tab.

import { get, post, waitForServer } from "../lib/api.js";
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

const PATIENCE = { timeout: 10_000 };
const STALE = 409;
const TOO_MANY = 429;
const PAUSE_WHEN_BUSY = 2000;

/** Let an open pad hear of its table. */
function passOn(table) {
  dispatchEvent(new CustomEvent("pad", { detail: table }));
  return table;
}

const change = async ({ id, version }, route, body) =>
  passOn(await post(`/tables/${id}/${route}`, { version, ...body }, PATIENCE));

/** The events since an entry was last tried. */
async function eventsSince({ triedOn }, { id, version }) {
  if (triedOn === undefined || triedOn >= version) return [];
  return (await get(`/tables/${id}/log`, PATIENCE)).slice(triedOn, version);
}

/** An entry was taken back here, but had reached the server. `later` has the events after it. */
async function takeBack(entry, table, later) {
  if (!later.length) await change(table, "undo");
  else if (later[0].kind !== "undo") {
    const refusal = msg("You took this back, but it was saved already and others have followed.");
    return changeEntry(entry, { refusal });
  }
  dropEntry(entry);
}

async function send(first) {
  // Asked for each entry, so that it surely holds the entries before, whichever tab sent them.
  const table = passOn(await get(`/tables/${first.table}`, PATIENCE));
  const [next, ...later] = await eventsSince(first, table);
  const entry = reread(first);
  if (!entry || entry.refusal || entry.triedOn !== first.triedOn) return;
  const hasArrived = isEntry(next, entry);
  if (hasArrived && entry.withdrawn) return takeBack(entry, table, later);
  if (hasArrived || entry.withdrawn) return dropEntry(entry);
  if (!fits(entry, table.scene)) {
    if (isWritten(entry, table.scene)) return dropEntry(entry);
    const refusal = msg("Something else was entered there meanwhile, and that stands.");
    return changeEntry(entry, { refusal, clashes: true });
  }
  changeEntry(entry, { triedOn: table.version });
  await change(table, "moves", { seat: entry.seat, move: entry.move });
  if (!reread(entry)?.withdrawn) dropEntry(entry);
}

async function sendAll(id) {
  let said;
  while (unsentEntries(id).length) {
    const [entry] = unsentEntries(id);
    try {
      await send(entry);
    } catch (error) {
      const { status, message } = error;
      if (status === 0) await waitForServer();
      else if (status === TOO_MANY || status >= 500) {
        if (message !== said) toast(message);
        said = message;
        await sleep(PAUSE_WHEN_BUSY);
      } else if (status !== STALE) changeEntry(entry, { refusal: message });
    }
  }
}

/** The pads whose entries this tab is sending. */
const underWay = new Set();

async function sendPad(id) {
  if (underWay.has(id) || !unsentEntries(id).length) return;
  underWay.add(id);
  const refusedBefore = refusedEntries().length;
  await sendAll(id).finally(() => underWay.delete(id));
  if (refusedEntries().length > refusedBefore) showRefused();
}

function sendEveryPad() {
  for (const id of new Set(allEntries().map(({ table }) => table))) sendPad(id);
}

export function keepSending() {
  // A tab that is out of sight finishes what it began, and leaves the rest to the one in use.
  const sendIfSeen = () => document.hidden || sendEveryPad();
  onOutbox(sendIfSeen);
  document.addEventListener("visibilitychange", sendIfSeen);
  addEventListener("beforeunload", (event) => areStored() || event.preventDefault());
  sendEveryPad();
  showRefused();
}
