// Dice. A die at rest is drawn as one flat face, and a tumbling die as a whole cube.

import { fill, h, set, svg, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { between, mayAnimate, runAnimation } from "../lib/motion.js";

useStyle(import.meta.url);

/** Each face's pips, as cells of a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SIDES = [
  "0 1 0 0deg",
  "0 1 0 180deg",
  "0 1 0 90deg",
  "0 1 0 -90deg",
  "1 0 0 90deg",
  "1 0 0 -90deg",
];

function face(value) {
  if (typeof value !== "number") return h("span.face", { "data-letter": value ?? "" });
  const pip = (cell) => h("i", { "--row": Math.floor(cell / 3) + 1, "--column": (cell % 3) + 1 });
  return h("span.face", { "data-pips": value }, PIPS[value].map(pip));
}

/** Turn a die to a face from 1 to 6, to a letter, or with null to a blank. */
export function turnTo(node, value) {
  if (node.firstChild && node.dataset.face === String(value ?? "")) return node;
  return fill(set(node, { "data-face": value ?? "" }), face(value));
}

export const die = (value) => turnTo(h("span.die", { "aria-hidden": true }), value);

function cube(front) {
  // Opposite faces add up to seven.
  const pairs = [front, ...[1, 2, 3].filter((low) => low !== front && low !== 7 - front)];
  const sides = pairs.flatMap((value) => [value, 7 - value]);
  return h(
    "span.cube",
    sides.map((value, at) => [
      h("span.core", { "--side": SIDES[at] }),
      set(face(value), { "--side": SIDES[at] }),
    ]),
  );
}

/** Throw a die so that it lands on `value`. */
export async function tumble(node, value, ms) {
  if (mayAnimate(ms)) {
    const body = cube(value);
    const time = ms * between(0.8, 1);
    const turns = () => (Math.random() < 0.5 ? -1 : 1) * between(300, 560);
    const spun = `rotateX(${turns()}deg) rotateY(${turns()}deg) rotateZ(${turns() / 4}deg)`;
    const bounces = [
      { translate: `${between(-40, 40)}% 25%`, scale: 0.9, easing: "ease-out" },
      { translate: `${between(-20, 20)}% -60%`, scale: 1.12, offset: 0.25, easing: "ease-in" },
      { translate: "0 0", scale: 0.94, offset: 0.55, easing: "ease-out" },
      { translate: "0 -16%", scale: 1, offset: 0.72, easing: "ease-in" },
      { translate: "0 0", scale: 0.97, offset: 0.88 },
      { translate: "0 0", scale: 1 },
    ];
    fill(set(node, { "data-face": null, "--tilt": `${between(-7, 7)}deg` }), body);
    const spin = {
      transform: [spun, "rotateX(0) rotateY(0) rotateZ(0)"].map(
        (turn) => `translateZ(-.5em) ${turn}`,
      ),
    };
    runAnimation(body, bounces, time, { easing: "linear" });
    await runAnimation(body, spin, time, { easing: "cubic-bezier(.25,.55,.4,1)" });
  }
  turnTo(node, value);
}

/** Six buttons for saying what a real die shows. */
export const faceButtons = (choose) =>
  h(
    ".face-buttons",
    { role: "group", "aria-label": msg("Tap in a die") },
    [1, 2, 3, 4, 5, 6].map((value) => {
      const names = { "aria-label": value, "aria-keyshortcuts": value };
      return h(
        "button.bare",
        { type: "button", ...names, onclick: () => choose(value) },
        die(value),
      );
    }),
  );

/** A game's picture: SVG shapes in a square of 100, and dice as [face, x, y, size, degrees]. */
export const picture = (shapes, ...dice) =>
  h(
    "span.art",
    svg("svg", { viewBox: "0 0 100 100" }, shapes),
    dice.map(([value, x, y, size, tilt]) =>
      set(die(value), { "--x": x, "--y": y, "--size": size, "--tilt": `${tilt}deg` }),
    ),
  );
