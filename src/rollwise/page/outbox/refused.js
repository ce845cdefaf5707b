// The dialog of entries that the server refused. It opens on every visit until they are dismissed.

import { h, openDialogs } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { openDialog } from "../ui/dialog.js";
import { changeEntry, dropEntry, refusedEntries } from "./entries.js";

export function showRefused() {
  const entries = refusedEntries();
  for (const open of openDialogs()) if (open.matches(".refused")) open.close();
  if (!entries.length) return;

  /** @param {import("./entries.js").Entry} entry */
  const line = ({ table, title, told, refusal }, at) => [
    table !== entries[at - 1]?.table && h("a.button.plain", { href: `/t/${table}` }, title),
    h("p", h("b", told), h("br"), refusal),
  ];

  function forAll(act) {
    dialog.close();
    for (const entry of entries) act(entry);
  }

  const retry = () => forAll((entry) => changeEntry(entry, { refusal: null }));
  const answers = [
    entries.some(({ clashes }) => !clashes) && h("button", { onclick: retry }, msg("Try again")),
    h("button.main", { onclick: () => forAll(dropEntry) }, msg("Leave the pad as it is")),
  ];
  const dialog = openDialog(
    msg("Not saved on the score pad"),
    entries.map(line),
    entries.some(({ clashes }) => clashes) &&
      h("p", msg("If yours is right, tap its cell and mend it.")),
    h(".row.even", answers),
  );
  dialog.classList.add("refused");
}
