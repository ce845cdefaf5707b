// Which address shows which screen. A screen's code is fetched when it is first needed.

import { listenForShortcuts } from "./lib/keys.js";
import { msg } from "./lib/messages.js";
import { startRouter } from "./lib/router.js";
import { applyTheme } from "./lib/settings.js";

const ROUTES = [
  [/^\/$/, "home"],
  [/^\/new\/(\w+)$/, "setup"],
  [/^\/rules\/(\w+)$/, "rules"],
  [/^\/t\/(\w+)$/, "table"],
  [/^\/t\/(\w+)\/review$/, "review"],
  [/^\/t\/(\w+)\/retry$/, "retry"],
  [/^\/history$/, "history"],
  [/^\/stats$/, "stats"],
  [/^\/advice(?:\/(\w+))?$/, "advice"],
];

function start() {
  applyTheme();
  document.querySelector("aside").ariaLabel = msg("Notices");
  listenForShortcuts();
  startRouter(ROUTES);
}

if (document.getElementById("too-old").hidden) start();
