// Somebody joins late, leaves early or comes back, or their column is removed.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { showingErrors } from "../lib/notices.js";
import { reopen } from "../lib/router.js";
import { tappableName } from "../table/names.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { icon, iconButton, seatMarker } from "../ui/icons.js";
import { problemIn } from "../ui/problem.js";

/** @param {Page.Pad} pad */
export function openPlayers({ session, entries }) {
  const { seats, scene } = entries.table;

  // A head start belongs to its column, and was chosen for this order.
  const mayReorder =
    !session.newest.steps && !entries.unsent.length && !session.newest.head_starts.some(Boolean);
  let asked = 0;

  /**
   * Add or remove a column. The outbox cannot hold that, so this waits until the unsent entries are
   * saved. Closing the dialog cancels it.
   */
  async function changeColumns(send) {
    const request = ++asked;
    while (entries.unsent.length && dialog.open && request === asked) {
      if (entries.areHeldUp) waiting.hidden = false;
      await sleep(50);
    }
    if (!dialog.open || request !== asked) return;
    waiting.hidden = true;
    try {
      await send(session.newest.version);
      dialog.close();
    } catch (error) {
      problem.show(error);
    }
  }

  async function remove(seat) {
    const question = msg("Remove {name}’s column?", { name: seats[seat].name });
    const then = msg("Its entries go with it. Undo brings them back.");
    if (await confirmed(question, then, msg("Remove")))
      await changeColumns((version) => session.request("move", { version, seat, move: "remove" }));
  }

  /** While nothing is written, two players can change places by changing names. */
  const moveUp = showingErrors(async (/** @type {number} */ seat) => {
    const [one, other] = [seats[seat].name, seats[seat - 1].name];
    await call("edit", { id: session.id, names: { [one]: other, [other]: one } });
    await reopen();
    /** @type {HTMLElement} */ (document.querySelector(".pad-sheet thead button"))?.click();
  });

  function comeOrGo(seat, left) {
    const { name } = seats[seat];
    const told = left ? msg("{name} comes back", { name }) : msg("{name} leaves", { name });
    const onclick = () => {
      dialog.close();
      entries.enter({ seat, move: left ? "return" : "leave", row: null, value: !left, told });
    };
    const words = left ? msg("Comes back") : msg("Leaves");
    return h("button.plain", { onclick, "aria-label": told }, words);
  }

  /**
   * @param {Api.PadCardView | Api.ColumnView} column
   * @param {number} seat
   */
  function player({ left, removed, after_end }, seat) {
    if (removed) return null;
    return h(
      "li",
      seatMarker(seat),
      tappableName(session, seat),
      mayReorder &&
        seat > 0 &&
        iconButton("up", msg("Move {name} up", { name: seats[seat].name }), () => moveUp(seat)),
      !after_end && comeOrGo(seat, left),
      iconButton("bin", msg("Remove {name}’s column", { name: seats[seat].name }), () =>
        remove(seat),
      ),
    );
  }

  function join(event) {
    event.preventDefault();
    const name = input.value;
    changeColumns((version) => session.request("add_player", { version, name }));
  }

  const label = msg("A new player’s name");
  const input = h("input", { "aria-label": label, placeholder: label, autocomplete: "off" });
  const add = h("button", icon("add"), msg("Add"));
  const form = h("form", { onsubmit: join }, h(".row", input, add));
  const problem = problemIn(form);
  const list = h("ul.lobby-seats", (scene.cards ?? scene.columns).map(player));
  const note = h("small", msg("The game ends without a player who left. Their entries stay."));
  const why = msg("The waiting entries have to be saved first.");
  const waiting = h("p.working", { role: "status", hidden: true }, why);
  const dialog = openDialog(msg("Players"), list, note, form, waiting);
  dialog.classList.add("pad-picker");
}
