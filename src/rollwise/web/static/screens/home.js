// Home: the games, those to resume, and the latest results.

import { get } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { allGames } from "../lib/games.js";
import { settingsButton } from "../ui/bar.js";
import { die, tumble } from "../ui/dice.js";
import { icon } from "../ui/icons.js";
import { tableList } from "../ui/tables.js";

useStyle(import.meta.url);

const LISTED = 3;
const PLACES = [
  ["/history", "history", "History"],
  ["/stats", "chart", "Statistics"],
  ["/advice", "hint", "Advice"],
];

const card = (game) =>
  h(
    "a.game-card.felt",
    { href: `/new/${game.name}`, "data-game": game.name },
    h("span.game-art", { "aria-hidden": true }, game.art()),
    h(
      ".game-words",
      h("h2", game.title),
      h("p", game.pitch),
      h("span.game-seats", `${game.seats.min} to ${game.seats.max} players`),
    ),
  );

export default async function home() {
  const [games, tables] = await Promise.all([allGames(), get("/tables?limit=40")]);
  const section = (title, listed) =>
    listed.length > 0 &&
    h("section", h("h2.eyebrow", title), tableList(listed.slice(0, LISTED), games));
  const [latest, ...unfinished] = tables.filter((table) => !table.over);
  const finished = tables.filter((table) => table.over);
  const mark = die(5);
  return {
    bar: [h(".heading.wordmark", mark, h("h1", { tabindex: -1 }, "Rollwise")), settingsButton()],
    content: h(
      ".page.home",
      h(
        "p.motto",
        h("span", "Roll the dice. "),
        h("em", "Learn what was luck."),
        h("small", "Play a friend or a perfect opponent, then see exactly where the game turned."),
      ),
      latest && h(".latest", tableList([latest], games)),
      h(".game-cards", games.map(card)),
      h(
        "nav.places",
        { "aria-label": "More" },
        PLACES.map(([href, picture, label]) => h("a.button", { href }, icon(picture), label)),
      ),
      h(
        ".home-lists",
        section("More games to resume", unfinished),
        section("Latest results", finished),
      ),
    ),
    shown: () => tumble(mark, 5, 700),
  };
}
