// A game's rule set, and its house rules one tap away. The server checks and names each change.

import { retrying } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { choiceField, fold } from "./fields.js";
import { formOf } from "./form.js";
import { checkRules } from "./how-to-play.js";
import { problemIn } from "./problem.js";

/**
 * A field whose value is the rules as chosen, whether or not the server has answered yet.
 * `onChecked` hears each set that the server accepts, and `onRuleSet` each choice of rule set.
 */
export async function houseRules(game, remembered, { onChecked, onRuleSet } = {}) {
  const accepted = (rules) => retrying(() => checkRules(game, rules));
  const first = await accepted(remembered).catch(() => accepted({}));
  const summary = h("span");
  const holder = h("div", { onchange: check });
  const problem = problemIn(holder);
  const isRuleSet = ({ name }) => name === "rules" && game.rule_sets.length > 0;
  const sets = first.rule_fields.find(isRuleSet);
  const ruleSet =
    sets &&
    choiceField(sets.label, sets.choices, sets.value, (name) => {
      startAfresh();
      onRuleSet?.(name);
    });
  // Null from a fresh start until its answer comes: the fields on show are for other rules.
  let fields = null;
  let asked = 0;
  let checking;

  const value = () => ({ ...(ruleSet && { rules: ruleSet.value }), ...fields?.value });

  function show(checked) {
    fill(summary, joined([game.rule_sets.length ? checked.title : "", ruleNotes(checked)], ", "));
    if (!fields) {
      const others = checked.rule_fields.filter((field) => !isRuleSet(field));
      fields = formOf(others, { emptyList: msg("none") });
      fill(holder, fields.node).inert = false;
    }
    return onChecked?.(checked);
  }

  function check() {
    const request = ++asked;
    checking = accepted(value()).then(
      (checked) => {
        if (request !== asked) return;
        problem.clear();
        return show(checked);
      },
      (error) => request === asked && problem.show(error),
    );
  }

  function startAfresh() {
    fields = null;
    holder.inert = true;
    problem.clear();
    check();
  }

  await show(first);
  const usual = h(
    "button.plain",
    { type: "button", onclick: startAfresh },
    msg("Use the usual rules"),
  );
  return {
    node: fold(msg("House rules"), summary, holder, usual),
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
