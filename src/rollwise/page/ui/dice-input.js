// Entering what several real dice show, by tapping their faces.

import { disabledBecause, h, range, set, useStyle } from "../lib/dom.js";
import { joined, msg, plural } from "../lib/messages.js";
import { announce } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { closed, openDialog } from "./dialog.js";
import { die, faceButtons, turnTo } from "./dice.js";
import { iconButton } from "./icons.js";

useStyle(import.meta.url);

const inWords = (faces) =>
  faces.length ? msg("Dice: {faces}", { faces: joined(faces) }) : msg("No dice yet");

/** A field whose value is the faces so far. A tap after the last die starts again. */
export function diceField(count, onFull, typed = []) {
  let faces = typed.slice(0, count);
  const slots = range(count).map((at) => die(faces[at] ?? null));
  const shown = h(
    ".dice-input-dice",
    { role: "img", "aria-label": inWords(faces), "--dice": count },
    slots,
  );

  function change(next) {
    faces = next;
    for (const [at, slot] of slots.entries()) turnTo(slot, faces[at]);
    shown.ariaLabel = inWords(faces);
    sound("tap");
    shown.dispatchEvent(new Event("input", { bubbles: true }));
    if (faces.length === count && onFull) onFull();
    else announce(shown.ariaLabel);
  }

  const erase = iconButton(
    "undo",
    msg("Erase a die"),
    () => change(faces.slice(0, -1)),
    "Backspace",
  );
  const add = (face) => change([...(faces.length < count ? faces : []), face]);
  return {
    node: h(".dice-input", h(".dice-input-tray.game-surface", shown, erase), faceButtons(add)),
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
  const input = diceField(count, send, faces);
  const again =
    faces.length >= count &&
    h(
      "button.main.big",
      { onclick: send, "aria-keyshortcuts": "Enter" },
      msg("Send these dice again"),
    );
  if (again)
    input.node.oninput = () => set(again, disabledBecause(msg("Tap in the other dice first.")));
  const title = plural("Tap in {count} die", "Tap in {count} dice", count);
  const dialog = openDialog(title, input.node, again);
  return (await closed(dialog)) ? input.value : null;
}
