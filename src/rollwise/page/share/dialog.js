// Shows the picture and the text that would be shared, with each way that this browser has to send
// them. Both are ready before a button is, because Safari shares and copies only within the tap.

import { saveFile } from "../lib/api.js";
import { h, stylesLoaded, useStyle } from "../lib/dom.js";
import { joined, msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { share } from "../lib/share-sheet.js";
import { openDialog } from "../ui/dialog.js";
import { copyFrom } from "../ui/link-box.js";
import { drawPicture } from "./picture.js";

useStyle(import.meta.url);

const MOST_LINES_SHOWN = 5;

const button = (label, onclick, isMain = false) =>
  h(isMain ? "button.main" : "button", { onclick }, label);

/** @param {ShareData} data */
async function send(data) {
  if ((await share(data)) === "refused") toast(msg("That could not be sent. Copy or save it."));
}

async function copyPicture(file) {
  try {
    // eslint-disable-next-line compat/compat -- It is offered only where the browser has it.
    await navigator.clipboard.write([new ClipboardItem({ [file.type]: file })]);
    toast(msg("Picture copied."));
  } catch {
    toast(msg("The picture could not be copied. Save it instead."));
  }
}

/** @param {File} file */
function pictureButtons(file) {
  const files = [file];
  // eslint-disable-next-line no-restricted-properties -- A browser without it copies or saves.
  const canSend = navigator.canShare?.({ files });
  const canCopy = navigator.clipboard?.write && "ClipboardItem" in window;
  return [
    button(msg("Save picture"), () => saveFile(file, file.name)),
    canSend
      ? button(msg("Send picture"), () => send({ files }), true)
      : canCopy && button(msg("Copy picture"), () => copyPicture(file)),
  ];
}

/** @param {HTMLTextAreaElement} box */
function textButtons(box) {
  async function copy() {
    const copied = await copyFrom(box);
    toast(copied ? msg("Text copied.") : msg("The text is selected: copy it from there."));
  }

  return [
    button(msg("Copy text"), copy),
    navigator.share && button(msg("Send text"), () => send({ text: box.value }), true),
  ];
}

/**
 * @param {Page.Shared} shared
 * @param {AbortSignal} visit Nothing opens once the screen has been left.
 */
export async function shareDialog(shared, visit) {
  const { title, subtitle, lines = [], link } = shared;
  const text = joined([title, subtitle, ...lines, link], "\n");
  const canvas = drawPicture(shared);
  const [blob] = await Promise.all([new Promise((done) => canvas.toBlob(done)), stylesLoaded()]);
  if (visit.aborted) return;
  const rows = Math.min(text.split("\n").length, MOST_LINES_SHOWN);
  const box = h("textarea", { readonly: true, rows, "aria-label": msg("Text to share") }, text);
  // A browser that is short of memory gives no picture.
  const picture = blob && [
    // Unlike a canvas, an image has the browser's own Copy and Share under a long press.
    h("img.share-picture", { src: canvas.toDataURL(), alt: msg("Picture: {title}", { title }) }),
    h(".row.even", pictureButtons(new File([blob], "rollwise.png", { type: blob.type }))),
  ];
  openDialog(msg("Share"), picture, box, h(".row.even", textButtons(box))).classList.add("share");
}
