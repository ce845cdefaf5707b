// Yacht.

import { range, svg, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { picture } from "../ui/dice.js";

useStyle(import.meta.url);

export const loadBoard = () => import("./yacht/board.js");

export const loadEditor = () => import("../editor/editor.js");

export const hasTarget = true;

/** @param {Api.YachtScene} scene */
export const keys = ({ dice_count }) => [
  [`1–${dice_count}`, msg("Keep a die, or let it go")],
  ["↑ ↓", msg("Choose a box")],
  ["S", msg("Score the chosen box")],
];

function scoreCard() {
  const line = (at) => `M22 ${27 + 9 * at}h44`;
  return svg(
    "g",
    { transform: "rotate(-8 44 44)" },
    svg("rect", { x: 18, y: 11, width: 55, height: 66, rx: 3, opacity: 0.25 }),
    svg("rect", { x: 16, y: 8, width: 55, height: 66, rx: 3, fill: "#fffaec" }),
    svg("path", {
      d: `${range(5).map(line).join("")}M54 27v42`,
      stroke: "#cdbd98",
      "stroke-width": 0.8,
    }),
    svg("path", { d: "M29 21.5h10l-2 2.5h-6zM34.5 11v9.5H40zM33.5 13v7.5H29z", fill: "#b3362b" }),
    svg("path.yacht-pencil", { d: "M24 32h18M24 41h23M24 50h14M58 32h5M58 41h5M44 19h16" }),
  );
}

export const art = () =>
  picture(
    scoreCard(),
    [5, 68, 24, 22, 18],
    [5, 6, 60, 24, -16],
    [5, 64, 54, 25, -8],
    [5, 35, 64, 27, 7],
  );
