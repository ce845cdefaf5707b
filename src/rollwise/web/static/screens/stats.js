// Statistics: each person's results, loss and luck over time, and their dice beside fair ones.

import { get } from "../lib/api.js";
import { fill, h, svg, useStyle } from "../lib/dom.js";
import { counted, day, figure, signed, unitName, variantWords } from "../lib/format.js";
import { asTable, chart, legend, lineThrough } from "../ui/chart.js";

useStyle(import.meta.url);

const tile = (label, value, note) =>
  h("div", h("dt", label), h("dd", value, note && h("small", note)));

function overTime(title, unit, timeline, key) {
  const points = timeline.filter((point) => point[key] !== null);
  if (points.length < 2) return null;
  const values = points.map((point) => point[key]);
  const span = points.length - 1;
  const marks = ({ x, y }) => [
    key === "luck" && svg("path.level", { d: `M${x(0)} ${y(0)}H${x(span)}` }),
    svg("path.series", { d: lineThrough(values.map((value, at) => [x(at), y(value)])) }),
    points.map((point, at) =>
      svg(point.assisted ? "circle.assisted" : "circle", { cx: x(at), cy: y(point[key]), r: 3 }),
    ),
  ];
  const labels = [0, span].map((at) => [at, day(points[at].started)]);
  const label = `${title}: from ${figure(unit, values[0])} to ${figure(unit, values.at(-1))}`;
  const drawn = chart({
    label,
    unit,
    span,
    values: key === "score" ? values : [0, ...values],
    labels,
    marks,
  });
  return h("div", h("h3.eyebrow", title), drawn.node);
}

function groupCard(group) {
  const { unit, timeline, contests, best, mean_score: score, mean_luck: luck } = group;
  const loss = group.loss_per_decision;
  const row = (point) => [
    day(point.started),
    point.games,
    point.assisted,
    point.score === null ? "–" : figure("points", point.score),
    point.luck === null ? "–" : signed(unit, point.luck),
    point.loss_per_decision === null ? "–" : figure(unit, point.loss_per_decision, 2),
  ];
  const trends = [
    overTime("Score", "points", timeline, "score"),
    overTime("Loss a choice", unit, timeline, "loss_per_decision"),
    overTime("Luck", unit, timeline, "luck"),
  ].filter(Boolean);
  const headings = ["From", "Games", "Assisted", "Score", "Luck", "Loss"];
  const unaided =
    group.best_unassisted === null ? "assisted" : `${group.best_unassisted} unassisted`;
  return h(
    "section.paper",
    h("h2", group.title, " ", h("small", variantWords(group.variant))),
    h(
      "dl.tiles",
      tile("Games", group.games, group.assisted > 0 && `${group.assisted} assisted`),
      contests > 0 &&
        tile("Won", group.wins, `${group.losses} lost${group.ties ? `, ${group.ties} tied` : ""}`),
      best !== null && tile("Best score", best, best !== group.best_unassisted && unaided),
      score !== null && tile("Mean score", figure("points", score)),
      loss !== null && tile("Loss a choice", figure(unit, loss, 2), unitName(unit)),
      luck !== null && tile("Luck a game", signed(unit, luck), unitName(unit)),
    ),
    group.stand_in > 0 && h("small", group.stand_in_sentence),
    !group.exact && (luck ?? loss) !== null && h("small", "Loss and luck here are estimates."),
    timeline.length < 2
      ? h("small", "Charts appear after a second game.")
      : [
          trends.length > 0 && [
            h(".trends", trends),
            group.assisted > 0 && legend(["assisted", "With hints, the coach, undo or a bot"]),
          ],
          asTable("The charts as a table", headings, () => timeline.map(row)),
        ],
  );
}

function facesCard({ faces, fair, faces_sentence: sentence }) {
  const marks = ({ x, y }) => {
    const width = Math.min(56, (x(1) - x(0)) * 0.6);
    const column = (count, at) =>
      svg("rect", {
        x: x(at + 0.5) - width / 2,
        y: y(count),
        width,
        height: y(0) - y(count),
        rx: 3,
      });
    return [faces.map(column), svg("path.level", { d: `M${x(0)} ${y(fair)}H${x(faces.length)}` })];
  };
  const drawn = chart({
    label: `Thrown: ${faces.map((count, at) => `${count} of face ${at + 1}`).join(", ")}`,
    span: faces.length,
    values: [0, ...faces],
    labels: faces.map((count, at) => [at + 0.5, `${at + 1}s: ${count}`]),
    marks,
  });
  return h(
    "section.paper",
    h("h2", "Faces thrown"),
    h("p", sentence),
    drawn.node,
    legend(["level", `What fair dice give on average: ${figure("points", fair)} of each`]),
  );
}

export default async function stats() {
  const { players, left_out = [] } = await get("/stats");
  const leftOut = left_out.map((sentence) => h("p.problem", sentence));
  if (!players.length) {
    const none = h("p", "Finish a game, and your results, choices and luck will show here.");
    const content = h(
      ".page.empty",
      none,
      leftOut,
      h("a.button.main", { href: "/" }, "Choose a game"),
    );
    return { title: "Statistics", content };
  }
  const cards = h(".stats-cards");
  const show = (player) => fill(cards, player.groups.map(groupCard), facesCard(player));
  const whose = h(
    "select",
    { onchange: () => show(players[whose.selectedIndex]) },
    players.map(({ name, games }) => h("option", `${name} · ${counted(games, "game")}`)),
  );
  show(players[0]);
  return {
    title: "Statistics",
    content: h(".page.stats", h("label.field", h("span.words", "Player"), whose), leftOut, cards),
  };
}
