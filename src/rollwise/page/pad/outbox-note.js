// The note that says how many entries are unsent, and whether they would survive a reload.

import { isServed } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { msg, plural } from "../lib/messages.js";
import { areStored, refusedEntries } from "../outbox/entries.js";
import { showRefused } from "../outbox/refused.js";

const whereTheyAre = (count) =>
  areStored()
    ? plural(
        "{count} entry waits, safe on this device.",
        "{count} entries wait, safe on this device.",
        count,
      )
    : plural(
        "{count} entry waits. This browser will not store it, so keep the page open.",
        "{count} entries wait. This browser will not store them, so keep the page open.",
        count,
      );

/** @param {Page.Pad} pad */
export function outboxNote({ session, entries }) {
  const waiting = h("p", { role: "status" });
  const refused = h("button.plain", { onclick: showRefused }, msg("Show what was not saved"));
  const node = h(".pad-note", waiting, refused);

  /** In the app, entries wait whenever Python is starting or busy. That alone is no trouble. */
  const isTrouble = () =>
    isServed(session.table.id) || !areStored() || entries.waiting.some((each) => each.hasFailed);

  function draw() {
    const text = entries.areHeldUp && isTrouble() ? whereTheyAre(entries.waiting.length) : "";
    if (text !== waiting.textContent) fill(waiting, text);
    set(waiting, { class: areStored() ? null : "problem" });
    refused.hidden = !refusedEntries().some(({ table }) => table === session.table.id);
  }

  return { node, draw };
}
