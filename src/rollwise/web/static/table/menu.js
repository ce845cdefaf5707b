// Everything at a table that is not needed every turn.

import { h } from "../lib/dom.js";
import { showingErrors } from "../lib/notices.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { openSettings } from "../ui/settings.js";
import { openInvitation, openSeatLink } from "./share.js";

async function leave(session, seat, label) {
  const { table } = session;
  const then =
    table.status === "lobby"
      ? "The seat opens for somebody else."
      : "A bot plays it until you take it back.";
  if (!(await confirmed(`${label}?`, then, "Leave", "Stay"))) return;
  await session.request("leave", { seat });
}

export function openMenu(session, log) {
  const { table, yours, path } = session;
  const seated = yours.length > 0 && !table.over;
  const link = (picture, label, href, download) =>
    h("a.button", { href, download }, icon(picture), label);

  function action(picture, label, act) {
    const onclick = showingErrors(() => {
      dialog.close();
      return act(session);
    });
    return h("button", { onclick }, icon(picture), label);
  }

  function leaving(seat) {
    const label = yours.length > 1 ? `Leave ${table.seats[seat].name}’s seat` : "Leave my seat";
    return !table.seats[seat].away && action("leave", label, () => leave(session, seat, label));
  }

  const items = [
    action("log", "Log of turns", log.open),
    table.coach_open &&
      table.steps > 0 &&
      link("chart", table.over ? "Review" : "Review so far", `/t/${table.id}/review`),
    link("cup", "Statistics", "/stats"),
    action("link", "Share this table", openInvitation),
    seated && action("phone", "Move to another device", openSeatLink),
    seated && table.online && yours.map(leaving),
    link("download", "Export the game", `/api${path}/record`, `${table.id}.json`),
    action("settings", "Settings", openSettings),
  ];
  const dialog = openDialog("Menu", h(".menu", items));
}
