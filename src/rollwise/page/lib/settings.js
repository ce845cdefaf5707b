// A person's own preferences, which hold for every table.

import { recall, remember } from "./storage.js";

const USUAL = {
  language: "auto",
  theme: "auto",
  pace: "steady",
  sound: false,
  chances: true,
  shortcuts: true,
};

export const setting = (name) => recall("settings", {})[name] ?? USUAL[name];

export function changeSetting(name, value) {
  remember("settings", { ...recall("settings", {}), [name]: value });
  applyTheme();
  dispatchEvent(new Event("settings"));
}

export function applyTheme() {
  document.documentElement.dataset.theme = setting("theme");
}
