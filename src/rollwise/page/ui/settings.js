// The settings dialog.

import { languages, useReadersLanguage } from "../lib/languages.js";
import { msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { changeSetting, setting } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { openDialog } from "./dialog.js";
import { choiceField, fieldsOf, switchField } from "./fields.js";

/** The page is not reloaded: in a browser that stores nothing, a reload would end every game. */
async function changeLanguage() {
  try {
    await useReadersLanguage();
  } catch {
    return toast(msg("That language could not be fetched. It will be used from the next opening."));
  }
  document.querySelector("aside").ariaLabel = msg("Notices");
  dispatchEvent(new Event("language"));
}

const changer = (name) => (value) => {
  changeSetting(name, value);
  if (name === "sound") sound("gain");
  if (name === "language") changeLanguage();
};

const choice = (name, legend, labels) =>
  choiceField(legend, Object.entries(labels), setting(name), changer(name));

const flag = (name, label, help) =>
  switchField(label, setting(name), { help, onchange: changer(name) });

export async function openSettings() {
  const known = await languages().catch(() => ({}));
  const fields = fieldsOf({
    language: choice("language", msg("Language"), { auto: msg("Auto"), ...known }),
    theme: choice("theme", msg("Theme"), {
      auto: msg("Auto"),
      light: msg("Light"),
      dark: msg("Dark"),
    }),
    pace: choice("pace", msg("Pace of bots and dice"), {
      steady: msg("Steady"),
      quick: msg("Quick"),
      instant: msg("Instant"),
    }),
    sound: flag("sound", msg("Sound"), msg("Quiet dice and chimes")),
    chances: flag("chances", msg("Win chances"), msg("Shown during play, where the table allows")),
    shortcuts: flag("shortcuts", msg("Keyboard shortcuts"), msg("Press ? at a table to see them")),
  });
  openDialog(msg("Settings"), fields.node);
}
