// How to play, in the server's words for the rules in force.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { joined, msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { openDialog } from "./dialog.js";
import { iconButton } from "./icons.js";

/** @param {Page.Game} game */
const tableKeys = (game, scene) => [
  ["R", msg("Roll (Space does too)")],
  ...(game.keys?.(scene) ?? []),
  ["A", msg("Ask for a hint")],
  ["U", msg("Undo")],
  ["F", msg("Speed up a bot's turn")],
  ["L", msg("Log of turns")],
  ["M", msg("Menu")],
  ["?", msg("How to play")],
];

/**
 * Have the server check some rules. It answers with how to play, and with the forms' fields.
 * @param {Page.Game} game
 */
export const checkRules = (game, rules) => call("describe_rules", { game: game.name, rules });

/** @param {Page.Game} game @param {Api.DescribedRules} checked */
export function howToPlay(game, checked, keys = tableKeys(game, checked.scene)) {
  const names = [checked.title, ...checked.rule_notes];
  return [
    h("p.eyebrow", joined([...new Set(names)], " · ")),
    h(
      "ul.prose",
      checked.how_to_play.map((line) => h("li", line)),
    ),
    h("p.eyebrow", msg("Keyboard")),
    h(
      "dl.keys",
      keys.map(([key, does]) => [h("dt", h("kbd", key)), h("dd", does)]),
    ),
  ];
}

/** The button that opens how to play. `rules` is a function, because set-up's rules change. */
export function howToPlayButton(game, rules, keys) {
  const open = async () => {
    const checked = await checkRules(game, rules()).catch((error) => toast(error.message));
    if (checked && !document.querySelector("dialog[open]"))
      openDialog(msg("How to play"), howToPlay(game, checked, keys));
  };
  return iconButton("help", msg("How to play"), open, "?");
}
