// The dialog that opens when a pad's cell is tapped, with the values that the cell can hold.

import { h, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { heldIn } from "../outbox/entries.js";
import { openDialog } from "../ui/dialog.js";
import { icon, seatMarker } from "../ui/icons.js";

useStyle(import.meta.url);

/** Up to this many values get large buttons. */
const FEW = 12;

export const valueGrid = (buttons) =>
  h(".pad-values", { "data-many": buttons.length > FEW }, buttons);

export const valueButton = (label, onclick, isCurrent) =>
  h("button", { type: "button", onclick, "aria-current": isCurrent ? "true" : null }, label);

export const clearButton = (onclick) => h("button.plain", { onclick }, icon("bin"), msg("Clear"));

/**
 * Open the picker for a seat's cell in `row`. `content(entry, dialog)` returns what it shows, and
 * `entry(parts)` makes a click listener that closes the picker and enters those parts.
 * @param {Page.Pad} pad
 * @param {number} seat
 */
export function openPicker({ entries }, seat, row, what, content) {
  const { seats, scene } = entries.table;
  const was = heldIn(scene, { seat, row });
  const dialog = openDialog(msg("{name}: {what}", { name: seats[seat].name, what }));
  const entry = (parts) => () => {
    dialog.close();
    entries.enter({ seat, row, was, ...parts });
  };
  dialog.classList.add("pad-picker");
  dialog.querySelector("h2").prepend(seatMarker(seat));
  dialog.querySelector(".dialog-body").append(...content(entry, dialog).filter(Boolean));
}
