// The race's pieces. Each is centred on the origin and fits a square of 100 units.

import { range, svg } from "../../lib/dom.js";
import { seatColour, seatShape } from "../../ui/icons.js";

const GLOW = ["#ffd68a", "#ff8f5a", "#c77dff"];

export function blackHole() {
  const arm = (at) =>
    svg("path.swirl", {
      d: "M26 0C30 20 8 42-20 41",
      stroke: GLOW[at % GLOW.length],
      "stroke-width": 3.4 - (at % GLOW.length),
      transform: `rotate(${at * 40})`,
    });
  return svg(
    "g.black-hole",
    svg("circle", { r: 48, fill: "#a24bd0", opacity: 0.2 }),
    svg("circle", { r: 38, fill: "#1a0830" }),
    range(9).map(arm),
    svg("circle", { r: 26, fill: "#000", stroke: "#ffe9bd", "stroke-width": 2 }),
  );
}

/** A pawn's head is its seat's shape, so pawns differ in more than colour. */
export const pawn = (seat) =>
  svg(
    "g",
    { "--seat": seatColour(seat) },
    svg("ellipse", { cy: 25, rx: 25, ry: 7, opacity: 0.4 }),
    svg("path.pawn-body", {
      d: "M-6-20C-6-2-12 8-19 14q-3 4-2 9q21 8 42 0q1-5-2-9C12 8 6-2 6-20z",
    }),
    svg("path", { d: "M-3-8C-4 2-8 10-13 16l5 1C-4 10-2 2-3-8z", fill: "#fff", opacity: 0.6 }),
    svg("g", { transform: "translate(-21 -50) scale(1.75)" }, seatShape(seat)),
  );
