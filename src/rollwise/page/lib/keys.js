// Keyboard shortcuts. A key clicks the control that lists it in `aria-keyshortcuts`, so a key and a
// tap always do the same thing.

import { openDialogs } from "./dom.js";
import { setting } from "./settings.js";
import { filterTaps } from "./taps.js";

const TYPING = "input:not([type=checkbox], [type=radio]), select, textarea";
const PRESSABLE = "button:not([aria-disabled=true]), a, summary, input";

/** Whether a key press is ours to act on, and not the browser's or a text field's. */
export const isShortcut = (event) =>
  setting("shortcuts") &&
  !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) &&
  !event.target.closest?.(TYPING);

function press(event) {
  const key = event.key === " " ? "Space" : event.key;
  const native = ["Space", "Enter"].includes(key) && event.target.closest?.(PRESSABLE);
  // A key that is held down must not roll again and again.
  if (native && event.repeat) event.preventDefault();
  if (!key || native || !isShortcut(event)) return;
  if (key.startsWith("Arrow") && event.target.matches("input")) return;
  const scope = openDialogs().at(-1) ?? document;
  /** @type {NodeListOf<HTMLElement>} */
  const named = scope.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(key)}" i]`);
  const control = [...named].find((node) => node.getClientRects().length);
  if (!control) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) control.click();
}

export function listenForShortcuts() {
  addEventListener("keydown", press);
  filterTaps();
}
