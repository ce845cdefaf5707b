// The choice of a rule set: first the game's own, and then the house rules that have been named.

import { fill, h } from "../lib/dom.js";
import { hasHouseRules } from "../lib/games.js";
import { isKept, keptAs, keptRules } from "../lib/kept-rules.js";
import { msg } from "../lib/messages.js";
import { choiceField } from "./fields.js";

/** Other rule sets are folded away, unless they are the reader's usual one or have been chosen. */
const WELL_KNOWN = ["yahtzee", "yatzy", "kniffel"];

/** Whether these rules have the name of some kept rules, but differ from them. */
export const isChangedFromKept = (game, rules) =>
  Boolean(rules.name && keptAs(game, rules.name)) && !isKept(game, rules);

/** The rules to play by. Kept rules that were edited lose their name until they are kept again. */
export function asPlayed(game, rules) {
  const { name: _, ...unnamed } = rules;
  return isChangedFromKept(game, rules) ? unnamed : rules;
}

/**
 * `choose` is called with the chosen rules. `draw(rules)` selects the option for those rules.
 * @param {Page.Game} game
 * @param {Api.FieldView} field
 */
export function ruleSetChoice(game, { label, choices }, choose) {
  const choiceArea = h("div");
  const back = h("button.plain", { type: "button", hidden: true }, msg("Back to my changes"));
  const more = h("button.plain", { type: "button", onclick: unfold }, msg("More"));
  const inView = new Set([...WELL_KNOWN, game.familiar_rules.rules]);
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
      fill(choiceArea, choiceField(label, options, null, choose).node);
      choiceArea.querySelector("fieldset > div").append(more);
    }
    layout = JSON.stringify(named);
    const at = options.findIndex(([each]) =>
      rules.name ? each.name === rules.name : each.rules === rules.rules,
    );
    choiceArea.querySelectorAll("input")[at].checked = true;
    if (!rules.name) inView.add(rules.rules);
    const labels = choiceArea.querySelectorAll("label");
    for (const [place, [name]] of choices.entries()) labels[place].hidden = !inView.has(name);
    more.hidden = choices.every(([name]) => inView.has(name));
  }

  function unfold() {
    const first = choiceArea.querySelector("label[hidden] input");
    for (const [name] of choices) inView.add(name);
    draw(shown);
    /** @type {HTMLElement} */ (first).focus();
  }

  /** Call before the rules are replaced. If they have unsaved edits, a button offers them back. */
  function offerUndo() {
    if (!hasHouseRules(shown) || isKept(game, shown)) return;
    const left = shown;
    back.hidden = false;
    back.onclick = () => {
      back.hidden = true;
      choose(left);
    };
  }

  return { node: h(".fields", choiceArea, back), draw, offerUndo };
}
