// The bar across the top of every screen.

import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { icon, iconButton } from "./icons.js";
import { fittedName } from "./seat-name.js";
import { openSettings } from "./settings.js";

export const settingsButton = () => iconButton("settings", msg("Settings"), openSettings);

/** @param {{ title: string, subtitle?: unknown, back?: string[], tools?: unknown }} parts */
export function bar({ title, subtitle, back = ["/", msg("Home")], tools = settingsButton() }) {
  const [href, label] = back;
  // With a subtitle, the title has only one line, so it shrinks to fit beside the buttons.
  const heading = h("h1", { tabindex: -1 }, subtitle ? fittedName(title) : title);
  return [
    h("a.tool", { href, "aria-label": label, title: label }, icon("back")),
    h(subtitle ? ".heading.subtitled" : ".heading", heading, subtitle && h("p", subtitle)),
    h(".tools", tools),
  ];
}
