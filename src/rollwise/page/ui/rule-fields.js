// The fields of the house rules. A change to one field can add, remove or refill others. Only those
// are drawn again, so that the rest keep their focus and whatever is being typed in them.

import { h } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { formOf } from "./form.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const isGroup = (value) => value?.constructor === Object;
const layoutOf = (field) => JSON.stringify(field, (key, part) => (key === "value" ? null : part));

/** `rules`, updated with each value that differs between `before` and `now`. */
function edited(rules, before, now) {
  const changes = Object.entries(now)
    .filter(([name, value]) => !same(value, before[name]))
    .map(([name, value]) => [
      name,
      isGroup(value) ? edited(rules?.[name], before[name], value) : value,
    ]);
  return { ...rules, ...Object.fromEntries(changes) };
}

export function ruleFields() {
  const node = h(".fields");
  /** For each field, by its name: its form, its layout, and the value that the server last gave. */
  let drawn = new Map();

  const gathered = (read) => Object.assign({}, ...[...drawn.values()].map(read));
  const typed = () => gathered(({ form }) => form.value);

  /**
   * `sent` is what was typed when the server was asked. Anything typed since is kept.
   * @param {Api.FieldView[]} described
   */
  function draw(described, sent) {
    const entries = described.map((field) => {
      const { name } = field;
      const form = formOf([field], { emptyList: msg("none") });
      const fresh = { name, form, layout: layoutOf(field), shown: form.value };
      const old = drawn.get(name);
      if (old?.layout !== fresh.layout) return fresh;
      const now = old.form.value;
      const stays = same(now, fresh.shown) || (sent && !same(now[name], sent[name]));
      return stays ? { ...fresh, form: old.form } : fresh;
    });
    drawn = new Map(entries.map((entry) => [entry.name, entry]));
    const nodes = [...drawn.values()].map(({ form }) => form.node);
    for (const child of [...node.children]) if (!nodes.includes(child)) child.remove();
    for (const [at, each] of nodes.entries()) {
      if (node.children[at] !== each) node.insertBefore(each, node.children[at] ?? null);
    }
  }

  return {
    node,
    draw,
    typed,
    has: (name) => drawn.has(name),
    /** The rules with the edits that have been made since the last `draw`. */
    applyTo: (rules) =>
      edited(
        rules,
        gathered(({ shown }) => shown),
        typed(),
      ),
  };
}
