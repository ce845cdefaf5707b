// Everything at a table that is not needed every turn.

import { download, isServed } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { openShare } from "../share/button.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { openSettings } from "../ui/settings.js";
import { openEvening } from "./evening.js";
import { checkDice } from "./fairness.js";
import { openGuests } from "./guests.js";
import { mendGame } from "./names.js";
import { openInvitation, openSeatLink } from "./share.js";

/**
 * @param {Page.Session} session
 * @param {number} seat
 */
async function leave(session, seat) {
  const { table, yours } = session;
  const question =
    yours.length > 1
      ? msg("Leave {name}’s seat?", { name: table.seats[seat].name })
      : msg("Leave my seat?");
  const then =
    table.status === "lobby"
      ? msg("The seat opens for somebody else.")
      : msg("A bot plays it until you take it back.");
  if (!(await confirmed(question, then, msg("Leave"), msg("Stay")))) return;
  await session.request("leave", { seat });
}

/** @param {Page.Session} session */
const shareRecord = ({ table }) =>
  openShare(async () => (await import("../share/game.js")).sharedTextRecord(table));

/**
 * `more` has extra items, each as [icon, label, action].
 * @param {Page.Session} session
 */
export function openMenu(session, log, more = []) {
  const { table, yours } = session;
  const seated = yours.length > 0 && (!table.over || table.pad);
  const link = (picture, label, href) => h("a.button", { href }, icon(picture), label);

  function action(picture, label, act) {
    const onclick = showingErrors(() => {
      dialog.close();
      return act(session);
    });
    return h("button", { onclick }, icon(picture), label);
  }

  function leaving(seat) {
    const label =
      yours.length > 1
        ? msg("Leave {name}’s seat", { name: table.seats[seat].name })
        : msg("Leave my seat");
    return !table.seats[seat].away && action("leave", label, () => leave(session, seat));
  }

  const items = [
    more.map(([picture, label, act]) => action(picture, label, act)),
    action("log", msg("Log of turns"), log.open),
    table.has_solver &&
      table.coach_open &&
      table.steps > 0 &&
      link("chart", table.over ? msg("Review") : msg("Review so far"), `/t/${table.id}/review`),
    yours.length > 0 && action("edit", msg("Date, note and names"), mendGame),
    yours.length > 0 && table.seats.length > 1 && action("again", msg("This evening"), openEvening),
    link("cup", msg("Standings"), "/standings"),
    link("chart", msg("Statistics"), "/stats"),
    isServed(table.id) && action("link", msg("Share this table"), openInvitation),
    isServed(table.id) && seated && action("phone", msg("Move to another device"), openSeatLink),
    session.guests.length > 0 && action("phone", msg("Devices that were let in"), openGuests),
    seated && table.online && yours.map(leaving),
    table.over && table.dice.seed && action("check", msg("Check the dice"), () => checkDice(table)),
    table.over &&
      action("download", msg("Record"), () => download("text_record", { id: table.id })),
    table.over && table.game === "race" && action("share", msg("Share the record"), shareRecord),
    action("download", msg("Export the game"), () => download("export_game", { id: table.id })),
    action("settings", msg("Settings"), openSettings),
  ];
  const dialog = openDialog(msg("Menu"), h(".menu", items));
}
