// Everything at a table that is not needed every turn.

import { h } from "../lib/dom.js";
import { guarded } from "../lib/notices.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { openSettings } from "../ui/settings.js";
import { noteEntropy } from "./fairness.js";
import { openInvitation, openSeatLink } from "./share.js";

async function leave(session) {
  const { table, yours } = session;
  const then =
    table.status === "lobby"
      ? "Your seat opens for somebody else."
      : "A bot plays for you until you take your seat back.";
  if (!(await confirmed("Leave your seat?", then, "Leave", "Stay"))) return;
  await session.request("leave");
  if (!session.yours.length) noteEntropy(table, yours[0], null);
}

export function openMenu(session, log) {
  const { table, yours, path } = session;
  const seated = yours.length > 0 && !table.over;
  const link = (picture, label, href, download) =>
    h("a.button", { href, download }, icon(picture), label);

  function action(picture, label, act) {
    const onclick = guarded(() => {
      dialog.close();
      return act(session);
    });
    return h("button", { onclick }, icon(picture), label);
  }

  const items = [
    action("log", "Log of turns", log.open),
    table.coach_open &&
      table.steps > 0 &&
      link("chart", table.over ? "Review" : "Review so far", `/t/${table.id}/review`),
    link("cup", "Statistics", "/stats"),
    action("link", "Share this table", openInvitation),
    seated && action("phone", "Move to another device", openSeatLink),
    seated && table.online && action("leave", "Leave my seat", leave),
    link("download", "Export the game", `/api${path}/record`, `${table.id}.json`),
    action("settings", "Settings", openSettings),
  ];
  const dialog = openDialog("Menu", h(".menu", items));
}
