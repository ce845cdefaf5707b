// A game's house rules, one tap away. The server checks each change and names the result.

import { fill, h } from "../lib/dom.js";
import { fold } from "./fields.js";
import { checkRules } from "./how.js";

/** A field whose value is the rules as typed. `onChecked` hears each set that the server accepts. */
export async function houseRules(game, remembered, onChecked) {
  let checked = await checkRules(game, remembered).catch(() => checkRules(game, {}));
  let fields;
  let asked = 0;
  const variant = h("span");
  const problem = h("p.problem", { role: "alert" });
  const holder = h("div", { onchange: () => check(fields.value) });

  function show(rebuild) {
    variant.textContent = checked.variant;
    if (rebuild) {
      const focused = [...holder.querySelectorAll("input")].indexOf(document.activeElement);
      fields = game.ruleFields(checked, game.options, (rules) => check(rules, true));
      fill(holder, fields.node).querySelectorAll("input")[focused]?.focus();
    }
    return onChecked?.(checked);
  }

  async function check(rules, rebuild) {
    const turn = ++asked;
    const answer = await checkRules(game, rules).catch((error) => error);
    if (turn !== asked) return;
    problem.textContent = answer.message ?? "";
    if (answer instanceof Error) return;
    checked = answer;
    show(rebuild);
  }

  await show(true);
  const usual = h(
    "button.plain",
    { type: "button", onclick: () => check({}, true) },
    "Use the usual rules",
  );
  return {
    node: fold("House rules", variant, holder, problem, usual),
    get value() {
      return fields.value;
    },
  };
}
