// A player's level: its figure, where it lies among the bots, and how it has moved.

import { h, svg } from "../lib/dom.js";
import { day, figure, marked } from "../lib/format.js";
import { msg } from "../lib/messages.js";
import { asTable, chart, seriesLine } from "../ui/chart.js";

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
function overTime({ unit, timeline }) {
  const values = timeline.map(({ value }) => value);
  const span = values.length - 1;
  const marks = ({ x, y }) => [
    seriesLine(values, { x, y }),
    values.map((value, at) => svg("circle", { cx: x(at), cy: y(value), r: 3 })),
  ];
  const label = msg("The level, from {start} to {end}", {
    start: figure(unit, values[0]),
    end: figure(unit, values.at(-1)),
  });
  const labels = [0, span].map((at) => [at, day(timeline[at].started)]);
  const rows = () =>
    timeline.map(({ started, games, value }) => [day(started), games, figure(unit, value)]);
  return [
    h("h3.eyebrow", msg("Over time")),
    chart({ label, unit, span, values, labels, marks }).node,
    asTable(msg("The chart as a table"), [msg("Until"), msg("Games"), msg("Level")], rows),
  ];
}

/** @param {Api.GroupStats | undefined} group */
export function levelCard(group, game, name) {
  const [level, note] = [group?.level, group?.level_note];
  const none = msg(
    "Finish a game by these rules without hints or undo, and your level shows here.",
  );
  return h(
    "section.paper.level-card",
    h(
      "h2",
      msg("How good am I?"),
      " ",
      level && h("b", marked(level.exact, figure(level.unit, level.value))),
    ),
    h("p", level?.sentence ?? none),
    level?.interval && amongBots(level, game, name),
    level?.timeline.length > 1 && overTime(level),
    note && h("small", note),
  );
}
