// Advice for any position, for people at a real table.

import { post } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { allGames, loadGame } from "../lib/games.js";
import { announce } from "../lib/notices.js";
import { recall, remember } from "../lib/saved.js";
import { moveWords, unitName } from "../lib/words.js";
import { fold } from "../ui/fields.js";
import { houseRules } from "../ui/house.js";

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

export default async function advice({ params: [name] }) {
  const games = await allGames();
  const game = await loadGame(name ?? recall("advice", games.at(-1).name));
  remember("advice", game.name);
  const holder = h("div");
  const answer = h("section.paper.answer", { "aria-label": "Advice" });
  let position;
  let layout;
  let asked = 0;

  function clear() {
    asked += 1;
    fill(answer, h("small", "Enter the position, and every move is ranked here."));
  }

  // What was tapped in stays, unless the new rules ask for other things.
  async function onChecked(checked) {
    const fresh = await game.positionFields(checked);
    if (fresh.node.textContent === layout) return;
    layout = fresh.node.textContent;
    position = fresh;
    fill(holder, position.node);
  }

  const rules = await houseRules(game, recall(`setup:${game.name}`, {}).rules ?? {}, onChecked);

  async function ask(event) {
    event.preventDefault();
    const turn = ++asked;
    fill(answer, h("p.working", "Working it out…"));
    const body = { rules: rules.value, position: position.value };
    const got = await post(`/games/${game.name}/advice`, body).catch((error) => error);
    if (turn !== asked) return;
    fill(answer, got.moves ? ranking(got) : h("p.problem", got.message));
    answer.scrollIntoView({ block: "nearest" });
    announce(got.sentence ?? got.message);
  }

  clear();
  const tab = ({ name, title }) =>
    h("a.button", { href: `/advice/${name}`, "aria-current": name === game.name && "page" }, title);
  // An answer must not outlive the position that it was for.
  const edits = { oninput: clear, onclick: ({ target }) => target.closest("button") && clear() };
  return {
    title: "Advice",
    content: h(
      ".page.advice",
      h("nav.row.even", { "aria-label": "Game" }, games.map(tab)),
      h(
        "form.paper",
        { onsubmit: ask },
        h(".fields", edits, rules.node, holder),
        h("button.main.big", "Advise me"),
      ),
      answer,
    ),
  };
}
