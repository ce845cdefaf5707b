// Form fields. Each is { node, value }, where `value` reads what the person has chosen.

import { h, set } from "../lib/dom.js";

let made = 0;

const field = (node, read) => ({
  node,
  get value() {
    return read();
  },
});

const words = (label, help) => h("span.words", h("span", label), help && h("small", help));

/** A line of text or a number. It goes to the server as typed: empty never means the default. */
export function textField(label, value, { help, ...attributes } = {}) {
  const input = h("input", { value: String(value ?? ""), autocomplete: "off", ...attributes });
  return field(h("label.field", words(label, help), input), () => input.value.trim());
}

export const numberField = (label, value, options) =>
  textField(label, value, { inputmode: "numeric", size: 4, ...options });

export function switchField(label, checked, { help, onchange } = {}) {
  const input = h("input", { type: "checkbox", role: "switch", checked: Boolean(checked) });
  input.onchange = () => onchange?.(input.checked);
  return field(h("label.field", words(label, help), input), () => input.checked);
}

function group(type, legend, options, isChosen, onchange) {
  const name = `choice-${made++}`;
  const inputs = options.map(([value]) =>
    h("input", { type, name, checked: isChosen(value), onchange: () => onchange?.(value) }),
  );
  const labels = options.map(([, label], at) => h("label", inputs[at], h("span", label)));
  return {
    node: h(`fieldset.choices.${type}`, h("legend", legend), h("div", labels)),
    chosen: () => options.filter((_, at) => inputs[at].checked).map(([value]) => value),
  };
}

/** One of a few `[value, label]` options, all in view. */
export function choiceField(legend, options, value, onchange) {
  const { node, chosen } = group("radio", legend, options, (each) => each === value, onchange);
  return field(node, () => chosen()[0]);
}

/** Any number of `[value, label]` options. */
export function severalField(legend, options, values) {
  const { node, chosen } = group("checkbox", legend, options, (each) => values.includes(each));
  return field(node, chosen);
}

/** Named fields as one, whose value has each field's by its name. Hidden ones are left out. */
export function fieldsOf(fields) {
  const entries = Object.entries(fields).filter(([, each]) => each);
  for (const [name, each] of entries) set(each.node, { "data-field": name });
  const node = h(
    ".fields",
    entries.map(([, each]) => each.node),
  );
  const shown = () => entries.filter(([, each]) => !each.node.hidden);
  return field(node, () => Object.fromEntries(shown().map(([name, each]) => [name, each.value])));
}

/** A part of a form that is one tap away. */
export const fold = (title, summary, ...content) =>
  h("details.fold", h("summary", words(title, summary)), h(".fields", content));

/** A row of `[address, label, isCurrent]` links. */
export const tabs = (label, links) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    links.map(([href, text, isCurrent]) =>
      h("a.button", { href, "aria-current": isCurrent ? "page" : null }, text),
    ),
  );
