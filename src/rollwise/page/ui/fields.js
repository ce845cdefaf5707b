// Form fields. Each is { node, value }, where `value` reads what the person has chosen.

import { h, set } from "../lib/dom.js";
import { msg, plural } from "../lib/messages.js";

let groupCount = 0;

const field = (node, read) => ({
  node,
  get value() {
    return read();
  },
});

const words = (label, help) => h("span.words", h("span", label), help && h("small", help));

/**
 * A line of text or a number. It is sent as typed, so an empty field does not mean the default.
 * @param {string} label
 * @param {unknown} value
 * @param {Record<string, unknown>} options `help`, and any attributes of the input
 */
export function textField(label, value, { help, ...attributes } = {}) {
  const input = h("input", { value: String(value ?? ""), autocomplete: "off", ...attributes });
  return field(h("label.field", words(label, help), input), () => input.value.trim());
}

/** A text field on a line of its own. An error whose `field` is `name` is shown under it. */
export function wideField(name, label, value, options) {
  const made = textField(label, value, options);
  made.node.classList.add("wide");
  made.node.dataset.field = name;
  return made;
}

export const numberField = (label, value, options) =>
  textField(label, value, { inputmode: "numeric", size: 4, ...options });

/** @type {(name: string, total: number | string) => HTMLInputElement} */
export const totalInput = (name, total) =>
  h("input.total", {
    "aria-label": msg("Total of {name}", { name }),
    placeholder: msg("Total"),
    value: String(total),
    inputmode: "numeric",
    autocomplete: "off",
  });

/** A day, such as "2024-03-17", or empty. */
export function dateField(label, value, onchange = null) {
  const input = h("input", { type: "date", value: value ?? "", min: "1971-01-01", onchange });
  return field(h("label.field", words(label), input), () => input.value);
}

/** One of many `[value, label]` options, in a menu. */
export function selectField(label, options, value, onchange) {
  const read = () => options[select.selectedIndex][0];
  const select = h(
    "select",
    { onchange: () => onchange(read()) },
    options.map(([each, text]) => h("option", { selected: each === value }, text)),
  );
  return field(h("label.field", words(label), select), read);
}

export function switchField(label, checked, { help = null, onchange = null } = {}) {
  const input = h("input", { type: "checkbox", role: "switch", checked: Boolean(checked) });
  input.onchange = () => onchange?.(input.checked);
  return field(h("label.field", words(label, help), input), () => input.checked);
}

function group(type, legend, options, isChosen, onchange) {
  const name = `choice-${groupCount++}`;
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

/** Several fields as one. Its value is an object of their values by name, without hidden fields. */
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

/** A section that is folded away until its title is tapped. */
export const fold = (title, summary, ...content) =>
  h("details.fold", h("summary", words(title, summary)), h(".fields", content));

/** The rest of a long list, folded away under "3 more". */
export const foldedRest = (selector, items) =>
  items.length > 0 &&
  fold(plural("{count} more", "{count} more", items.length), null, h(selector, items));

/** A row of `[address, label, isCurrent]` links. */
export const tabs = (label, links) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    links.map(([href, text, isCurrent]) =>
      h("a.button", { href, "aria-current": isCurrent ? "page" : null }, text),
    ),
  );
