// Advice for any position, for people at a real table.

import { call } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { marked } from "../lib/format.js";
import { allGames, loadGame, rulesIn } from "../lib/games.js";
import { msg } from "../lib/messages.js";
import { announce } from "../lib/notices.js";
import { here, replaceAddress } from "../lib/router.js";
import { recall, remember } from "../lib/storage.js";
import { confirmed } from "../ui/dialog.js";
import { foldedRest, tabs } from "../ui/fields.js";
import { formOf } from "../ui/form.js";
import { houseRules } from "../ui/house-rules.js";
import { moveName } from "../ui/phrases.js";
import { problemIn } from "../ui/problem.js";

useStyle(import.meta.url);

const SHOWN_AT_FIRST = 6;

const heading = (/** @type {Api.AdviceView["unit"]} */ unit) =>
  ({
    win: msg("Best first, by win chance"),
    chance: msg("Best first, by the chance of the target"),
    points: msg("Best first, by points to come"),
  })[unit];

/** @param {Api.AdviceView} advice */
function ranking({ unit, exact, moves, note }) {
  const rows = moves.map(({ words, shown, shown_loss: loss }) =>
    h(
      "li",
      moveName(words),
      h("span", marked(exact, shown)),
      h("small", loss === moves[0].shown_loss ? msg("best") : msg("{loss} less", { loss })),
    ),
  );
  return [
    h("h2.eyebrow", heading(unit)),
    h("ol.ranking.top", rows.slice(0, SHOWN_AT_FIRST)),
    foldedRest("ol.ranking", rows.slice(SHOWN_AT_FIRST)),
    h("small", note),
  ];
}

/** @param {Page.Visit} visit */
export default async function advice({ params: [name], query, signal }) {
  const games = await allGames();
  const game = await loadGame(name ?? recall("advice", games.at(-1).name));
  remember("advice", game.name);
  // What is on the screen is saved, so that a reload shows it again.
  const saved = recall(`advice:${game.name}`, { rules: recall(`setup:${game.name}`, {}).rules });
  const save = (change) => remember(`advice:${game.name}`, Object.assign(saved, change));
  const positionArea = h("div");
  const problem = problemIn(positionArea);
  const answer = h("section.paper.answer", { "aria-label": msg("Advice") });
  /** @type {Api.DescribedRules} */
  let checked;
  let position;
  let drawnFields;
  let latestRequest = 0;

  const showPrompt = () =>
    fill(answer, h("small", msg("Enter the position, and every move is ranked here.")));

  // Any edit clears the advice, which was for the position before the edit.
  function edited() {
    latestRequest += 1;
    showPrompt();
    problem.clear();
    save({
      position: { ...saved.position, ...position.typed },
      answered: false,
    });
  }

  // Drawing the fields again loses the focus, so it is done only if the rules need other fields.
  function drawPosition() {
    const wanted = JSON.stringify(checked.position_fields);
    if (wanted === drawnFields) return;
    drawnFields = wanted;
    position = formOf(checked.position_fields, { typed: saved.position });
    fill(positionArea, position.node);
  }

  /** @param {Api.DescribedRules} accepted */
  function onChecked(accepted) {
    checked = accepted;
    save({ rules: checked.rules });
    drawPosition();
  }

  const linked = rulesIn(query, game);
  if (linked) {
    save({ rules: linked, answered: false });
    // The rules leave the address, so that a reload does not undo later changes to them.
    replaceAddress(here().pathname);
  }
  const rules = await houseRules(game, saved.rules ?? {}, { onChecked, signal });

  async function ask() {
    const request = ++latestRequest;
    problem.clear();
    fill(answer, h("p.working", msg("Working it out…")));
    await rules.settled();
    const isWanted = () => request === latestRequest && !signal.aborted;
    await call("advise", { game: game.name, rules: rules.value, position: position.value }).then(
      (advice) => isWanted() && showAdvice(advice),
      (error) => isWanted() && showFailure(error),
    );
  }

  function showAnswer(content, spoken) {
    fill(answer, content).scrollIntoView({ block: "nearest" });
    announce(spoken);
  }

  /** @param {Api.AdviceView} advice */
  function showAdvice(advice) {
    save({ answered: true });
    showAnswer(ranking(advice), advice.sentence);
  }

  /** @param {Page.Failure} error */
  function showFailure(error) {
    save({ answered: false });
    if (problem.showIfOwn(error) || rules.showIfOwn(error)) showPrompt();
    else showAnswer(h("p.problem", error.message), error.message);
  }

  async function startAgain() {
    if (
      !(await confirmed(
        msg("Clear the position?"),
        msg("The rules stay as they are."),
        msg("Clear"),
      ))
    )
      return;
    edited();
    save({ position: {} });
    drawnFields = null;
    drawPosition();
  }

  function onclick({ target, detail }) {
    if (target.closest("button")) edited();
    // A tapped button gives up the focus, so that Enter asks for advice and does not press it again.
    if (detail) target.closest("button, summary")?.blur();
  }

  function onsubmit(event) {
    event.preventDefault();
    ask();
  }

  showPrompt();
  const links = games.map(({ name, title }) => [`/advice/${name}`, title, name === game.name]);
  return {
    title: msg("Advice"),
    content: h(
      ".page.advice",
      tabs(msg("Game"), links),
      h(
        "form.paper",
        { onsubmit },
        h(".fields", { oninput: edited, onclick }, rules.ruleSetNode, rules.node, positionArea),
        h("button.main.big", { "aria-keyshortcuts": "Enter" }, msg("Advise me")),
        h("button.plain", { type: "button", onclick: startAgain }, msg("Clear the position")),
      ),
      answer,
    ),
    shown: () => saved.answered && ask(),
  };
}
