// The 20x2 race.

import { svg, useStyle } from "../lib/dom.js";
import { picture } from "../ui/dice.js";
import { blackHole, pawn } from "./race/pieces.js";

useStyle(import.meta.url);

export const loadBoard = () => import("./race/board.js");

export const loadPadBoard = loadBoard;

const placed = (piece, x, y, scale) =>
  svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, piece);

export const art = () =>
  picture(
    [
      svg("path.race-trail", { d: "M8 84C30 96 30 60 52 62S84 76 94 52" }),
      placed(blackHole(), 64, 30, 0.62),
      placed(pawn(0), 22, 66, 0.62),
      placed(pawn(1), 48, 58, 0.42),
    ],
    [6, 64, 64, 25, -14],
  );
