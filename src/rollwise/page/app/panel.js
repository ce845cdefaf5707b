// On the app's home screen: where the games are, whether it works offline, and the backup.

import { fill, h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { icon } from "../ui/icons.js";
import { saveHistory } from "../ui/save-history.js";
import { refusedWords, status } from "./status.js";

const OFFLINE = {
  saving: () => msg("Downloading the rest, to play with no network…"),
  ready: () =>
    matchMedia("(display-mode: standalone)").matches
      ? msg("Ready to play with no network.")
      : msg("Ready to play with no network. Add it to your home screen from the browser’s menu."),
  failed: () => msg("Not ready to play with no network: it could not all be saved yet."),
  impossible: () => msg("It needs a network here. Offline play needs https and a normal window."),
};

export function devicePanel(signal) {
  const offline = h("p", { role: "status" });
  const where = h("p");
  const update = h("button.main", { onclick: () => location.reload() }, msg("Use the new version"));
  const backUp = showingErrors(() => saveHistory("export_history"));

  function draw() {
    fill(offline, OFFLINE[status.offline]?.()).hidden = !status.offline;
    const kept = msg(
      "Your games are on this device only. Clearing its browser’s data erases them.",
    );
    fill(where, status.refused ? refusedWords() : kept);
    update.hidden = !status.outdated;
  }

  addEventListener("app-status", draw, { signal });
  draw();
  const licences = new URL("licences.txt", import.meta.url).href;
  return h(
    "section.paper.device",
    h("h2.eyebrow", msg("On this device")),
    offline,
    where,
    h(
      ".row",
      update,
      h("button", { onclick: backUp }, icon("download"), msg("Back up")),
      h("a.button.plain", { href: licences, target: "_blank" }, msg("Licences")),
    ),
  );
}
