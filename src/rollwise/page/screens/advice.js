// Advice for any position, for people at a real table.

import { post } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { marked } from "../lib/format.js";
import { allGames, loadGame, rulesIn } from "../lib/games.js";
import { msg, plural } from "../lib/messages.js";
import { announce } from "../lib/notices.js";
import { here, replaceAddress } from "../lib/router.js";
import { recall, remember } from "../lib/storage.js";
import { confirmed } from "../ui/dialog.js";
import { fold, tabs } from "../ui/fields.js";
import { formOf } from "../ui/form.js";
import { houseRules } from "../ui/house-rules.js";
import { moveName } from "../ui/phrases.js";
import { problemIn } from "../ui/problem.js";

useStyle(import.meta.url);

const IN_VIEW = 6;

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
  const others = moves.slice(IN_VIEW);
  return [
    h("h2.eyebrow", heading(unit)),
    h("ol.ranking.top", moves.slice(0, IN_VIEW).map(row)),
    others.length > 0 &&
      fold(
        plural("{count} more", "{count} more", others.length),
        null,
        h("ol.ranking", others.map(row)),
      ),
    h("small", note),
  ];
}

export default async function advice({ params: [name], query, signal }) {
  const games = await allGames();
  const game = await loadGame(name ?? recall("advice", games.at(-1).name));
  remember("advice", game.name);
  // What is on the screen: { rules, position, answered }.
  const kept = recall(`advice:${game.name}`, { rules: recall(`setup:${game.name}`, {}).rules });
  const keep = (change) => remember(`advice:${game.name}`, Object.assign(kept, change));
  const holder = h("div");
  const problem = problemIn(holder);
  const answer = h("section.paper.answer", { "aria-label": msg("Advice") });
  let checked;
  let position;
  let layout;
  let asked = 0;

  const showPrompt = () =>
    fill(answer, h("small", msg("Enter the position, and every move is ranked here.")));

  // An answer must not outlive the position that it was for.
  function edited() {
    asked += 1;
    showPrompt();
    problem.clear();
    keep({
      position: { ...kept.position, ...position.typed },
      answered: false,
    });
  }

  // The fields stay, and the focus with them, unless the new rules ask for other things.
  function drawPosition() {
    const wanted = JSON.stringify(checked.position_fields);
    if (wanted === layout) return;
    layout = wanted;
    position = formOf(checked.position_fields, { typed: kept.position });
    fill(holder, position.node);
  }

  function onChecked(accepted) {
    checked = accepted;
    keep({ rules: checked.rules });
    drawPosition();
  }

  const linked = rulesIn(query, game);
  if (linked) {
    keep({ rules: linked, answered: false });
    // Or a reload would bring these rules back, over any that are chosen from here on.
    replaceAddress(here().pathname);
  }
  const rules = await houseRules(game, kept.rules ?? {}, { onChecked, signal });

  async function ask() {
    const request = ++asked;
    problem.clear();
    fill(answer, h("p.working", msg("Working it out…")));
    await rules.settled();
    const body = { rules: rules.value, position: position.value };
    const got = await post(`/games/${game.name}/advice`, body).catch((error) => error);
    if (request !== asked || signal.aborted) return;
    keep({ answered: Boolean(got.moves) });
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
    keep({ position: {} });
    layout = null;
    drawPosition();
  }

  function onclick({ target, detail }) {
    if (target.closest("button")) edited();
    // What was tapped lets go of the focus, or Enter would press it again instead of asking.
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
        h(".fields", { oninput: edited, onclick }, rules.ruleSetNode, rules.node, holder),
        h("button.main.big", { "aria-keyshortcuts": "Enter" }, msg("Advise me")),
        h("button.plain", { type: "button", onclick: startAgain }, msg("Clear the position")),
      ),
      answer,
    ),
    shown: () => kept.answered && ask(),
  };
}
