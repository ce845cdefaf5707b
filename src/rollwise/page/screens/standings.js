// One table of everybody, for any period and any game, with its records.

import { bookTabs, keepInAddress, periodField } from "../book/filters.js";
import { headToHead } from "../book/head-to-head.js";
import { mendableName } from "../book/name-dialog.js";
import { ratingsChart, ratingText } from "../book/ratings-chart.js";
import { call } from "../lib/api.js";
import { fill, h, useStyle } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { ruleNotes } from "../lib/games.js";
import { joined, listed, msg, number, plural } from "../lib/messages.js";
import { shareButton, shareIcon } from "../share/button.js";
import { figureTable } from "../ui/chart.js";
import { selectField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";

useStyle(import.meta.url);

/** A shared table is cut to this many players, so that its picture can be read on a phone. */
const MOST_SHARED = 30;

/** A period by its days, since "This month" would be wrong for whoever reads it later. */
function periodWords({ since, until = null }) {
  if (!since && !until) return msg("All time");
  const dayAt = (time) => day(new Date(time ?? Date.now()).getTime() / 1000, "medium");
  if (!since) return msg("Until {day}", { day: dayAt(until) });
  const [from, to] = [since, until].map(dayAt);
  return from === to ? from : joined([from, to], " – ");
}

/**
 * The table's headings, and a row for each player.
 * @param {Api.Standing[]} players
 */
function figures(players) {
  const hasScores = players[0].mean !== null;
  const scoreHeadings = hasScores ? [msg("Mean"), msg("Top")] : [];
  const row = (/** @type {Api.Standing} */ { name, games, wins, mean, best, rating }) => [
    name,
    games,
    number(wins, { maximumFractionDigits: 1 }),
    ...(hasScores ? [Math.round(mean), best] : []),
    ratingText(rating),
  ];
  return {
    head: [msg("Name"), msg("Games"), msg("Wins"), ...scoreHeadings, msg("Rating")],
    rows: players.map(row),
  };
}

/**
 * @param {Api.StandingsView} standings
 * @returns {Page.Shared}
 */
function sharedTable({ players, title }, period) {
  const top = players.slice(0, MOST_SHARED);
  const line = (/** @type {Api.Standing} */ { name, games, wins }, at) =>
    plural(
      "{place}. {name}: won {wins} of {count} game",
      "{place}. {name}: won {wins} of {count} games",
      games,
      { place: at + 1, name, wins: number(wins, { maximumFractionDigits: 1 }) },
    );
  const cut =
    top.length < players.length &&
    msg("The first {shown} of {all}", { shown: top.length, all: players.length });
  return {
    title: msg("Standings"),
    subtitle: joined([title, period, cut], " · "),
    lines: top.map(line),
    table: figures(top),
  };
}

/**
 * @param {Api.StandingsView} standings
 * @param {string} period In words.
 * @param {string[]} own The names that may be mended.
 */
function table(standings, period, own, changed) {
  const { players, sentence, games } = standings;
  const { head, rows } = figures(players);
  const named = (/** @type {any[]} */ [name, ...rest]) => [
    own.includes(name) ? mendableName(name, { changed }) : h("bdi.name", name),
    ...rest,
  ];
  return h(
    "section.paper",
    sentence && h("h2.leader", icon("cup"), h("span", sentence)),
    figureTable("table.league", head, rows.map(named)),
    h(
      ".league-foot",
      h(
        "small",
        joined([
          plural("{count} game.", "{count} games.", games),
          msg("A rating starts at 1000, and rises most for finishing ahead of strong players."),
        ]),
      ),
      shareButton(() => sharedTable(standings, period)),
    ),
  );
}

/** @param {Api.StandingsView} standings */
function recordList({ records, title: game }, period) {
  const item = (/** @type {Api.RecordView} */ { title, names, value, id, started }) => {
    const rows = names.map((name) => [name, value]);
    const shared = () => ({
      title,
      subtitle: joined([game, period], " · "),
      lines: rows.map((row) => joined(row, msg(": "))),
      table: { rows, strong: [...rows.keys()] },
    });
    return h(
      "li",
      h(
        "a",
        { href: `/t/${id}` },
        h("span.words", title, h("small", joined([listed(names), day(started)], " · "))),
        h("b", value),
      ),
      shareIcon(shared, msg("Share: {title}", { title })),
    );
  };
  return (
    records.length > 0 &&
    h("section.paper", h("h2.eyebrow", msg("Records")), h("ul.record-list", records.map(item)))
  );
}

/** @param {Page.Visit} visit */
export default async function standings({ query, signal }) {
  const [gamePlace, rulesPlace] = [h("div"), h(".filters", { hidden: true })];
  const shown = h(".standings-cards");
  let period = periodField(query, "year", () => draw());
  let [game, rules] = [query.get("game"), query.get("rules")];
  let asked = 0;

  const request = () => ({ ...period.value, game: game === "all" ? null : game, rules });

  function choose(newGame, newRules) {
    [game, rules] = [newGame, newRules];
    draw();
  }

  /** @param {Api.StandingsView} found */
  function drawChoices({ played, house_rules, title }) {
    const games = [["all", msg("All games")], ...played.map(({ name, title }) => [name, title])];
    if (game && !games.some(([name]) => name === game)) games.push([game, title]);
    const ways = house_rules.map((each) => [
      JSON.stringify(each.rules),
      joined([each.rules.name, ruleNotes(each)], " · ") || msg("The usual rules"),
    ]);
    const together = ["", msg("All together")];
    const focused = [gamePlace, rulesPlace].find((each) => each.contains(document.activeElement));
    fill(gamePlace, selectField(msg("Game"), games, game, (name) => choose(name, null)).node);
    fill(
      rulesPlace,
      selectField(msg("House rules"), [together, ...ways], rules, (json) => choose(game, json))
        .node,
    ).hidden = ways.length < 2 && !rules;
    focused?.querySelector("select").focus();
  }

  async function draw() {
    const number = ++asked;
    try {
      const [found, people] = await Promise.all([call("standings", request()), call("people")]);
      if (number !== asked || signal.aborted) return;
      // Where only one game was played, its table says more than that of all games.
      if (!game && found.played.length === 1) {
        game = found.played[0].name;
        return await draw();
      }
      keepInAddress("/standings", { ...period.chosen, game, rules });
      drawChoices(found);
      const own = people.map(({ name }) => name);
      fill(
        shown,
        found.players.length
          ? [
              table(found, periodWords(period.value), own, draw),
              recordList(found, periodWords(period.value)),
              ratingsChart(found),
              headToHead(found, request()),
            ]
          : h(".empty", h("p", msg("No finished game matches."))),
      );
    } catch (error) {
      if (!error.status) throw error;
      fill(shown, h("p.problem", { role: "alert" }, error.message));
    }
  }

  const isThisYearEmpty = async () =>
    !(await call("history", { ...period.value, limit: 1 })).length;
  if (!query.has("period") && (await isThisYearEmpty()))
    period = periodField(query, "all", () => draw());
  await draw();
  return {
    title: msg("Standings"),
    content: h(
      ".page",
      bookTabs("/standings"),
      h(".filters", period.node, gamePlace),
      period.days,
      rulesPlace,
      shown,
    ),
  };
}
