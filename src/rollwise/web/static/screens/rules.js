// How to play, as a page that can be linked to.

import { h } from "../lib/dom.js";
import { addressOf, loadGame, ruleSetIn } from "../lib/games.js";
import { msg } from "../lib/messages.js";
import { tabs } from "../ui/fields.js";
import { checkRules, howToPlay } from "../ui/how-to-play.js";

export default async function rules({ params: [name], query }) {
  const game = await loadGame(name);
  const checked = await checkRules(game, { rules: ruleSetIn(query, game) });
  const shown = checked.rules.rules;
  const tab = ({ name, label }) => [addressOf("rules", game, name), label, name === shown];
  return {
    title: msg("How to play {game}", { game: checked.title }),
    content: h(
      ".page",
      shown && tabs(msg("Rule set"), game.rule_sets.map(tab)),
      h(".paper", howToPlay(game, checked)),
      h("a.button.main.big", { href: addressOf("new", game, shown) }, msg("Set up a game")),
    ),
  };
}
