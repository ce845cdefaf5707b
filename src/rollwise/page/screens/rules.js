// How to play, as a page that can be linked to. A link to house rules opens here.

import { h } from "../lib/dom.js";
import { addressOf, hasHouseRules, loadGame, rulesIn } from "../lib/games.js";
import { isKept, keptRules } from "../lib/kept-rules.js";
import { msg } from "../lib/messages.js";
import { tabs } from "../ui/fields.js";
import { checkRules, howToPlay } from "../ui/how-to-play.js";

/** @param {Page.Visit} visit */
export default async function rules({ params: [name], query }) {
  const game = await loadGame(name);
  const wanted = rulesIn(query, game);
  const checked = await checkRules(game, wanted ?? {});
  const shown = checked.rules;
  const address = (screen, rules = shown) => addressOf(screen, game, rules);
  const tab = (rules, label) => {
    const href = address("rules", rules);
    return [href, h("bdi.name", label), href === address("rules")];
  };
  const sets = [
    ...game.rule_sets.map(({ name, label }) => tab({ rules: name }, label)),
    ...keptRules(game).map((rules) => tab(rules, rules.name)),
  ];
  const setUp = h("a.button.main.big", { href: address("new") }, msg("Set up a game"));
  // Somebody who opens a shared link wants only its rules, so the other rule sets are not offered.
  const isShared = query.has("house") && hasHouseRules(shown) && !isKept(game, shown);
  return {
    title: msg("How to play {game}", { game: checked.title }),
    content: h(
      ".page",
      isShared ? setUp : sets.length > 0 && tabs(msg("Rule set"), sets),
      h(".paper", howToPlay(game, checked)),
      !isShared && setUp,
      game.has_choices &&
        h("a.button.plain", { href: address("advice") }, msg("Advice by these rules")),
    ),
  };
}
