// The choice of a game's rule set and house rules. The server checks the rules after each change,
// and answers with their name and the fields that now apply.

import { orNull, retrying } from "../lib/api.js";
import { fill, h, stylesLoaded } from "../lib/dom.js";
import { ruleNotes, titleOf } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { fold } from "./fields.js";
import { checkRules } from "./how-to-play.js";
import { problemIn } from "./problem.js";
import { ruleFields } from "./rule-fields.js";
import { asPlayed, ruleSetChoice } from "./rule-set-choice.js";

/** These rules are set by the choice of rule set or by the editor, and get no field here. */
const NOT_ORDINARY_FIELDS = ["rules", "name", "boxes", "drop"];

/**
 * A field whose value is the rules as chosen, whether or not the server has answered yet.
 * `onChecked` is called whenever the server accepts the rules. If it refuses `wanted`, the field
 * starts from `otherwise`.
 * @param {Page.Game} game
 */
export async function houseRules(game, wanted, { otherwise = {}, onChecked, signal }) {
  const fields = ruleFields();
  const problem = problemIn(fields.node);
  const summary = h("span");
  let checked = await accepted(wanted).catch((error) => {
    toast(msg("Those rules cannot be used. {reason}", { reason: error.message }));
    return accepted(otherwise).catch(() => accepted({}));
  });
  const sets = checked.rule_fields.find(({ name }) => name === "rules");
  const ruleSet = sets && ruleSetChoice(game, sets, startAfresh);
  /** The rules that edits apply to. While the fields are inert, they still show the previous rules. */
  let base = checked.chosen_rules;
  let editor;
  let latestRequest = 0;
  let checking;
  let changing;

  const value = () => (fields.node.inert ? base : fields.applyTo(base));

  /**
   * Have the server check some rules. A rule that no longer applies is left out: for example, the
   * bonus threshold once there is no bonus.
   * @returns {Promise<Api.DescribedRules>}
   */
  async function accepted(rules) {
    try {
      return await retrying(() => checkRules(game, rules));
    } catch (error) {
      if (!fields.has(error.field) || !(error.field in rules)) throw error;
      const { [error.field]: _, ...others } = rules;
      const without = await orNull(accepted(others));
      if (!without || without.rule_fields.some(({ name }) => name === error.field)) throw error;
      return without;
    }
  }

  /** @param {Api.DescribedRules} answer */
  function show(answer, sent = null) {
    checked = answer;
    base = checked.chosen_rules;
    if (signal.aborted) return;
    problem.clear();
    const own = checked.rule_fields.filter(({ name }) => !NOT_ORDINARY_FIELDS.includes(name));
    const groups = own.filter(({ kind }) => kind === "group");
    fields.draw([...own.filter((field) => !groups.includes(field)), ...groups], sent);
    fields.node.inert = false;
    editor?.draw(checked);
    return showName();
  }

  /** Show the rules' name. It can change when rules are kept or forgotten, as well as by an edit. */
  function showName() {
    if (signal.aborted) return;
    const title = game.rule_sets.length ? titleOf(game, asPlayed(game, checked.rules)) : "";
    fill(summary, joined([title, ruleNotes(checked)], ", "));
    ruleSet?.draw(checked.rules);
    return onChecked(checked);
  }

  /**
   * Use these rules if the server accepts them, and resolve to its answer. Otherwise it rejects,
   * and nothing has changed. `onRefused` is then called, unless newer rules were proposed.
   */
  function propose(rules, onRefused) {
    const [request, sent] = [++latestRequest, fields.typed()];
    const answered = accepted(rules).then(async (answer) => {
      if (request === latestRequest) await show(answer, sent);
      return answer;
    });
    checking = answered.catch((error) => {
      if (request === latestRequest && !signal.aborted) return onRefused?.(error);
    });
    return answered;
  }

  function startAfresh(rules) {
    ruleSet?.offerUndo();
    base = rules;
    fields.node.inert = true;
    problem.clear();
    editor?.startAfresh();
    propose(rules, (error) => {
      toast(error.message);
      return show(checked);
    });
    return checking;
  }

  async function settled() {
    for (let awaited; awaited !== checking; await awaited) awaited = checking;
  }

  /** Resolves to the rules once every change so far has been answered. */
  const current = () => Promise.resolve(changing).then(settled).then(value);

  /**
   * Replace the rules with `edit(rules)`, and resolve to the server's answer, even if the screen is
   * left meanwhile. Changes are queued, so that each starts from the result of the one before.
   */
  function change(edit) {
    const answered = current().then((rules) => propose(edit(rules)));
    changing = answered.catch(() => {});
    return answered;
  }

  async function openEditor() {
    node.ontoggle = null;
    const ruleEditor = (await orNull(game.loadEditor()))?.ruleEditor;
    // A browser does not ask again for a module that it failed to fetch.
    if (!ruleEditor) return toast(msg("The box editor did not load. Reload the page to get it."));
    await stylesLoaded();
    editor = ruleEditor(game, { signal, startAfresh, current, change, onKept: showName });
    editor.draw(checked);
    fields.node.before(editor.above);
    fields.node.after(editor.below);
  }

  const usual = h(
    "button.plain",
    { type: "button", onclick: () => startAfresh(ruleSet ? { rules: base.rules } : {}) },
    msg("Use the usual rules"),
  );
  const node = fold(msg("House rules"), summary, fields.node, usual);
  if (game.loadEditor) node.ontoggle = openEditor;
  fields.node.onchange = () => {
    propose(value(), problem.show);
  };
  await show(checked);
  const typed = () => (editor && !fields.node.inert ? editor.named(value()) : value());
  return {
    node,
    /** The choice of rule set, if the game has several. The caller places it outside the fold. */
    ruleSetNode: ruleSet?.node,
    get value() {
      return asPlayed(game, typed());
    },
    /** Like `value`, but named rules that were edited still have their name. */
    get typed() {
      return typed();
    },
    /** Resolves once the last change has been answered, and `onChecked` has been called. */
    settled,
    showIfOwn: (error) => problem.showIfOwn(error) || Boolean(editor?.showIfOwn(error)),
  };
}
