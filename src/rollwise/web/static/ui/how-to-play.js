// How to play, in the server's words for the rules in force.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capital, variantWords } from "../lib/format.js";
import { titleOf } from "../lib/games.js";
import { showingErrors } from "../lib/notices.js";
import { openDialog } from "./dialog.js";
import { iconButton } from "./icons.js";

const TABLE_KEYS = [
  ["A", "Ask for a hint"],
  ["U", "Undo"],
  ["F", "Speed up a bot's turn"],
  ["L", "Log of turns"],
  ["M", "Menu"],
  ["?", "How to play"],
];

/** The rules checked and filled in: { rules, variant, how_to_play, scene }. */
export const checkRules = (game, rules) => post(`/games/${game.name}/rules`, { rules });

export function howToPlay(game, checked) {
  const keys = [["R", "Roll (Space does too)"], ...(game.keys ?? []), ...TABLE_KEYS];
  const names = [
    titleOf(game, checked.rules),
    ...variantWords(checked.variant).split(", ").map(capital),
  ];
  return [
    h("p.eyebrow", [...new Set(names)].join(" · ")),
    h(
      "ul.prose",
      checked.how_to_play.map((line) => h("li", line)),
    ),
    h("p.eyebrow", "Keyboard"),
    h(
      "dl.keys",
      keys.map(([key, does]) => [h("dt", h("kbd", key)), h("dd", does)]),
    ),
  ];
}

/** The button that opens it. `rules` is asked when pressed, since a set-up's rules change. */
export function howToPlayButton(game, rules) {
  const open = async () => {
    const checked = await checkRules(game, rules());
    if (!document.querySelector("dialog[open]"))
      openDialog("How to play", howToPlay(game, checked));
  };
  return iconButton("help", "How to play", showingErrors(open), "?");
}
