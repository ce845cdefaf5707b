// The 20x2 race.

import { svg, useStyle } from "../lib/dom.js";
import { picture } from "../ui/dice.js";
import { fieldsOf, numberField, textField } from "../ui/fields.js";
import { blackHole, pawn } from "./race/pieces.js";

useStyle(import.meta.url);

export const loadBoard = () => import("./race/board.js");

export const luckOnly = true;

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

export function ruleFields({ rules, scene }) {
  return fieldsOf({
    length: numberField("Blocks", rules.length),
    holes: textField("Black holes", scene.holes.join(", "), {
      help: "Their blocks, or empty for none",
      placeholder: "none",
    }),
  });
}

export const positionFields = (_, { me = "out", them = "out" }) =>
  fieldsOf({
    me: textField("Your block", me, { help: "0 is just before block 1; out is not let in yet" }),
    them: textField("Their block", them, { help: "For several: 4, 12, in order of play" }),
  });
