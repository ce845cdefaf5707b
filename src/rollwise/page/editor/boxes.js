// The card's boxes: change one, drop one, put one back, or add one's own.

import { failure, retrying } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { joined, msg, plural } from "../lib/messages.js";
import { announce } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { fold } from "../ui/fields.js";
import { checkRules } from "../ui/how-to-play.js";
import { icon, iconButton } from "../ui/icons.js";
import { problemIn } from "../ui/problem.js";
import { openBoxDialog } from "./box-dialog.js";
import { removedWith, withBox, withBoxBack, withoutBox } from "./box-edits.js";

/** @param {Api.DescribedRules} checked */
const boxesOf = (checked) =>
  /** @type {Api.EditableBox[]} */ (checked.rule_fields.find(({ kind }) => kind === "boxes").value);

/** @param {Page.Game} game @param {import("./editor.js").HouseRules} house */
export function boxList(game, house) {
  const summary = h("span");
  const list = h("ul.box-list");
  const problem = problemIn(list);
  const add = h(
    "button",
    { type: "button", onclick: () => edit(null) },
    icon("add"),
    msg("Add a box"),
  );
  /** @type {Map<string, Promise<Api.EditableBox[]>>} */
  const usualCards = new Map();
  /**
   * The rule set's own boxes, except any that was dropped and then added again as a new box.
   * @type {Api.EditableBox[]}
   */
  let usual = [];
  /** @type {Api.DescribedRules} */
  let latest;
  /** For each box that was dropped on this screen, by its name: what is needed to put it back. */
  let dropped = new Map();
  /** The box in each row of the list, including the dropped ones. @type {Api.EditableBox[]} */
  let rows;
  const changing = new Set();

  const isUsual = (/** @type {Api.EditableBox} */ { name }) =>
    usual.some((box) => box.name === name);
  const onCard = (/** @type {Api.EditableBox} */ box) =>
    boxesOf(latest).find(({ name }) => name === box.name);

  /** Focus a box's first (0) or last (-1) button, or "Add a box" if the box has no row. */
  function focusOn(name, at) {
    const row = list.querySelector(`[data-field="${CSS.escape(name)}"]`);
    (row ? [...row.querySelectorAll("button")].at(at) : add).focus();
  }

  /** @param {Api.EditableBox | null} box */
  async function edit(box) {
    async function save(changed) {
      // With another box's name, this box would silently replace that one.
      const others = boxesOf(latest).filter(({ name }) => name !== box?.name);
      if (others.some(({ title }) => title.toLowerCase() === changed.name.toLowerCase())) {
        throw failure(422, msg("The card has a box of that name. Choose another."), "boxes");
      }
      await house.change((rules) => withBox(rules, box, changed));
    }
    if (!(await openBoxDialog(box, { mayRename: !box || !isUsual(box), save }))) return;
    await draw(latest);
    focusOn(box?.name ?? "", 0);
  }

  /** @param {Api.EditableBox} box */
  async function drop(box) {
    let before;
    const { rules: after } = await house.change((rules) => {
      before = rules;
      return withoutBox(rules, box, isUsual(box));
    });
    dropped.set(box.name, removedWith(box, before, after));
  }

  /** @param {Api.EditableBox} box */
  async function putBack(box) {
    await house.change((rules) => {
      const card = rows.filter((each) => each.name === box.name || onCard(each));
      return withBoxBack(rules, box, isUsual(box), card, dropped.get(box.name));
    });
    dropped.delete(box.name);
  }

  /** @param {Api.EditableBox} box */
  async function apply(box, change, told) {
    if (changing.has(box.name)) return;
    changing.add(box.name);
    problem.clear();
    try {
      await change(box);
      await draw(latest);
      focusOn(box.name, -1);
      announce(told);
    } catch ({ message }) {
      problem.show({ field: box.name, message });
    }
    changing.delete(box.name);
  }

  /** @param {Api.EditableBox} box */
  function row(box) {
    const values = { box: box.title };
    const words = h("span.words", h("bdi", box.title), h("small", box.help));
    const onDrop = () => apply(box, drop, msg("{box} is dropped.", values));
    const change = { type: "button", onclick: () => edit(box) };
    return h(
      "li",
      { "data-field": box.name },
      box.definition ? h("button.bare", change, words, icon("edit")) : words,
      iconButton("bin", msg("Drop {box}", values), onDrop),
    );
  }

  /** @param {Api.EditableBox} box */
  function droppedRow(box) {
    const values = { box: box.title };
    const onclick = () => apply(box, putBack, msg("{box} is back.", values));
    const label = msg("Put back {box}", values);
    return h(
      "li",
      { "data-field": box.name },
      h("span.words", h("s", box.title), h("small", msg("Dropped"))),
      h("button.plain", { type: "button", onclick, "aria-label": label }, msg("Put back")),
    );
  }

  // The dropped boxes are saved over a reload, so that they can still be put back.
  const key = `dropped:${game.name}`;
  function beforeReload() {
    if (dropped.size) remember(key, { rules: latest.rules, dropped: [...dropped], rows });
  }
  addEventListener("pagehide", beforeReload, { signal: house.signal });

  function afterReload(rules) {
    const left = recall(key);
    remember(key, null);
    if (JSON.stringify(left?.rules) !== JSON.stringify(rules)) return;
    dropped = new Map(left.dropped);
    rows = left.rows;
  }

  /** @param {Api.DescribedRules} checked */
  async function draw(checked) {
    if (!latest) afterReload(checked.rules);
    latest = checked;
    const { rules } = checked.rules;
    if (!usualCards.has(rules)) {
      usualCards.set(rules, retrying(() => checkRules(game, { rules })).then(boxesOf));
    }
    const named = await usualCards.get(rules).catch((error) => {
      usualCards.delete(rules);
      problem.show(error);
    });
    if (!named || checked !== latest) return;
    const boxes = boxesOf(checked);
    const isMoved = (name) =>
      checked.rules.drop?.includes(name) && boxes.some((box) => box.name === name);
    usual = named.filter((box) => !isMoved(box.name));
    // A dropped box keeps its row, so that it can be put back and the other rows do not shift.
    const before = rows ?? usual;
    rows = [...boxes];
    for (const [at, box] of before.entries()) {
      const mayComeBack = isUsual(box) || dropped.has(box.name) || changing.has(box.name);
      if (mayComeBack && !onCard(box)) rows.splice(at, 0, box);
    }
    fill(
      list,
      rows.map((box) => (onCard(box) ? row(box) : droppedRow(box))),
    );
    const count = plural("{count} box", "{count} boxes", boxes.length);
    fill(summary, joined([count, msg("change, drop or add")], msg(": ")));
  }

  function forgetDropped() {
    dropped.clear();
    rows = undefined;
  }

  return { node: fold(msg("The card"), summary, list, add), draw, forgetDropped };
}
