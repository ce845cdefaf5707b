// Undo and Redo on a pad. They may change any cell, so a dialog first says which.

import { STALE } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { isEntry } from "../outbox/entries.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { problemIn } from "../ui/problem.js";

const needsServer = () =>
  msg("That needs the server, which does not answer. You can still tap a cell to mend it.");

/**
 * What Undo and Redo would do now. Each has its words, an `id` that changes when it does, and
 * `act`.
 * @param {Page.Pad} pad
 */
function choices({ session, entries }) {
  const { version, undo_text, redo_text } = session.newest;
  const [last, undone] = [entries.waiting.at(-1), entries.lastTakenBack];

  // A saved entry is undone at once or not at all. That request never waits in the outbox.
  function saved(/** @type {"undo" | "redo"} */ name, told) {
    if (!told || entries.unsent.length) return null;
    return { told, id: version, act: () => session.request(name, { version }) };
  }

  function takeBack() {
    entries.takeBack(last);
    toast(msg("Taken back: {told}", last));
  }

  function putBack() {
    entries.putBack();
    toast(msg("Put back: {told}", undone));
  }

  return {
    undo: last ? { told: last.told, id: last.key, act: takeBack } : saved("undo", undo_text),
    redo: undone ? { told: undone.told, id: undone.key, act: putBack } : saved("redo", redo_text),
  };
}

/**
 * Why the Undo button has nothing to offer, if that is so.
 * @param {Page.Pad} pad
 */
export function whyNoUndo(pad) {
  const { undo, redo } = choices(pad);
  if (undo || redo) return null;
  return pad.entries.unsent.length ? needsServer() : pad.session.newest.undo_refusal;
}

/** @param {Page.Pad} pad */
export function openUndo(pad) {
  const offered = choices(pad);
  const last = pad.entries.waiting.at(-1);
  const body = h(".pad-undo");
  const problem = problemIn(body);
  let isBusy = false;

  function outOfDate() {
    dialog.close();
    toast(msg("The pad has changed, so nothing was done. Look again."));
  }

  async function choose(which) {
    if (isBusy) return;
    const now = choices(pad)[which];
    // An unsent entry may have been saved while the dialog was open. Undoing it is still right.
    const { event, version } = pad.session.newest;
    const isSavedNow = which === "undo" && last && now?.id === version && isEntry(event, last);
    if (now?.id !== offered[which].id && !isSavedNow) return outOfDate();
    isBusy = true;
    try {
      await now.act();
      dialog.close();
    } catch (error) {
      if (error.status === STALE) outOfDate();
      else problem.show(error.status === 0 ? { message: needsServer() } : error);
    }
    isBusy = false;
  }

  function offer(which, picture, key, words) {
    const attributes = { onclick: () => choose(which), "aria-keyshortcuts": key };
    return h("button", attributes, icon(picture), h("span", words));
  }

  const { undo, redo } = offered;
  // Undo is always the bottom button, so that it is in the same place every time.
  fill(
    body,
    redo && offer("redo", "again", "R", msg("Put back: {told}", redo)),
    undo && offer("undo", "undo", "Y", msg("Take back: {told}", undo)),
  );
  const dialog = openDialog(msg("Undo"), body);
  dialog.classList.add("pad-picker");
}
