// Pig.

import { svg, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";
import { picture } from "../ui/dice.js";

useStyle(import.meta.url);

export const loadBoard = () => import("./pig/board.js");

export const keys = () => [["H", msg("Hold")]];

const path = (d, fill) => svg("path", { d, fill });
const oval = (cx, cy, rx, ry, fill) => svg("ellipse", { cx, cy, rx, ry, fill });

export const art = () =>
  picture(
    [
      oval(48, 86, 36, 5, "#0004"),
      oval(50, 18, 9.5, 9.5, "#b9821c"),
      oval(49, 18, 9, 9.5, "#f6cf68"),
      svg("circle", { cx: 49, cy: 18, r: 5.8, fill: "none", stroke: "#c8932a" }),
      svg("path.pig-tail", { d: "M83 52c8 1 11-7 6-8s-3 9 6 6" }),
      path("M36 70h10v13q-5 3-10 0zM66 70h10v13q-5 3-10 0z", "#d9847f"),
      path("M20 42l-2-17q12 1 17 11z", "#d9847f"),
      oval(50, 56, 35, 26, "#e99a93"),
      oval(49, 53.5, 33.5, 23.5, "#f9bab0"),
      path("M27 70h11v15q-5 3-11 0z", "#e99a93"),
      path("M30 40l1-17q12 4 14 15z", "#ee9f97"),
      path("M33 37l1-9q5 3 7 8z", "#d2766f"),
      oval(15, 58, 8, 9.5, "#e99a93"),
      oval(12.5, 58, 6, 8.5, "#fcc9c0"),
      oval(10.5, 58, 1.1, 2.2, "#9c4a47"),
      oval(14.5, 58, 1.1, 2.2, "#9c4a47"),
      oval(29, 49, 2.4, 2.8, "#33191a"),
      oval(28.3, 48, 0.8, 0.8, "#fff"),
      oval(35, 59, 5, 3.5, "#f29c96"),
      path("M47 33q9-1 16 2l-1 2.5q-7-3-15-2z", "#8b4442"),
    ],
    [6, 62, 58, 29, 12],
  );
