// Phrases that several screens share.

import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";

export const turnOf = (name) => msg("{name}’s turn", { name });

export const dieLabel = (face) =>
  face ? msg("The die shows {face}", { face }) : msg("The die is not thrown yet");

/** A move in the server's `words`. The style sheet capitalises it, in languages that can. */
export const moveName = (words, tag = "b") => h(`${tag}.move-name`, words);

export const homeLink = () => h("a.button.main", { href: "/" }, msg("Choose a game"));
