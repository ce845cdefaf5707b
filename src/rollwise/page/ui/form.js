// A form built from the server's description of its fields (rollwise/games/options.py), so that a
// game's new option needs no code here.

import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { diceField } from "./dice-input.js";
import {
  choiceField,
  fieldsOf,
  numberField,
  severalField,
  switchField,
  textField,
} from "./fields.js";

/**
 * Checkboxes that all start checked. Its `typed` lists the unchecked ones, so that a choice which
 * other rules add later starts checked too.
 * @param {Api.FieldView} described
 */
function several({ label, choices }, leftOut) {
  const allBut = (names) => choices.map(([name]) => name).filter((name) => !names.includes(name));
  const field = severalField(label, choices, allBut(Array.isArray(leftOut) ? leftOut : []));
  const setAll = (text, checked) => {
    const onclick = () => {
      for (const input of field.node.querySelectorAll("input")) input.checked = checked;
    };
    return h("button.plain", { type: "button", onclick }, text);
  };
  field.node.append(h("p.row", setAll(msg("Select all"), true), setAll(msg("Select none"), false)));
  return {
    node: field.node,
    get value() {
      return field.value.join(",") || "none";
    },
    get typed() {
      return allBut(field.value);
    },
  };
}

/** @param {Api.FieldView} described */
function input(described, typed, emptyList) {
  const { kind, label, hint: help, choices } = described;
  const value = typed ?? described.value;
  switch (kind) {
    case "number":
      return numberField(label, value, { help });
    case "flag":
      return switchField(label, value, { help });
    case "list":
      return textField(label, [value].flat().join(", "), { help, placeholder: emptyList });
    case "choice": {
      const isOffered = choices.some(([each]) => each === value);
      return choiceField(label, choices, isOffered ? value : described.value);
    }
    case "several":
      return several(described, typed);
    case "dice":
      return diceField(described.dice, null, value ?? []);
    case "group":
      return formOf(described.fields, { typed });
    default:
      return textField(label, value, { help });
  }
}

/**
 * A form of the described fields. Its `value` is what to send to the server. Its `typed` is all that
 * was entered, even in fields that are switched off, and a later form can start from it.
 * `emptyList` is the placeholder of a list field.
 * @param {Api.FieldView[]} described
 */
export function formOf(described, { typed = {}, emptyList = null } = {}) {
  const inputs = described.map((each) => [each.name, input(each, typed[each.name], emptyList)]);
  const under = (name) =>
    fieldsOf(Object.fromEntries(inputs.filter((_, at) => described[at].switch?.name === name)));
  const always = under(undefined);
  const switches = new Map(
    described.filter((each) => each.switch).map((each) => [each.switch.name, each.switch]),
  );
  const sections = [...switches.values()].map(({ name, label, hint: help }) => {
    const fields = under(name);
    const onchange = (on) => {
      fields.node.hidden = !on;
    };
    const toggle = switchField(label, typed[name], { help, onchange });
    onchange(toggle.value);
    return { name, toggle, fields };
  });
  always.node.append(...sections.flatMap(({ toggle, fields }) => [toggle.node, fields.node]));
  return {
    node: always.node,
    get value() {
      const inUse = sections.filter(({ toggle }) => toggle.value);
      return Object.assign(always.value, ...inUse.map(({ fields }) => fields.value));
    },
    get typed() {
      const all = [...inputs, ...sections.map(({ name, toggle }) => [name, toggle])];
      return Object.fromEntries(all.map(([name, each]) => [name, each.typed ?? each.value]));
    },
  };
}
