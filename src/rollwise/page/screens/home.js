// Home: the three games for a newcomer, and what to play next for somebody who is back.

import { knownClub, mayBeYou } from "../club/known.js";
import { againRow, dailyRow, firstPadRow, loadNews, mostPlayed, puzzlesRow } from "../home/next.js";
import { call, hasServer, onDevice, QUICK } from "../lib/api.js";
import { showWaiting } from "../lib/badge.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { addressOf, allGames, titleOf } from "../lib/games.js";
import { keptRules } from "../lib/kept-rules.js";
import { msg, plural } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { setTitle } from "../lib/router.js";
import { settingsButton } from "../ui/bar.js";
import { die, tumble } from "../ui/dice.js";
import { gameList } from "../ui/game-list.js";
import { icon } from "../ui/icons.js";
import { attentionNote, titleWithNote } from "../ui/seat-news.js";

useStyle(import.meta.url);

/** The most games that a list shows, and the most named house rules. */
const LISTED = 3;
/** The most rule sets under a game: as many as fit one line on a phone. Set-up has them all. */
const RULE_SETS = 4;
/** Milliseconds that the screen waits for its news, so that it is usually drawn only once. */
const NEWS_WAIT = 300;
const links = () => [
  ["/standings", "cup", msg("Standings")],
  ["/history", "history", msg("History")],
  ["/club", "people", msg("Club")],
  ["/stats", "chart", msg("Statistics")],
  ["/advice", "hint", msg("Advice")],
  ["/train", "target", msg("Training")],
];

const seatCounts = (/** @type {Page.Game} */ { seats }) =>
  plural("{least} to {count} player", "{least} to {count} players", seats.max, {
    least: seats.min,
  });

const rulesLink = (game, rules) =>
  h("a.button", { href: addressOf("new", game, rules) }, h("bdi.name", titleOf(game, rules)));

const namedRules = (game) =>
  keptRules(game)
    .slice(0, LISTED)
    .map((rules) => rulesLink(game, rules));

/**
 * A game's card, which opens set-up as it was left. Under it are links to other rules, such as Yatzy.
 * A `small` one is only its picture and its title.
 * @param {Page.Game} game
 */
function card(game, small) {
  // These are the rule sets that have a name of their own, and need no note such as "classic".
  const known = game.rule_sets.filter(({ title, label }) => title === label).slice(0, RULE_SETS);
  const others = [
    ...namedRules(game),
    ...known.map(({ name }) => rulesLink(game, { rules: name })),
  ];
  return h(
    small ? ".game-card.game-surface.small" : ".game-card.game-surface",
    { "data-game": game.name },
    h(
      "a.game-link",
      { href: addressOf("new", game) },
      h("span.game-art", { "aria-hidden": true }, game.art()),
      h(
        ".game-words",
        h("h2", game.title),
        !small && [h("p", game.pitch), h("span.game-seats", seatCounts(game))],
      ),
    ),
    !small && others.length > 0 && h(".game-rule-sets", others),
  );
}

/** In a club, the history also has games that this device's person is not in. */
const isOwn = (/** @type {Api.HistoryEntry} */ { seats, online, yours }) =>
  (online && yours.length > 0) || seats.some(mayBeYou);

async function load() {
  const all = await call("history", { first: "unfinished", limit: 40 }, QUICK);
  // Somebody else's challenge would give its dice away.
  return all.filter((table) => !table.challenge || isOwn(table));
}

const motto = () =>
  h(
    "p.motto",
    h("span", msg("Roll the dice.")),
    " ",
    h("em", msg("Learn what was luck.")),
    h("small", msg("Play a friend or a perfect opponent, then see exactly where the game turned.")),
  );

const moreLinks = () =>
  h(
    "nav.home-links",
    { "aria-label": msg("More") },
    links().map(([href, picture, label]) => h("a.button", { href }, icon(picture), label)),
  );

/** @param {Page.Visit} visit */
export default async function home({ signal }) {
  const [games, first] = await Promise.all([allGames(), load()]);
  const app = onDevice ? await import("../app/panel.js") : null;
  const panel = app?.devicePanel(signal);
  const [cards, smallCards] = [false, true].map((small) =>
    h(
      small ? ".game-cards.small" : ".game-cards",
      games.map((game) => card(game, small)),
    ),
  );
  const named = games.flatMap(namedRules);
  const coming = first.length ? loadNews() : null;
  // In the app the news needs the engine, which a game that waits does not.
  let news = await (onDevice ? Promise.race([coming, sleep(NEWS_WAIT)]) : coming);
  const sign = knownClub() && (await import("../club/sign.js")).clubSign(signal);
  const notices = app?.homeNotices(signal);
  const content = h(".page.home");
  const mark = die(5);
  let tables = first;

  const section = (title, some) =>
    some.length > 0 && h("section", h("h2.eyebrow", title), gameList(some.slice(0, LISTED), games));

  /** The usual game comes first, unless the score pad is used more. */
  function rows() {
    const repeatable = tables.filter((e) => !(e.online || e.challenge || e.totals_only));
    repeatable.sort((a, b) => b.started - a.started);
    const pads = repeatable.filter((table) => table.pad);
    const played = repeatable.filter(
      (table) => !table.pad && isOwn(table) && table.bots.includes(null),
    );
    const usual = mostPlayed(played);
    const again = [usual, pads[0]].map((like) => like && againRow(like, games, signal));
    const padsLead = pads.length > played.length;
    return h(
      ".home-rows",
      padsLead ? again.reverse() : again[0],
      dailyRow(news?.days, usual ?? pads[0], games),
      news?.puzzles && puzzlesRow(news.puzzles, games),
      !padsLead && (again[1] ?? firstPadRow(games)),
    );
  }

  /** @param {Api.HistoryEntry[]} latest */
  function draw(latest) {
    tables = latest;
    const live = tables.filter((table) => !table.over);
    // At the top are the games that need this person's attention, or else the one played last.
    const last = live.filter((table) => table.pad || isOwn(table)).slice(0, 1);
    const top = live.some(attentionNote) ? live.filter(attentionNote) : last;
    const unfinished = live.filter((table) => !top.includes(table));
    const finished = tables.filter((table) => table.over);
    if (hasServer) showWaiting(live.filter((table) => table.online));
    const isBack = tables.length > 0;
    fill(
      content,
      notices?.(tables),
      !isBack && motto(),
      sign,
      top.length > 0 && h(".latest", gameList(top, games)),
      isBack
        ? [rows(), smallCards, named.length > 0 && h(".row.even.named-rules", named)]
        : [cards, h(".home-rows", firstPadRow(games))],
      moreLinks(),
      h(
        ".home-lists",
        section(msg("More games to resume"), unfinished),
        section(msg("Latest results"), finished),
      ),
      panel,
    );
    content.classList.toggle("returning", isBack);
    if (content.isConnected) setTitle(title());
  }

  function drawNews(latest) {
    news = latest;
    if (!signal.aborted) draw(tables);
  }

  const refreshNews = () => !document.hidden && tables.length > 0 && loadNews().then(drawNews);

  const title = () => titleWithNote(tables.map(attentionNote).find(Boolean));

  draw(first);
  return {
    title: title(),
    bar: [h(".heading.wordmark", mark, h("h1", { tabindex: -1 }, "Rollwise")), settingsButton()],
    content,
    shown() {
      tumble(mark, 5, 700);
      if (!news) coming?.then(drawNews);
      keepFresh({ load, shown: () => tables, draw }, signal);
      // A phone may show this screen again on another day.
      document.addEventListener("visibilitychange", refreshNews, { signal });
    },
  };
}
