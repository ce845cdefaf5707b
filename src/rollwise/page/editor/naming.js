// Naming the rules, and keeping them under that name.

import { fill, h } from "../lib/dom.js";
import { forgetRules, isKept, keepRules, keptAs } from "../lib/kept-rules.js";
import { msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { confirmed } from "../ui/dialog.js";
import { fieldsOf, textField } from "../ui/fields.js";
import { problemIn } from "../ui/problem.js";
import { isChangedFromKept } from "../ui/rule-set-choice.js";

/** @param {Page.Game} game @param {import("./editor.js").HouseRules} house */
export function naming(game, house) {
  const name = textField(msg("Name these rules"), "", { class: "long", oninput: drawButton });
  const input = name.node.querySelector("input");
  const button = h("button", { type: "button" });
  const note = h("small");
  const node = h(".fields.naming", fieldsOf({ name }).node, note, button);
  const problem = problemIn(node);
  let rules = {};
  let isBusy = false;

  /** Run one action at a time. If it fails after the screen was left, the error is shown as a toast. */
  const guarded = (act) => async () => {
    if (isBusy) return;
    isBusy = true;
    problem.clear();
    try {
      await act();
    } catch (error) {
      if (house.signal.aborted) toast(error.message);
      else problem.show(error);
    }
    isBusy = false;
    house.onKept();
    drawButton();
  };

  /** The given rules, with the name that is in the field now. */
  function named(given) {
    const { name: _, ...others } = given;
    return name.value ? { ...given, name: name.value } : others;
  }

  async function keep() {
    if (!name.value) {
      return problem.showIfOwn({ field: "name", message: msg("Give the rules a name first.") });
    }
    const values = { name: name.value };
    const replaces = keptAs(game, name.value) && !isKept(game, named(rules));
    const question = msg("These rules would take the place of those kept as {name}.", values);
    if (replaces && !(await confirmed(msg("Replace them?"), question, msg("Replace")))) return;
    await keepRules(game, { ...(await house.current()), ...values });
    toast(msg("{name} is kept with your games, among the rule sets.", values));
    if (!house.signal.aborted) await house.change(named);
  }

  async function forget() {
    const { name: kept } = rules;
    const question = msg("Forget {name}?", { name: kept });
    if (
      !(await confirmed(
        question,
        msg("Games played by these rules stay as they are."),
        msg("Forget"),
      ))
    )
      return;
    await forgetRules(game, kept);
    input.value = "";
    await house.change(named);
  }

  function drawButton() {
    const isOwn = name.value === rules.name && keptAs(game, rules.name);
    const [label, onclick] =
      isOwn && isKept(game, rules)
        ? [msg("Forget these rules"), forget]
        : [isOwn ? msg("Keep the changes") : msg("Keep them for next time"), keep];
    fill(button, label).onclick = guarded(onclick);
    note.hidden = !isChangedFromKept(game, named(rules));
    note.textContent = msg(
      "These differ from the rules kept as {name}, and get that name only if you keep them.",
      { name: name.value },
    );
  }

  function draw(latest) {
    if (latest.name !== rules.name) input.value = latest.name ?? "";
    rules = latest;
    drawButton();
  }

  // Enter in this field keeps the rules. It must not submit the form, which would start a game.
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    guarded(keep)();
  };
  return { node, draw, named, showIfOwn: problem.showIfOwn };
}
