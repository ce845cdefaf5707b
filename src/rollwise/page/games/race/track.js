// The race's board: numbered blocks on a path that winds to fit whatever room there is.

import { fill, h, onResize, range, set, svg } from "../../lib/dom.js";
import { listed, msg, plural } from "../../lib/messages.js";
import { runAnimation, sleep } from "../../lib/motion.js";
import { sound } from "../../lib/sound.js";
import { blackHole, pawn } from "./pieces.js";

const CELL = 100;
const WAITING = -1;
const HOP = 230;

/** Where each of so many cells lies, in the rows and columns that make them largest. */
function layOut(cells, width, height) {
  const size = (across) =>
    Math.min(width / (across + 0.3), height / (Math.ceil(cells / across) + 0.2));
  const columns = range(cells).reduce((best, at) => (size(at + 1) > size(best) ? at + 1 : best), 1);
  const rows = Math.ceil(cells / columns);
  const [across, down] = [width, height].map((side) => (CELL * side) / size(columns));
  const stepX = Math.min((across - 30) / columns, 1.4 * CELL);
  const stepY = Math.min((down - 20) / rows, 1.4 * CELL);
  const spots = range(cells).map((at) => {
    const row = Math.floor(at / columns);
    const column = row % 2 ? columns - 1 - (at % columns) : at % columns;
    return [(column - (columns - 1) / 2) * stepX, (row - (rows - 1) / 2) * stepY + 6];
  });
  return { spots, viewBox: [-across / 2, -down / 2, across, down].join(" ") };
}

function road(spots) {
  const legs = spots.map(([x, y], at) => {
    const [fromX, fromY] = spots[at - 1] ?? [];
    if (y === fromY || !at) return `${at ? "L" : "M"}${x} ${y}`;
    const bulge = x + (fromX > 0 ? 62 : -62);
    return `C${bulge} ${fromY} ${bulge} ${y} ${x} ${y}`;
  });
  return [svg("path.road", { d: legs.join("") }), svg("path.road-dots", { d: legs.join("") })];
}

/**
 * @param {number} number
 * @param {Api.RaceScene} scene
 */
function block(number, { holes, length }) {
  if (number < 1) {
    return svg(
      "g.off-track",
      svg("circle", { r: 40 }),
      svg("text", number ? msg("Wait") : msg("Start")),
    );
  }
  if (holes.includes(number)) return svg("g.hole", blackHole(), svg("text", number));
  const last = number === length;
  const rays = last && svg("circle.rays", { r: 45, pathLength: 32 });
  return svg(
    last ? "g.block.last" : "g.block",
    rays,
    svg("circle", { r: 35 }),
    svg("text", number),
  );
}

export function track() {
  const drawing = svg("svg", { "aria-hidden": true });
  const node = h(".track", { role: "img" }, drawing);
  let room;
  /** @type {Api.RaceScene} */
  let scene;
  let spots;
  let blocks;
  let pawns;

  const spotOf = (number) => spots[(number ?? WAITING) - WAITING];
  const pixels = ([x, y], up = 0) => `${x}px ${y - up}px`;

  function place() {
    const taken = scene.pawns.map(
      (number) => blocks[(number === null ? WAITING : number) - WAITING],
    );
    for (const each of blocks) each.classList.toggle("taken", taken.includes(each));
    for (const [seat, piece] of pawns.entries()) {
      const here = scene.pawns[seat];
      // On a pad, a player whose column was removed has no pawn.
      piece.style.display = here === undefined ? "none" : "";
      const together = range(pawns.length).filter((other) => scene.pawns[other] === here);
      const across = together.length > 3 ? Math.ceil(together.length / 2) : together.length;
      const at = together.indexOf(seat);
      const row = together.length > across ? Math.floor(at / across) - 0.5 : 0;
      const [x, y] = spotOf(here);
      const aside = ((at % across) - (across - 1) / 2) * ([38, 38, 28][across - 1] ?? 24);
      piece.style.translate = pixels([x + aside, y + row * 36], 4);
      piece.style.scale = [1, 0.85, 0.7][together.length - 1] ?? 0.6;
    }
  }

  function build() {
    const layout = layOut(scene.length + 1 - WAITING, ...room);
    spots = layout.spots;
    pawns = scene.pawns.map((_, seat) => svg("g.pawn", pawn(seat)));
    blocks = spots.map((spot, at) =>
      svg("g", { transform: `translate(${spot})` }, block(at + WAITING, scene)),
    );
    fill(set(drawing, { viewBox: layout.viewBox }), road(spots), blocks, pawns);
    place();
  }

  onResize(node, (...size) => {
    room = size;
    if (scene) build();
  });

  /** @param {Api.PawnMove} move */
  async function walk({ seat, from, hole, to }, tempo) {
    if (!pawns || !tempo) return;
    const piece = pawns[seat];
    drawing.append(piece);
    for (let number = (from ?? WAITING) + 1; number <= (hole ?? to ?? WAITING); number++) {
      const [was, now] = [spotOf(number - 1), spotOf(number)];
      const midway = pixels([(was[0] + now[0]) / 2, (was[1] + now[1]) / 2], 42);
      const translate = [piece.style.translate, midway, pixels(now, 4)];
      piece.style.translate = translate[2];
      piece.style.scale = 1;
      await Promise.all([runAnimation(piece, { translate }, HOP * tempo), sleep(HOP * tempo)]);
      sound("tap");
    }
    if (hole === null) return;
    sound("fall");
    const swallowed = { scale: [1, 0], rotate: ["0deg", "900deg"] };
    await runAnimation(piece, swallowed, 850 * tempo, { easing: "ease-in" });
    piece.style.translate = pixels(spotOf(to), 4);
    await runAnimation(piece, { scale: [0, 1.3, 1] }, 320 * tempo);
  }

  function draw(next) {
    scene = next;
    const { length, holes } = scene;
    node.ariaLabel = holes.length
      ? plural(
          "A track of {count} block, with black holes on {holes}",
          "A track of {count} blocks, with black holes on {holes}",
          length,
          { holes: listed(holes) },
        )
      : plural(
          "A track of {count} block, with no black holes",
          "A track of {count} blocks, with no black holes",
          length,
        );
    if (pawns?.length === scene.pawns.length) place();
    else if (room) build();
  }

  return { node, draw, walk };
}
