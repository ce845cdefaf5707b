// The choice of a rule set: the game's own, and then those that people here have named.

import { fill, h } from "../lib/dom.js";
import { hasHouseRules } from "../lib/games.js";
import { isKept, keptAs, keptRules } from "../lib/kept-rules.js";
import { msg } from "../lib/messages.js";
import { choiceField } from "./fields.js";

/** Whether other rules are kept under the name of these. */
export const isChangedFromKept = (game, rules) =>
  Boolean(rules.name && keptAs(game, rules.name)) && !isKept(game, rules);

/** A name belongs to the rules that are kept under it, so changed ones are played without it. */
export function asPlayed(game, rules) {
  const { name: _, ...unnamed } = rules;
  return isChangedFromKept(game, rules) ? unnamed : rules;
}

/** `choose(rules)` hears each choice. `draw(rules)` marks the one that those rules belong to. */
export function ruleSetChoice(game, { label, choices }, choose) {
  const holder = h("div");
  const back = h("button.plain", { type: "button", hidden: true }, msg("Back to my changes"));
  let shown;
  let layout;

  function draw(given) {
    shown = given;
    const rules = asPlayed(game, given);
    const named = [...keptRules(game), ...(rules.name && !keptAs(game, rules.name) ? [rules] : [])];
    const options = [
      ...choices.map(([name, words]) => [{ rules: name }, words]),
      ...named.map((each) => [each, h("bdi.name", each.name)]),
    ];
    if (layout !== JSON.stringify(named)) {
      fill(holder, choiceField(label, options, null, choose).node);
    }
    layout = JSON.stringify(named);
    const at = options.findIndex(([each]) =>
      rules.name ? each.name === rules.name : each.rules === rules.rules,
    );
    holder.querySelectorAll("input")[at].checked = true;
  }

  /** The rules on show are about to go. One stray tap must not lose an evening's editing. */
  function offerWayBack() {
    if (!hasHouseRules(shown) || isKept(game, shown)) return;
    const left = shown;
    back.hidden = false;
    back.onclick = () => {
      back.hidden = true;
      choose(left);
    };
  }

  return { node: h(".fields", holder, back), draw, offerWayBack };
}
