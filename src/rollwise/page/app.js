// Which address shows which screen. A screen's code is fetched when it is first needed.

import { listenForShortcuts } from "./lib/keys.js";
import { useReadersLanguage } from "./lib/languages.js";
import { msg } from "./lib/messages.js";
import { startRouter } from "./lib/router.js";
import { applyTheme } from "./lib/settings.js";
import { keepSending } from "./outbox/sending.js";

const ROUTES = [
  [/^\/$/, "home"],
  [/^\/new\/(\w+)$/, "setup"],
  [/^\/rules\/(\w+)$/, "rules"],
  [/^\/t\/(\w+)$/, "table"],
  [/^\/t\/(\w+)\/review$/, "review"],
  [/^\/t\/(\w+)\/retry$/, "retry"],
  [/^\/history$/, "history"],
  [/^\/stats$/, "stats"],
  [/^\/train(?:\/(\w+))?$/, "train"],
  [/^\/practice\/(\w+)$/, "practice"],
  [/^\/strategy\/(\w+)$/, "strategy"],
  [/^\/advice(?:\/(\w+))?$/, "advice"],
];

async function start() {
  applyTheme();
  // Without its catalogue the page is in English, which is better than no page.
  await useReadersLanguage().catch(console.error);
  document.querySelector("aside").ariaLabel = msg("Notices");
  listenForShortcuts();
  startRouter(ROUTES);
  keepSending();
}

if (document.getElementById("too-old").hidden) start();
