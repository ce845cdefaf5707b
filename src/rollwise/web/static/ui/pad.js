// Tapping in several real dice.

import { h, range, useStyle } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { counted } from "../lib/words.js";
import { closed, openDialog } from "./dialog.js";
import { die, faceButtons, turnTo } from "./dice.js";
import { iconButton } from "./icons.js";

useStyle(import.meta.url);

/** A field whose value is the faces so far. A tap after the last die starts afresh. */
export function dicePad(count, onFull) {
  let faces = [];
  const slots = range(count).map(() => die(null));
  const shown = h(".pad-dice", { role: "img", "aria-label": "No dice yet" }, slots);

  function change(next) {
    faces = next;
    for (const [at, slot] of slots.entries()) turnTo(slot, faces[at]);
    shown.ariaLabel = faces.length ? `Dice: ${faces.join(" ")}` : "No dice yet";
    sound("tap");
    if (faces.length === count && onFull) onFull();
    else announce(shown.ariaLabel);
  }

  const erase = iconButton("undo", "Erase a die", () => change(faces.slice(0, -1)), "Backspace");
  const add = (face) => change([...(faces.length < count ? faces : []), face]);
  return {
    node: h(".pad", h(".pad-tray.felt", shown, erase), faceButtons(add)),
    get value() {
      return faces;
    },
  };
}

/** Ask what was thrown. Resolves to the faces, or to null if the person backs out. */
export async function askForDice(count) {
  const pad = dicePad(count, () => dialog.close("done"));
  const dialog = openDialog(`Tap in ${counted(count, "die", "dice")}`, pad.node);
  return (await closed(dialog)) ? pad.value : null;
}
