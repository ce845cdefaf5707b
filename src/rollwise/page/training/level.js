// A player's level: one sentence, how it has moved, and the games that it leaves out. Its interval
// and its place among the bots are behind Details.

import { h, svg } from "../lib/dom.js";
import { day, figure } from "../lib/format.js";
import { msg, plural } from "../lib/messages.js";
import { asTable, chart, seriesLine } from "../ui/chart.js";
import { fold } from "../ui/fields.js";

/**
 * A row for the player and for each bot, the strongest first. Only the player's has a range.
 * @param {Api.LevelView} level
 * @param {Page.Game} game
 */
function amongBots({ unit, value, interval, bots, like }, game, name) {
  const rows = [
    { label: h("bdi.name", name), value, bot: null },
    ...Object.entries(bots).map(([bot, value]) => ({ label: game.level_labels[bot], value, bot })),
  ].sort((a, b) => b.value - a.value);
  const all = [...interval, ...Object.values(bots)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const place = (each) => (each - low) / (high - low || 1);
  const row = ({ label, value, bot }) => {
    const ends = bot ? [value, value] : interval;
    const places = { "--at": place(value), "--from": place(ends[0]), "--to": place(ends[1]) };
    return h(
      bot ? "div" : "div.own",
      { "data-like": bot !== null && bot === like },
      h("dt", label),
      h("dd", h("i", places), figure(unit, value)),
    );
  };
  return [
    h("dl.among-bots", rows.map(row)),
    h("small", msg("The band is the 95% range. The bots’ levels are estimates.")),
  ];
}

/** @param {Api.LevelView} level */
function overTime({ unit, timeline, trend }) {
  const values = timeline.map(({ value }) => value);
  const span = values.length - 1;
  const marks = ({ x, y }) => [
    seriesLine(values, { x, y }),
    values.map((value, at) => svg("circle", { cx: x(at), cy: y(value), r: 3 })),
  ];
  const label = msg("The level, from {start} to {end}", {
    start: figure(unit, values[0], 0),
    end: figure(unit, values.at(-1), 0),
  });
  const labels = [0, span].map((at) => [at, day(timeline[at].started)]);
  return [
    h("h3.eyebrow", msg("Over time")),
    chart({ label, unit, span, values, labels, marks }).node,
    trend && h("p", trend.sentence),
  ];
}

/** @param {Api.LevelView} level */
function timelineTable({ unit, timeline }) {
  const rows = () =>
    timeline.map(({ started, games, value }) => [day(started), games, figure(unit, value)]);
  return asTable(msg("The chart as a table"), [msg("Until"), msg("Games"), msg("Level")], rows);
}

/** @param {Api.LeftOutView} leftOut */
function leftOutGames({ sentence, count, latest }) {
  const links = latest.map(({ table, started }) => h("a", { href: `/t/${table}` }, day(started)));
  return h("li", sentence, " ", h("span.left-out-games", links, count > links.length && "…"));
}

/** @param {Api.GroupStats} group A game that Training does not offer. */
const withoutChoices = ({ title }) =>
  h("li", msg("{game} has no choices, so there is nothing to learn.", { game: title }));

/**
 * @param {Api.GroupStats | undefined} group
 * @param {Api.GroupStats[]} untrained The player's games that have no choices.
 */
export function levelCard(group, untrained, game, name) {
  const level = group?.level;
  const hasMoved = level?.timeline.length > 1;
  const none = msg(
    "Finish a game by these rules without hints or undo, and your level shows here.",
  );
  const leftOut = [
    ...(group?.level_left_out ?? []).map(leftOutGames),
    ...untrained.map(withoutChoices),
  ];
  return h(
    "section.paper.level-card",
    h("h2", msg("How good am I?")),
    level ? h("p.headline", level.headline) : h("p", none),
    hasMoved && overTime(level),
    leftOut.length > 0 && h("ul.left-out", leftOut),
    level &&
      fold(
        msg("Details"),
        plural("From {count} game", "From {count} games", level.games),
        h("p", level.sentence),
        level.interval && amongBots(level, game, name),
        group.leaks_note && h("small", group.leaks_note),
        hasMoved && timelineTable(level),
      ),
  );
}
