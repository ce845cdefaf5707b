// Setting up a game. Everything has a good default, so Play is all that has to be pressed.

import { call } from "../lib/api.js";
import { disabledBecause, h, set, useStyle } from "../lib/dom.js";
import { addressOf, loadGame, rulesIn, titleOf } from "../lib/games.js";
import { keepRules, keptAs } from "../lib/kept-rules.js";
import { msg } from "../lib/messages.js";
import { toast } from "../lib/notices.js";
import { here, navigate, replaceAddress, setTitle } from "../lib/router.js";
import { recall, remember } from "../lib/storage.js";
import { bar, settingsButton } from "../ui/bar.js";
import { evenChoice } from "../ui/even.js";
import { fieldsOf, switchField } from "../ui/fields.js";
import { houseRules } from "../ui/house-rules.js";
import { howToPlayButton } from "../ui/how-to-play.js";
import { problemIn } from "../ui/problem.js";
import { realDice } from "../ui/real-dice.js";
import { asPlayed } from "../ui/rule-set-choice.js";
import { seating } from "../ui/seating.js";
import { targetChoice } from "../ui/target.js";

useStyle(import.meta.url);

/** @param {Page.Visit} visit */
export default async function setup({ params: [name], query, signal }) {
  const game = await loadGame(name);
  const last = recall(`setup:${name}`, {});
  let isShown = false;
  const seats = seating(game, last.seats, recall("name", ""), onChanged);
  /** The latest rules that the server has accepted. */
  let checkedRules;
  // Start from the rules in the address. If it has none, start from the rules last used,
  // or else from those that are usual in the reader's language.
  const wanted = rulesIn(query, game) ?? last.rules ?? game.familiar_rules;
  const rules = await houseRules(game, wanted, { otherwise: last.rules, onChecked, signal });
  const coaching = switchField(msg("Coach"), last.coaching, {
    help: msg("Graded choices, and hints for everyone"),
  });
  const fields = fieldsOf({ rules, coaching: game.has_choices && coaching });
  const dice = realDice(query.has("pad") ? { real_dice: true, pad: true } : last, (isPad) => {
    seats.onlyPeople(isPad);
    coaching.node.hidden = isPad;
    onChanged();
  });
  const slow = switchField(msg("Slow game"), last.slow, {
    help: msg("Take days over it. Nobody is hurried"),
  });
  const target = game.hasTarget ? targetChoice(game, last, soloGame, signal) : null;
  fields.node.append(target?.node ?? "", dice.node);
  const sitting = () => ({ seats: seats.value, names: seats.names, rules: checkedRules });
  const even = evenChoice(game, last, sitting, () => save(), signal);
  const hasMember = () => seats.value.some((seat) => seat.member);
  const isShared = () => hasMember() || seats.value.some((seat) => seat.open);
  let hadMember = hasMember();
  const play = h("button.main.big", msg("Play"));
  const foot = h(".setup-go", play);
  const problem = problemIn(foot);

  /** The rules and the player, if one person is to play alone and so may set a target. */
  function soloGame() {
    const [{ name: player }, ...others] = seats.value;
    return player && !others.length && !dice.value.pad ? { rules: rules.value, player } : null;
  }

  /** Save every choice, so that set-up next opens as it was left. */
  function save(more) {
    const others = { ...dice.value, coaching: coaching.value, slow: slow.value, ...target?.chosen };
    remember(`setup:${name}`, {
      ...others,
      ...even.chosen,
      seats: seats.typed,
      rules: checkedRules,
      ...more,
    });
  }

  /** Draw the choices that depend on the others. */
  function drawChoices() {
    target?.draw();
    even.draw();
    slow.node.hidden = !isShared();
    // A member gets no invitation, and may not see the game today.
    if (hasMember() && !hadMember) slow.node.querySelector("input").checked = true;
    hadMember = hasMember();
  }

  function onChanged() {
    if (!isShown) return;
    drawChoices();
    save();
  }

  /** Put the current rules in the address, so that a reload keeps them. */
  function showInAddress(shown) {
    const address = addressOf("new", game, shown);
    if (address !== here().pathname + here().search) replaceAddress(address);
  }

  /** @param {Api.DescribedRules} checked */
  function onChecked(checked) {
    checkedRules = checked.rules;
    if (!isShown) return;
    onChanged();
    const title = titleOf(game, asPlayed(game, checkedRules));
    document.querySelector("h1").textContent = title;
    setTitle(title);
    showInAddress(checkedRules);
  }

  /** Starting a game by rules with a new name saves them. If that fails, the game still starts. */
  function keepIfNew(played) {
    if (!played.name || keptAs(game, played.name)) return;
    return keepRules(game, played).catch((error) => toast(error.message));
  }

  async function start(event) {
    event.preventDefault();
    if (play.ariaDisabled === "true") return;
    set(play, disabledBecause(msg("The game is starting.")));
    problem.clear();
    try {
      const { shown } = even;
      if (!(await seats.confirmNames())) return set(play, disabledBecause(null));
      const aim = await target?.rules();
      const headStarts = await even.rules(rules.settled, shown);
      const table = await call("open_table", {
        game: name,
        rules: { ...rules.value, ...aim, ...headStarts },
        seats: seats.value,
        coaching: fields.value.coaching,
        real_dice: dice.value.real_dice,
        pad: dice.value.pad,
        slow: isShared() && slow.value,
      });
      // The target is not saved, because the next game may have a new record to beat.
      const { target: _, ...played } = table.rules;
      save({ rules: played, own_target: undefined });
      await keepIfNew(played);
      remember(
        "name",
        seats.typed.find((seat) => seat.name && !seat.member)?.name ?? recall("name"),
      );
      if (!signal.aborted) await navigate(`/t/${table.id}`, { preloaded: table, replace: true });
    } catch (error) {
      if (![seats, even, target, rules].some((part) => part?.showIfOwn(error))) problem.show(error);
      set(play, disabledBecause(null));
    }
  }

  // Rules that are still being typed go in the address too, unchecked, so that a reload keeps them.
  rules.node.addEventListener("input", () => showInAddress(rules.typed));
  target?.node.addEventListener("input", () => save());
  const title = titleOf(game, rules.value);
  const onclick = ({ target }) => target.closest("button") && problem.clear();
  return {
    title,
    bar: bar({ title, tools: [howToPlayButton(game, () => rules.value), settingsButton()] }),
    content: h(
      "form.page.setup",
      { onsubmit: start, oninput: problem.clear, onchange: () => save(), onclick },
      h(
        ".setup-banner.game-surface",
        { "data-game": name },
        h("span", { "aria-hidden": true }, game.art()),
        h("p", game.pitch),
      ),
      rules.ruleSetNode && h(".paper.setup-rule-set", rules.ruleSetNode),
      h(
        "section.paper",
        h("h2.eyebrow", msg("Players, in order of play")),
        seats.node,
        even.node,
        slow.node,
      ),
      h(".paper", fields.node),
      foot,
    ),
    shown() {
      isShown = true;
      drawChoices();
    },
  };
}
