// Which address shows which screen. A screen's code is fetched when it is first needed.

import { listenForShortcuts } from "./lib/keys.js";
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

if (document.getElementById("too-old").hidden) {
  applyTheme();
  listenForShortcuts();
  startRouter(ROUTES);
}
