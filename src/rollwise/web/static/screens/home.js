// Home: the games, those to resume, and the latest results.

import { get, onDevice } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { addressOf, allGames, titleOf } from "../lib/games.js";
import { keptRules } from "../lib/kept-rules.js";
import { msg, plural } from "../lib/messages.js";
import { recall } from "../lib/storage.js";
import { settingsButton } from "../ui/bar.js";
import { die, tumble } from "../ui/dice.js";
import { gameList } from "../ui/game-list.js";
import { icon } from "../ui/icons.js";
import { newPad } from "../ui/new-pad.js";

useStyle(import.meta.url);

const LISTED = 3;
/** As many as fit one line of a phone. Set-up has them all. */
const RULE_SETS = 4;
const links = () => [
  ["/history", "history", msg("History")],
  ["/stats", "chart", msg("Statistics")],
  ["/advice", "hint", msg("Advice")],
  ["/train", "target", msg("Training")],
];

/** A game, and under it the rule sets that people know by another name, their own first. */
function card(game) {
  const known = game.rule_sets
    .filter(({ title }) => title !== game.title)
    .map(({ name }) => ({ rules: name }));
  // Set-up is as it was last left, unless that was a game of another name.
  const last = recall(`setup:${game.name}`, {}).rules;
  const ruleSet = titleOf(game, last) !== game.title && { rules: game.rules.rules };
  const asLast = (rules) =>
    !rules.name && !last?.name && last?.rules === rules.rules ? last : rules;
  const link = (rules) =>
    h(
      "a.button",
      { href: addressOf("new", game, asLast(rules)) },
      h("bdi.name", titleOf(game, rules)),
    );
  const others = [...keptRules(game).slice(0, LISTED), ...known.slice(0, RULE_SETS)];
  return h(
    ".game-card.game-surface",
    { "data-game": game.name },
    h(
      "a.game-link",
      { href: addressOf("new", game, ruleSet) },
      h("span.game-art", { "aria-hidden": true }, game.art()),
      h(
        ".game-words",
        h("h2", game.title),
        h("p", game.pitch),
        h(
          "span.game-seats",
          plural("{least} to {count} player", "{least} to {count} players", game.seats.max, {
            least: game.seats.min,
          }),
        ),
      ),
    ),
    others.length > 0 && h(".game-rule-sets", others.map(link)),
  );
}

const waitsForYou = (table) => table.online && table.your_turn;

export default async function home({ signal }) {
  const [games, tables] = await Promise.all([allGames(), get("/tables?first=waiting&limit=40")]);
  const section = (title, some) =>
    some.length > 0 && h("section", h("h2.eyebrow", title), gameList(some.slice(0, LISTED), games));
  const live = tables.filter((table) => !table.over);
  // Every game that waits for you is at the top, or else the one played last.
  const top = live.some(waitsForYou) ? live.filter(waitsForYou) : live.slice(0, 1);
  const unfinished = live.filter((table) => !top.includes(table));
  const finished = tables.filter((table) => table.over);
  const pad = newPad(tables, games, signal);
  const padIsUsed = tables.some((table) => table.pad);
  const mark = die(5);
  const app = onDevice ? await import("../app/panel.js") : null;
  return {
    bar: [h(".heading.wordmark", mark, h("h1", { tabindex: -1 }, "Rollwise")), settingsButton()],
    content: h(
      ".page.home",
      h(
        "p.motto",
        h("span", msg("Roll the dice.")),
        " ",
        h("em", msg("Learn what was luck.")),
        h(
          "small",
          msg("Play a friend or a perfect opponent, then see exactly where the game turned."),
        ),
      ),
      top.length > 0 && h(".latest", gameList(top, games)),
      padIsUsed && pad,
      h(".game-cards", games.map(card)),
      !padIsUsed && pad,
      h(
        "nav.home-links",
        { "aria-label": msg("More") },
        links().map(([href, picture, label]) => h("a.button", { href }, icon(picture), label)),
      ),
      h(
        ".home-lists",
        section(msg("More games to resume"), unfinished),
        section(msg("Latest results"), finished),
      ),
      app?.devicePanel(signal),
    ),
    shown: () => tumble(mark, 5, 700),
  };
}
