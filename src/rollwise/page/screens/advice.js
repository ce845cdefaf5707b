// Advice for any position, for people at a real table.

import { post } from "../lib/api.js";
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

const heading = (unit) =>
  ({
    win: msg("Best first, by win chance"),
    chance: msg("Best first, by the chance of the target"),
    points: msg("Best first, by points to come"),
  })[unit];

function ranking({ unit, exact, moves, note }) {
  const row = ({ words, shown, shown_loss }) =>
    h(
      "li",
      moveName(words),
      h("span", marked(exact, shown)),
      h(
        "small",
        shown_loss === moves[0].shown_loss ? msg("best") : msg("{loss} less", { loss: shown_loss }),
      ),
    );
  return [
    h("h2.eyebrow", heading(unit)),
    h("ol.ranking.top", moves.slice(0, SHOWN_AT_FIRST).map(row)),
    foldedRest("ol.ranking", moves.slice(SHOWN_AT_FIRST).map(row)),
    h("small", note),
  ];
}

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
    const body = { rules: rules.value, position: position.value };
    const got = await post(`/games/${game.name}/advice`, body).catch((error) => error);
    if (request !== latestRequest || signal.aborted) return;
    save({ answered: Boolean(got.moves) });
    if (problem.showIfOwn(got) || rules.showIfOwn(got)) return showPrompt();
    fill(answer, got.moves ? ranking(got) : h("p.problem", got.message));
    answer.scrollIntoView({ block: "nearest" });
    announce(got.sentence ?? got.message);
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
  const tab = ({ name, title }) => [`/advice/${name}`, title, name === game.name];
  return {
    title: msg("Advice"),
    content: h(
      ".page.advice",
      tabs(msg("Game"), games.map(tab)),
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
