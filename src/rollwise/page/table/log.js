// The log of turns, newest first: beside the table where there is room, otherwise in a dialog.

import { call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { openDialog } from "../ui/dialog.js";
import { seatMarker } from "../ui/icons.js";

const SHOWN = 500;

/** @param {Api.EventView} event */
const line = ({ seat, text }) => text && h("li", seatMarker(seat), h("span", text));

/** @param {Page.Session} session */
export function turnLog(session) {
  const emptyList = () => h("ol.log", { "data-empty": msg("Nothing has been thrown yet.") });
  const lists = [emptyList(), emptyList()];
  /** @type {Api.LogEntry[]} */
  let entries = [];

  const load = showingErrors(async () => {
    const upTo = session.table.version;
    const earlier = (await call("log", { id: session.id })).filter(
      ({ version }) => version <= upTo,
    );
    entries = [...earlier, ...entries.filter(({ version }) => version > upTo)];
    for (const list of lists) fill(list, entries.slice(-SHOWN).reverse().map(line));
  });

  if (session.table.version) load();
  return {
    node: h(
      "section.side.paper",
      { "aria-label": msg("Log of turns"), tabindex: 0 },
      h("h2.eyebrow", msg("Log of turns")),
      lists[0],
    ),
    open: () => openDialog(msg("Log of turns"), lists[1]),
    /** @type {(table: Page.Table, previous: Page.Table) => unknown} */
    add(table, previous) {
      if (table.version > previous.version + 1) return load();
      entries.push({ ...table.event, version: table.version });
      for (const list of lists) list.prepend(line(table.event));
    },
  };
}
