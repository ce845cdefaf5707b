// A Yacht position at a real table, tapped in for advice.

import { h } from "../../lib/dom.js";
import {
  choiceField,
  fieldsOf,
  numberField,
  severalField,
  switchField,
  textField,
} from "../../ui/fields.js";
import { dicePad } from "../../ui/pad.js";

function openBoxes(legend, { boxes }) {
  const options = boxes.map((box) => [box.name, box.title]);
  const field = severalField(legend, options, Object.keys(Object.fromEntries(options)));
  const setAll = (label, checked) => {
    const onclick = () => {
      for (const input of field.node.querySelectorAll("input")) input.checked = checked;
    };
    return h("button.plain", { type: "button", onclick }, label);
  };
  field.node.append(h("p.row", setAll("All open", true), setAll("None open", false)));
  return {
    node: field.node,
    get value() {
      return field.value.join(",") || "none";
    },
  };
}

export function positionFields({ scene }) {
  const upper = (label) => scene.bonus && numberField(label, 0, { help: "Ones to sixes so far" });
  const scored = (label) => scene.joker && switchField(label, false, { help: "Not a 0" });
  const left = ["None", "One", "Two"].map((label, rolls) => [rolls, label]).reverse();
  const own = fieldsOf({
    dice: dicePad(5),
    rolls_left: choiceField("Rolls left", left, 2),
    open: openBoxes("Your open boxes", scene),
    upper: upper("Your upper subtotal"),
    yahtzee_scored: scored("Your five alike are scored"),
  });
  const theirs = fieldsOf({
    against: openBoxes("Their open boxes", scene),
    lead: textField("Your lead", 0, { help: "Your total minus theirs: -12 if you trail by 12" }),
    against_upper: upper("Their upper subtotal"),
    against_yahtzee_scored: scored("Their five alike are scored"),
  });
  theirs.node.hidden = true;
  const toWin = switchField("Play to win", false, {
    help: "Against one opponent, not for the best average",
    onchange: (on) => {
      theirs.node.hidden = !on;
    },
  });
  return {
    node: h(".fields", own.node, toWin.node, theirs.node),
    get value() {
      return { ...own.value, ...(toWin.value && theirs.value) };
    },
  };
}
