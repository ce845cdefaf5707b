// How good a Yacht card is: a curve of the totals that perfect play scores, with a mark for each
// player's total.

import { h, range, svg, useStyle } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { msg } from "../lib/messages.js";
import { asTable, chart, lineThrough } from "../ui/chart.js";

useStyle(import.meta.url);

/** Single totals would make a jagged curve, so they are added up in about this many bands. */
const BANDS = 30;
/** The size of a mark's label, in pixels. */
const LABEL = { width: 28, height: 13 };

/** @param {Api.PercentilesView} standing */
function bandsOf({ low, chances }) {
  const width = Math.ceil(chances.length / BANDS);
  return range(Math.ceil(chances.length / width)).map((at) => {
    const own = chances.slice(at * width, (at + 1) * width);
    const from = low + at * width;
    return { from, to: from + own.length - 1, share: own.reduce((sum, each) => sum + each) };
  });
}

/** @param {Api.PercentilesView} standing */
function curve({ low, median, chances, seats }, bands, label, described) {
  const span = chances.length - 1;
  const ordered = [...seats].sort((a, b) => a.total - b.total);
  const marks = ({ x, y }) => {
    const line = bands.map(({ from, to, share }) => [x((from + to) / 2 - low), y(share)]);
    let row = 0;
    /** @type {(seat: Api.SeatPercentileView, at: number) => SVGElement} */
    const mark = ({ seat, total }, at) => {
      const across = x(total - low);
      // The labels of close totals go one under another.
      row = at && across - x(ordered[at - 1].total - low) < LABEL.width ? (row + 1) % 4 : 0;
      const top = LABEL.height * (row + 1);
      const labelAt = Math.min(Math.max(across, x(0) + LABEL.width / 2), x(span) - 4);
      return svg(
        described.includes(seat) ? "g.total-mark.own" : "g.total-mark",
        svg("path", { d: `M${across} ${top + 3}V${y(0)}` }),
        svg("text", { x: labelAt, y: top, "text-anchor": "middle" }, total),
      );
    };
    return [
      svg("path.wash", { d: lineThrough([[x(0), y(0)], ...line, [x(span), y(0)]]) }),
      svg("path.luck", { d: lineThrough(line) }),
      ordered.map(mark),
    ];
  };
  const labels = [0, median - low, span].map((at) => [at, low + at]);
  const values = [0, ...bands.map(({ share }) => share)];
  return chart({ label, unit: "win", span, values, labels, marks }).node;
}

/**
 * Every seat gets a mark, and those in `described` get a sentence, said to "you" if `isYou(seat)`.
 * @param {Api.PercentilesView | null} standing
 * @param {number[]} described
 * @param {(seat: number) => boolean} isYou
 */
export function standingOf(standing, described, isYou = () => false) {
  const own = standing?.seats.filter(({ seat }) => described.includes(seat));
  if (!own?.length) return null;
  const bands = bandsOf(standing);
  const { exact, median } = standing;
  const label = exact
    ? msg("The totals of perfect games. Half score {median} or more.", { median })
    : msg("The totals of perfect games, estimated. Half score about {median} or more.", { median });
  const rows = () => bands.map((band) => [msg("{from} to {to}", band), percent(band.share, 1)]);
  return h(
    ".standing",
    own.map((each) => h("p", isYou(each.seat) ? each.sentence_you : each.sentence)),
    curve(standing, bands, label, described),
    h("small", { "aria-hidden": true }, label),
    asTable(msg("The curve as a table"), [msg("Total"), msg("Perfect games")], rows),
  );
}
