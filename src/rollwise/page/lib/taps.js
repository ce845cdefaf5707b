// Every tap is ignored if its control is disabled, or if it is the stray half of a double tap.

import { DOUBLE_TAP } from "./motion.js";
import { toast } from "./notices.js";

const CONTROL = "button, a, label, summary, [role=button]";
/** How far, in pixels, a finger strays between two taps that are meant as one. */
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
  // Safari counts every tap as a first one, so `detail` cannot tell.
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
