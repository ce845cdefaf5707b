// Advice for any position, for people at a real table.

import { post } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { moveWords, unitName } from "../lib/format.js";
import { allGames, loadGame } from "../lib/games.js";
import { announce } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { confirmed } from "../ui/dialog.js";
import { fold, tabs } from "../ui/fields.js";
import { houseRules } from "../ui/house-rules.js";
import { problemIn } from "../ui/problem.js";

useStyle(import.meta.url);

const IN_VIEW = 6;

function ranking({ unit, exact, moves, note }) {
  const row = ({ move, shown, shown_loss, loss }) =>
    h(
      "li",
      h("b", moveWords(move)),
      h("span", exact ? shown : `≈ ${shown}`),
      h("small", loss ? `${shown_loss} less` : "best"),
    );
  const others = moves.slice(IN_VIEW);
  return [
    h("h2.eyebrow", `Best first, by ${unitName(unit)}${unit === "points" ? " to come" : ""}`),
    h("ol.ranking.top", moves.slice(0, IN_VIEW).map(row)),
    others.length > 0 && fold(`${others.length} more`, null, h("ol.ranking", others.map(row))),
    h("small", note),
  ];
}

export default async function advice({ params: [name], signal }) {
  const games = await allGames();
  const game = await loadGame(name ?? recall("advice", games.at(-1).name));
  remember("advice", game.name);
  // What is on the screen: { rules, position, answered }.
  const kept = recall(`advice:${game.name}`, { rules: recall(`setup:${game.name}`, {}).rules });
  const keep = (change) => remember(`advice:${game.name}`, Object.assign(kept, change));
  const holder = h("div");
  const problem = problemIn(holder);
  const answer = h("section.paper.answer", { "aria-label": "Advice" });
  let checked;
  let position;
  let layout;
  let asked = 0;

  const invite = () =>
    fill(answer, h("small", "Enter the position, and every move is ranked here."));

  // An answer must not outlive the position that it was for.
  function edited() {
    asked += 1;
    invite();
    problem.clear();
    keep({
      position: { ...kept.position, ...(position.typed ?? position.value) },
      answered: false,
    });
  }

  // The fields stay, and the focus with them, unless the new rules ask for other things.
  async function drawPosition() {
    const fresh = await game.positionFields(checked, kept.position ?? {});
    if (fresh.node.textContent === layout) return;
    layout = fresh.node.textContent;
    position = fresh;
    fill(holder, position.node);
  }

  function onChecked(accepted) {
    checked = accepted;
    keep({ rules: checked.rules });
    return drawPosition();
  }

  const rules = await houseRules(game, kept.rules ?? {}, { onChecked });

  async function ask() {
    const turn = ++asked;
    problem.clear();
    fill(answer, h("p.working", "Working it out…"));
    await rules.settled();
    const body = { rules: rules.value, position: position.value };
    const got = await post(`/games/${game.name}/advice`, body).catch((error) => error);
    if (turn !== asked || signal.aborted) return;
    keep({ answered: Boolean(got.moves) });
    if (problem.showIfOwn(got) || rules.showIfOwn(got)) return invite();
    fill(answer, got.moves ? ranking(got) : h("p.problem", got.message));
    answer.scrollIntoView({ block: "nearest" });
    announce(got.sentence ?? got.message);
  }

  async function startAgain() {
    if (!(await confirmed("Clear the position?", "The rules stay as they are.", "Clear"))) return;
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

  invite();
  const tab = ({ name, title }) => [`/advice/${name}`, title, name === game.name];
  return {
    title: "Advice",
    content: h(
      ".page.advice",
      tabs("Game", games.map(tab)),
      h(
        "form.paper",
        { onsubmit },
        h(".fields", { oninput: edited, onclick }, rules.ruleSetNode, rules.node, holder),
        h("button.main.big", { "aria-keyshortcuts": "Enter" }, "Advise me"),
        h("button.plain", { type: "button", onclick: startAgain }, "Clear the position"),
      ),
      answer,
    ),
    shown: () => kept.answered && ask(),
  };
}
