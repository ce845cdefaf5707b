// Where the page starts.

import { listenForShortcuts } from "./lib/keys.js";
import { useReadersLanguage } from "./lib/languages.js";
import { msg } from "./lib/messages.js";
import { startRouter } from "./lib/router.js";
import { applyTheme } from "./lib/settings.js";
import { keepSending } from "./outbox/sending.js";

async function start() {
  applyTheme();
  // Without its catalogue the page is in English, which is better than no page.
  await useReadersLanguage().catch(console.error);
  document.querySelector("aside").ariaLabel = msg("Notices");
  listenForShortcuts();
  startRouter();
  keepSending();
}

if (document.getElementById("too-old").hidden) start();
