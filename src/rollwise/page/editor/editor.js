// Yacht's rule editor. To the ordinary fields of the house rules it adds the average score, the
// list of boxes, and ways to name and share the rules.

import { h, useStyle } from "../lib/dom.js";
import { average } from "./average.js";
import { boxList } from "./boxes.js";
import { naming } from "./naming.js";
import { sharing } from "./sharing.js";

useStyle(import.meta.url);

/** `house` is how the parts change the rules: see `openEditor` in ui/house-rules.js. */
export function ruleEditor(game, house) {
  const effect = average(game, house.signal);
  const boxes = boxList(game, house);
  const name = naming(game, house);
  return {
    above: effect.node,
    below: h(".fields", boxes.node, name.node, sharing(game, house, name.named)),
    draw(checked) {
      for (const part of [effect, boxes, name]) part.draw(checked);
    },
    startAfresh: boxes.forgetDropped,
    named: name.named,
    showIfOwn: name.showIfOwn,
  };
}
