// How to play, as a page that can be linked to.

import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { addressOf, loadGame, ruleSetIn, titleOf } from "../lib/games.js";
import { tabs } from "../ui/fields.js";
import { checkRules, howToPlay } from "../ui/how-to-play.js";

export default async function rules({ params: [name], query }) {
  const game = await loadGame(name);
  const checked = await checkRules(game, { rules: ruleSetIn(query, game) });
  const shown = checked.rules.rules;
  const tab = ({ name }) => [addressOf("rules", game, name), capital(name), name === shown];
  return {
    title: `How to play ${titleOf(game, checked.rules)}`,
    content: h(
      ".page",
      shown && tabs("Rule set", game.rule_sets.map(tab)),
      h(".paper", howToPlay(game, checked)),
      h("a.button.main.big", { href: addressOf("new", game, shown) }, "Set up a game"),
    ),
  };
}
