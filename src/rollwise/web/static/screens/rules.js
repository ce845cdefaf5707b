// How to play, as a page that can be linked to.

import { h } from "../lib/dom.js";
import { loadGame } from "../lib/games.js";
import { checkRules, howToPlay } from "../ui/how.js";

export default async function rules({ params: [name] }) {
  const game = await loadGame(name);
  return {
    title: "How to play",
    content: h(
      ".page",
      h(".paper", howToPlay(game, await checkRules(game, {}))),
      h("a.button.main.big", { href: `/new/${name}` }, "Set up a game"),
    ),
  };
}
