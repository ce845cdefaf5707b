// A game's rule set, and its house rules one tap away. The server checks and names each change.

import { retrying } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capital, variantWords } from "../lib/format.js";
import { choiceField, fold } from "./fields.js";
import { checkRules } from "./how-to-play.js";
import { problemIn } from "./problem.js";

/**
 * A field whose value is the rules as chosen, whether or not the server has answered yet.
 * `onChecked` hears each set that the server accepts, and `onRuleSet` each choice of rule set.
 */
export async function houseRules(game, remembered, { onChecked, onRuleSet } = {}) {
  const accepted = (rules) => retrying(() => checkRules(game, rules));
  const first = await accepted(remembered).catch(() => accepted({}));
  const variant = h("span");
  const holder = h("div", { onchange: check });
  const problem = problemIn(holder);
  const ruleSet =
    game.rule_sets.length > 0 &&
    choiceField(
      "Rule set",
      game.rule_sets.map(({ name }) => [name, capital(name)]),
      first.rules.rules,
      (name) => {
        startAfresh();
        onRuleSet?.(name);
      },
    );
  // Null from a fresh start until its answer comes: the fields on show are for other rules.
  let fields = null;
  let asked = 0;
  let checking;

  const value = () => ({ ...(ruleSet && { rules: ruleSet.value }), ...fields?.value });

  function show(checked) {
    variant.textContent = variantWords(checked.variant);
    if (!fields) {
      fields = game.ruleFields(checked, game.options);
      fill(holder, fields.node).inert = false;
    }
    return onChecked?.(checked);
  }

  function check() {
    const turn = ++asked;
    checking = accepted(value()).then(
      (checked) => {
        if (turn !== asked) return;
        problem.clear();
        return show(checked);
      },
      (error) => turn === asked && problem.show(error),
    );
  }

  function startAfresh() {
    fields = null;
    holder.inert = true;
    problem.clear();
    check();
  }

  await show(first);
  const usual = h("button.plain", { type: "button", onclick: startAfresh }, "Use the usual rules");
  return {
    node: fold("House rules", variant, holder, usual),
    /** The choice of rule set, if the game has several, to be placed in plain view. */
    ruleSetNode: ruleSet?.node,
    get value() {
      return value();
    },
    /** Resolves once the last change has been answered, and `onChecked` has heard of it. */
    async settled() {
      for (let awaited; awaited !== checking; await awaited) awaited = checking;
    },
    showIfOwn: problem.showIfOwn,
  };
}
