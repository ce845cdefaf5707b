// Ignoring taps on disabled controls, and the accidental second tap of a double tap.

import { DOUBLE_TAP } from "./motion.js";
import { toast } from "./notices.js";

const CONTROL = "button, a, label, summary, [role=button]";
/** How far apart, in pixels, the two taps of a double tap may be. */
const STRAY = 24;

let first = null;

const isSecondTap = ({ detail, timeStamp, clientX, clientY }) =>
  detail > 0 &&
  first !== null &&
  timeStamp - first.time < DOUBLE_TAP &&
  Math.hypot(clientX - first.x, clientY - first.y) < STRAY;

/** Whether the first tap put something else under the finger, which nobody has had time to read. */
const hasChanged = ({ x, y, control, label }) =>
  !control.contains(document.elementFromPoint(x, y)) || control.textContent !== label;

function check(event) {
  const off = event.target.closest?.('[aria-disabled="true"]');
  // Safari always reports `detail` as 1, so a double tap is found by time and distance.
  const second = isSecondTap(event);
  if (off || (second && hasChanged(first))) {
    event.preventDefault();
    event.stopPropagation();
    if (!second && off.dataset.why) toast(off.dataset.why);
    return;
  }
  const control = event.target.closest?.(CONTROL);
  if (!event.detail || !control) return;
  const { timeStamp: time, clientX: x, clientY: y } = event;
  first = { time, x, y, control, label: control.textContent };
}

/** Controls are turned off with aria-disabled, since `disabled` would drop the keyboard's focus. */
export const filterTaps = () => addEventListener("click", check, { capture: true });
