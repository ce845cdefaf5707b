// A seat's name, fitted to a narrow space. It first shrinks a little. It then drops letters, but
// keeps those that tell it from the other names: "Gr…ma" and "Gr…pa", but "Chris…" beside "Ana".

import { h, range, set, useStyle } from "../lib/dom.js";

useStyle(import.meta.url);

/** The smallest font, in pixels. Smaller letters are harder to read than a shortened name. */
const SMALLEST = 11;

const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];

/** Where a name first differs from each of the others, and the letter after that. */
function distinctivePlaces(letters, others) {
  return others.map(lettersOf).flatMap((other) => {
    const differs = letters.findIndex((letter, at) => letter !== other[at] && letter.trim());
    return differs < 0 ? [] : [differs, differs + 1];
  });
}

/** The ways to write a name among some others, the longest first. */
export function shortForms(name, others) {
  const letters = lettersOf(name);
  const distinctive = distinctivePlaces(letters, others);
  const form = (first, gap) =>
    letters
      .map((letter, at) => (at < first || distinctive.includes(at) ? letter : "\n"))
      .join("")
      .replace(/\s*\n\s*/g, gap);
  const withGaps = range(letters.length).map((dropped) => form(letters.length - dropped, "…"));
  // An apostrophe is the narrowest sign that letters are missing.
  const contracted = [2, 1].map((first) => form(first, "’").replace(/(’.+)’$/, "$1"));
  return [...withGaps, ...contracted];
}

const ruler = h("canvas").getContext("2d");
/** Each fitted name's elements, and the ways to write it. */
const partsOf = new WeakMap();

// The full name stays in the layout, hidden, so that shortening it does not change its space.
const fitting = new ResizeObserver((changes) => {
  for (const { target, contentRect: room } of changes) {
    const { node, full, short, forms } = partsOf.get(target);
    const style = getComputedStyle(node);
    const font = ["weight", "size", "family"].map((part) => style.getPropertyValue(`font-${part}`));
    ruler.font = font.join(" ");
    const scaleFor = (form) => Math.min(1, room.width / ruler.measureText(form).width);
    const least = Math.min(1, SMALLEST / Number.parseFloat(style.fontSize));
    const form = forms.find((each) => scaleFor(each) >= least) ?? forms.at(-1);
    const isCut = full.getBoundingClientRect().width > room.width + 0.1;
    set(node, { "data-short": isCut ? form : null, "--scale": Math.max(least, scaleFor(form)) });
    set(short, { "data-form": form });
  }
});

/** A name on one line. It fits itself to its width, so make it a flex or grid item. */
export function fittedName(name, others = []) {
  const [full, short] = [h("span", name), h("i", { "aria-hidden": true })];
  const node = h("bdi.name.seat-name", full, short);
  partsOf.set(node, { node, full, short, forms: shortForms(name, others) });
  fitting.observe(node);
  return node;
}

/** @param {Pick<Api.SeatView, "name">[]} seats */
export function seatName(seats, at) {
  const names = seats.map(({ name }) => name);
  return fittedName(names[at], names);
}
