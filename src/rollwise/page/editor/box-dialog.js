// The dialog that edits one box: its name, the dice that it needs, and what it scores.

import { disabledBecause, h, range, set } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { closed, openDialog } from "../ui/dialog.js";
import { choiceField, fieldsOf, numberField, severalField, textField } from "../ui/fields.js";
import { problemIn } from "../ui/problem.js";

/** @type {Api.BoxDefinition} */
const NEW_BOX = { groups: [2, 2], points: "matched" };

/** Digits become a number. Other text is sent as typed, so that the server can say what is wrong. */
const asNumber = (typed) => (/^\d+$/.test(typed) ? Number(typed) : typed);

/** @param {Api.BoxDefinition} definition */
function needsFields({ groups = [3], run = 4, faces = [], only = [] }) {
  const sides = range(6).map((at) => [at + 1, at + 1]);
  return {
    groups: textField(msg("How many alike"), groups.join(" + "), {
      help: msg("3 for three alike, 3 + 2 for a full house"),
    }),
    run: numberField(msg("How many in a row"), run),
    faces: severalField(msg("Each of these must show"), sides, faces),
    only: severalField(msg("No other face may show"), sides, only),
  };
}

/**
 * Edit a box, or a new one if it is null. `save` takes `{ name, ...definition }`, and rejects if
 * the rules do not allow it. Resolves to whether it was saved.
 * @param {Api.EditableBox | null} box
 */
export async function openBoxDialog(box, { mayRename, save }) {
  const definition = box?.definition ?? NEW_BOX;
  const details = needsFields(definition);
  const kinds = [
    ["groups", msg("Dice alike")],
    ["run", msg("A straight")],
    ["faces", msg("Certain faces")],
    ["only", msg("Only some faces")],
    ["any", msg("Any dice")],
  ];
  const kind = Object.keys(details).find((name) => name in definition) ?? "any";
  const needs = choiceField(msg("It needs"), kinds, kind, showChosen);
  const sums = [
    ["fixed", msg("Fixed points")],
    ["matched", msg("The dice that fit")],
    ["all", msg("All the dice")],
  ];
  const worth = definition.points;
  const isFixed = typeof worth === "number";
  const [scored, onTop = 0] = isFixed ? ["fixed"] : worth.split("+");
  const scores = choiceField(msg("It scores"), sums, scored, showChosen);
  const added = numberField(msg("Points on top"), onTop);
  const points = numberField(msg("Points"), isFixed ? worth : 25);
  const name = mayRename && textField(msg("Name"), box?.title, { class: "long", required: true });
  const fields = fieldsOf({ name, needs, ...details, scores, points, added });
  const problem = problemIn(fields.node);
  const done = h("button.main.big", box ? msg("Change the box") : msg("Add the box"));

  function showChosen() {
    for (const [each, field] of Object.entries(details)) field.node.hidden = each !== needs.value;
    points.node.hidden = scores.value !== "fixed";
    added.node.hidden = !points.node.hidden;
  }

  function changed() {
    const { groups, run, faces, only } = fields.value;
    return {
      name: name ? name.value : box.name,
      groups: groups
        ?.split(/[\s+,]+/)
        .filter(Boolean)
        .map(asNumber),
      run: run === undefined ? run : asNumber(run),
      faces,
      only,
      points:
        scores.value === "fixed" ? asNumber(points.value) : `${scores.value}+${added.value || 0}`,
    };
  }

  /** The name of this dialog's field that an error's path, such as "boxes.pair.groups", is about. */
  function fieldFor(path) {
    const [option, boxName, key] = path?.split(".") ?? [];
    if (option !== "boxes") return null;
    if (key === "points" && points.node.hidden) return "added";
    return boxName ? (key ?? needs.value) : "name";
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (done.ariaDisabled === "true") return;
    set(done, disabledBecause(msg("Checking…")));
    try {
      await save(changed());
      dialog.close("saved");
    } catch ({ field, message }) {
      if (!problem.showIfOwn({ field: fieldFor(field), message })) problem.show({ message });
    }
    set(done, disabledBecause(null));
  }

  showChosen();
  const form = h("form.fields.box-form", { onsubmit }, fields.node, done);
  const dialog = openDialog(box?.title ?? msg("A box of your own"), form);
  return Boolean(await closed(dialog));
}
