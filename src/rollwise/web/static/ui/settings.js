// The settings dialog.

import { capital } from "../lib/format.js";
import { changeSetting, setting } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { openDialog } from "./dialog.js";
import { choiceField, fieldsOf, switchField } from "./fields.js";

const changer = (name) => (value) => {
  changeSetting(name, value);
  if (name === "sound") sound("gain");
};

function choice(name, legend, values) {
  const options = values.map((value) => [value, capital(value)]);
  return choiceField(legend, options, setting(name), changer(name));
}

const flag = (name, label, help) =>
  switchField(label, setting(name), { help, onchange: changer(name) });

export function openSettings() {
  const fields = fieldsOf({
    theme: choice("theme", "Theme", ["auto", "light", "dark"]),
    pace: choice("pace", "Pace of bots and dice", ["steady", "quick", "instant"]),
    sound: flag("sound", "Sound", "Quiet dice and chimes"),
    chances: flag("chances", "Win chances", "Shown during play, where the table allows"),
    shortcuts: flag("shortcuts", "Keyboard shortcuts", "Press ? at a table to see them"),
  });
  openDialog("Settings", fields.node);
}
