// Undo and Redo at a table. Undo says what it would take back, and Redo puts that back.

import { disabledBecause, set } from "../lib/dom.js";
import { joined, msg } from "../lib/messages.js";
import { confirmed } from "../ui/dialog.js";
import { iconButton } from "../ui/icons.js";

/**
 * `whyNot()` says why this browser cannot move just now.
 * @param {Page.Session} session
 */
export function undoButtons(session, moves, whyNot) {
  const undo = iconButton("undo", msg("Undo"), takeBack, "U");
  const redo = iconButton("redo", msg("Redo"), moves.redo);

  /** Ask first if the undo reaches further back than the last move, which is the one on screen. */
  async function takeBack() {
    const { undo_text: told, undo: seat, event } = session.newest;
    if (!moves.pending && told && told !== event.text) {
      const text = joined([told, event.seat !== seat && msg("The moves after it go too.")]);
      const agreed = await confirmed(msg("Take this back?"), text, msg("Take it back"));
      if (!agreed) return;
      if (session.newest.undo_text !== told) return takeBack();
    }
    moves.undo();
  }

  function whyNoUndo() {
    const { undo: seat, undo_refusal: refusal, dice } = session.newest;
    if (moves.pending) return dice.source !== "real" && msg("Your last move is being saved.");
    if (seat === null) return refusal ?? whyNot();
    return (
      !session.yours.includes(seat) && msg("Only the player who made a move can take it back.")
    );
  }

  function draw(isShown) {
    const { undo_text, redo_text, redo: seat } = session.newest;
    undo.hidden = !isShown;
    set(undo, { title: undo_text ? msg("Take back: {told}", { told: undo_text }) : msg("Undo") });
    set(undo, disabledBecause(whyNoUndo()));
    redo.hidden = !isShown || moves.pending || !session.yours.includes(seat);
    if (redo_text) set(redo, { title: msg("Put back: {told}", { told: redo_text }) });
  }

  return { nodes: [redo, undo], draw };
}
