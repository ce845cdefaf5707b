// What Yacht adds to the fields of its house rules: their effect, the boxes, and keeping them.

import { h, useStyle } from "../lib/dom.js";
import { average } from "./average.js";
import { boxList } from "./boxes.js";
import { keeping } from "./keeping.js";
import { sharing } from "./sharing.js";

useStyle(import.meta.url);

/** `house` is how the parts change the rules: see `openEditor` in ui/house-rules.js. */
export function ruleEditor(game, house) {
  const effect = average(game, house.signal);
  const boxes = boxList(game, house);
  const name = keeping(game, house);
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
