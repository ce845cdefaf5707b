// A Yacht position at a real table, tapped in for advice.

import { h } from "../../lib/dom.js";
import { diceField } from "../../ui/dice-input.js";
import {
  choiceField,
  fieldsOf,
  numberField,
  severalField,
  switchField,
  textField,
} from "../../ui/fields.js";

/** It starts from the boxes that are filled, so that those of another rule set start open. */
function openBoxes(legend, { boxes }, filled = []) {
  const allBut = (names) => boxes.map((box) => box.name).filter((name) => !names.includes(name));
  const options = boxes.map((box) => [box.name, box.title]);
  const field = severalField(legend, options, allBut(filled));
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
    filled: () => allBut(field.value),
  };
}

export function positionFields({ scene }, typed) {
  const upper = (label, points = 0) =>
    scene.bonus && numberField(label, points, { help: "Ones to sixes so far" });
  const scored = (label, on) => scene.joker && switchField(label, on, { help: "Not a 0" });
  const left = ["None", "One", "Two"].map((label, rolls) => [rolls, label]).reverse();
  const open = openBoxes("Your open boxes", scene, typed.filled);
  const against = openBoxes("Their open boxes", scene, typed.theirFilled);
  const own = fieldsOf({
    dice: diceField(5, null, typed.dice),
    rolls_left: choiceField("Rolls left", left, typed.rolls_left ?? 2),
    open,
    upper: upper("Your upper subtotal", typed.upper),
    yahtzee_scored: scored("Your five alike are scored", typed.yahtzee_scored),
  });
  const theirs = fieldsOf({
    against,
    lead: textField("Your lead", typed.lead ?? 0, {
      help: "Your total minus theirs: -12 if you trail by 12",
    }),
    against_upper: upper("Their upper subtotal", typed.against_upper),
    against_yahtzee_scored: scored("Their five alike are scored", typed.against_yahtzee_scored),
  });
  const toWin = switchField("Play to win", typed.toWin, {
    help: "Against one opponent, not for the best average",
    onchange: (on) => {
      theirs.node.hidden = !on;
    },
  });
  theirs.node.hidden = !toWin.value;
  return {
    node: h(".fields", own.node, toWin.node, theirs.node),
    get value() {
      return { ...own.value, ...(toWin.value && theirs.value) };
    },
    /** All that was entered, in use or not. */
    get typed() {
      const cards = { filled: open.filled(), theirFilled: against.filled() };
      return { ...own.value, ...theirs.value, ...cards, toWin: toWin.value };
    },
  };
}
