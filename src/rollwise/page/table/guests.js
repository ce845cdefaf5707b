// Guests are other devices that were let in to this browser's seat. This lists and removes them.

import { h } from "../lib/dom.js";
import { dayAndTime } from "../lib/format.js";
import { msg } from "../lib/messages.js";
import { showingErrors, toast } from "../lib/notices.js";
import { confirmed, openDialog } from "../ui/dialog.js";

/**
 * @param {Page.Session} session
 * @param {Api.GuestView} guest
 */
function describeGuest({ table }, { by, device, seat, time }) {
  const facts = { by, device, name: table.seats[seat].name, when: dayAndTime(time) };
  return device
    ? msg("{by} let {device} play as {name} ({when}).", facts)
    : msg("{by} let another device play as {name} ({when}).", facts);
}

/** @type {(session: Page.Session, guest: Api.GuestView) => Promise<void>} */
const putOut = showingErrors(async (session, guest) => {
  const then = msg("It loses your seat, and so does any device that it passed the seat to.");
  if (!(await confirmed(msg("Put that device out?"), then, msg("Put it out")))) return;
  await session.request("put_out", { guest: guest.id });
  toast(msg("That device no longer has your seat."));
});

/**
 * A note that asks about a new guest, if there is one.
 * @param {Page.Session} session
 */
export function guestNote(session) {
  const guest = session.guests.find((each) => each.new);
  if (!guest) return null;
  const actions = [
    [msg("It’s mine"), showingErrors(() => session.request("let_stay", { guest: guest.id }))],
    [msg("Put it out"), () => putOut(session, guest)],
  ];
  return { text: describeGuest(session, guest), key: `guest ${guest.id}`, actions, urgent: true };
}

/** @param {Page.Session} session */
export function openGuests(session) {
  function row(guest) {
    const onclick = () => {
      dialog.close();
      putOut(session, guest);
    };
    return h(
      "li",
      h("p", describeGuest(session, guest)),
      h("button", { onclick }, msg("Put it out")),
    );
  }
  const dialog = openDialog(
    msg("Devices that were let in"),
    h("ul.guests", session.guests.map(row)),
  );
}
