// Tapping in several real dice.

import { h, offBecause, range, set, useStyle } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { counted } from "../lib/words.js";
import { closed, openDialog } from "./dialog.js";
import { die, faceButtons, turnTo } from "./dice.js";
import { iconButton } from "./icons.js";

useStyle(import.meta.url);

const inWords = (faces) => (faces.length ? `Dice: ${faces.join(" ")}` : "No dice yet");

/** A field whose value is the faces so far. A tap after the last die starts afresh. */
export function dicePad(count, onFull, typed = []) {
  let faces = typed.slice(0, count);
  const slots = range(count).map((at) => die(faces[at] ?? null));
  const shown = h(".pad-dice", { role: "img", "aria-label": inWords(faces) }, slots);

  function change(next) {
    faces = next;
    for (const [at, slot] of slots.entries()) turnTo(slot, faces[at]);
    shown.ariaLabel = inWords(faces);
    sound("tap");
    shown.dispatchEvent(new Event("input", { bubbles: true }));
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

/**
 * Ask what was thrown, starting from any `faces` already typed. Resolves to the faces, or to null
 * if the person backs out.
 */
export async function askForDice(count, faces = []) {
  const send = () => dialog.close("done");
  const pad = dicePad(count, send, faces);
  const again =
    faces.length >= count &&
    h("button.main.big", { onclick: send, "aria-keyshortcuts": "Enter" }, "Send these dice again");
  if (again) pad.node.oninput = () => set(again, offBecause("Tap in the other dice first."));
  const dialog = openDialog(`Tap in ${counted(count, "die", "dice")}`, pad.node, again);
  return (await closed(dialog)) ? pad.value : null;
}
