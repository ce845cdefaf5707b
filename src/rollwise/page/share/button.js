// The button that shares a result. What it opens is loaded only when it is tapped.

import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { showingErrors, toast } from "../lib/notices.js";
import { visitSignal } from "../lib/visit.js";
import { icon, iconButton } from "../ui/icons.js";

let isOpening = false;

/** @param {Page.Describe} describe */
export async function openShare(describe) {
  if (isOpening) return;
  isOpening = true;
  const visit = visitSignal();
  try {
    const module = await import("./dialog.js").catch(() => null);
    if (module) await module.shareDialog(await describe(), visit);
    else toast(msg("Sharing could not be loaded. Check the connection, and reload the page."));
  } finally {
    isOpening = false;
  }
}

/** @param {Page.Describe} describe */
export const shareButton = (describe, selector = "button") =>
  h(selector, { onclick: showingErrors(() => openShare(describe)) }, icon("share"), msg("Share"));

/**
 * The same as an icon, for one item of several.
 * @param {Page.Describe} describe
 */
export const shareIcon = (describe, label) =>
  iconButton(
    "share",
    label,
    showingErrors(() => openShare(describe)),
  );
