// Yacht's rule editor. To the ordinary fields of the house rules it adds the average score, the
// list of boxes, and ways to name and share the rules.

import { h, useStyle } from "../lib/dom.js";
import { average } from "./average.js";
import { boxList } from "./boxes.js";
import { naming } from "./naming.js";
import { sharing } from "./sharing.js";

useStyle(import.meta.url);

/**
 * @typedef {object} HouseRules What ui/house-rules.js gives the editor for changing the rules.
 * @property {AbortSignal} signal
 * @property {() => Promise<Page.Rules>} current
 * @property {(edit: (rules: Page.Rules) => Page.Rules) => Promise<Api.DescribedRules>} change
 * @property {(rules: Page.Rules) => Promise<unknown>} startAfresh Replaces all the rules.
 * @property {() => void} onKept To call after named rules have been kept or forgotten.
 */

/**
 * @param {Page.Game} game
 * @param {HouseRules} house
 */
export function ruleEditor(game, house) {
  const effect = average(game, house.signal);
  const boxes = boxList(game, house);
  const name = naming(game, house);
  return {
    above: effect.node,
    below: h(".fields", boxes.node, name.node, sharing(game, house, name.named)),
    /** @param {Api.DescribedRules} checked */
    draw(checked) {
      effect.draw(checked.rules);
      boxes.draw(checked);
      name.draw(checked.rules);
    },
    startAfresh: boxes.forgetDropped,
    named: name.named,
    showIfOwn: name.showIfOwn,
  };
}
