// Draws a result as a picture: a title over a table, on paper. It looks the same in either theme.
// Nothing is cut short: text that is too wide is wrapped, and the picture grows to hold its table.

import { h, range } from "../lib/dom.js";
import { joined } from "../lib/messages.js";

const COLOURS = {
  cloth: "#17664d",
  chalk: "#fff8e8",
  paper: "#fffbf1",
  ink: "#28221a",
  soft: "#655a48",
  line: "#e0d3b6",
  strong: "#fbe3a0",
};
/** Sizes are in points, each of which is this many pixels. */
const SCALE = 2;
/** iOS draws nothing on a canvas with more pixels. */
const MOST_PIXELS = 16_000_000;
const [BORDER, MARGIN, PADDING, LEADING] = [14, 18, 8, 1.3];
/** The least width of the table, and of a column. */
const [LEAST_WIDTH, NARROWEST] = [380, 44];
/** The widest that text may be in a column of words, and in a heading over figures. */
const WIDEST = { words: 260, figures: 104 };
/** A letter with its accents, or an emoji with all its parts. */
const LETTER = /\p{RI}{2}|.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu;

function fonts() {
  const style = getComputedStyle(document.documentElement);
  const [serif, sans] = ["--serif", "--sans"].map((name) => style.getPropertyValue(name));
  const font = (weight, size, family, colour) => ({
    css: `${weight} ${size}px ${family}`,
    size,
    colour,
  });
  return {
    title: font(700, 28, serif, COLOURS.ink),
    subtitle: font(400, 16, sans, COLOURS.soft),
    head: font(700, 15, sans, COLOURS.soft),
    cell: font(400, 18, sans, COLOURS.ink),
    strong: font(700, 18, sans, COLOURS.ink),
    brand: font(700, 16, serif, COLOURS.chalk),
  };
}

/**
 * Break text into lines: between words, or within a word that is too wide for a line of its own.
 * @param {CanvasRenderingContext2D} pen
 */
function wrapped(pen, value, font, widest) {
  pen.font = font.css;
  const widthOf = (text) => pen.measureText(text.trimEnd()).width;
  const words = joined([value]).match(/[^\s-]*-+\s*|\S+\s*/g) ?? [];
  const lines = [];
  for (const word of words) {
    const pieces = widthOf(word) > widest ? word.match(LETTER) : [word];
    for (const piece of pieces) {
      if (lines.length && widthOf(lines.at(-1) + piece) <= widest) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  const width = Math.max(0, ...lines.map(widthOf));
  return { lines, font, width, height: lines.length * font.size * LEADING };
}

/** Write wrapped text from its top. `x` is its left edge, its middle or its right edge. */
function write(pen, { lines, font }, x, top, textAlign) {
  Object.assign(pen, { font: font.css, fillStyle: font.colour, textAlign, textBaseline: "middle" });
  for (const [at, line] of lines.entries())
    pen.fillText(line.trim(), x, top + (at + 0.5) * font.size * LEADING);
}

function paint(pen, colour, ...rectangle) {
  pen.fillStyle = colour;
  pen.fillRect(...rectangle);
}

const sum = (values) => values.reduce((total, each) => total + each, 0);

/**
 * The first column holds words, and takes any room that is over. The others are set to the right.
 * @param {CanvasRenderingContext2D} pen
 * @param {ReturnType<typeof fonts>} font
 * @param {Page.Shared["table"]} table
 */
function measuredTable(pen, font, { head, rows, strong = [] }) {
  const measured = (cells, style, widest, isStrong = false) => {
    const texts = cells.map((cell, at) => wrapped(pen, cell, style, at ? widest : WIDEST.words));
    return { texts, isStrong, height: Math.max(0, ...texts.map((each) => each.height)) + PADDING };
  };
  const body = rows.map((cells, at) =>
    measured(
      cells,
      strong.includes(at) ? font.strong : font.cell,
      WIDEST.words,
      strong.includes(at),
    ),
  );
  const all = head ? [measured(head, font.head, WIDEST.figures), ...body] : body;
  const widths = range(Math.max(0, ...all.map(({ texts }) => texts.length))).map(
    (at) => Math.max(NARROWEST, ...all.map(({ texts }) => texts[at]?.width ?? 0)) + 2 * PADDING,
  );
  return { rows: all, widths, height: sum(all.map(({ height }) => height)) };
}

function drawTable(pen, { rows, widths }, left, firstTop, width) {
  const rights = widths.map((_, at) => left + width - sum(widths.slice(at + 1)) - PADDING);
  let top = firstTop;
  for (const { texts, isStrong, height } of rows) {
    if (isStrong) paint(pen, COLOURS.strong, left, top, width, height);
    paint(pen, COLOURS.line, left, top + height - 1, width, 1);
    for (const [at, text] of texts.entries()) {
      const y = top + (height - text.height) / 2;
      write(pen, text, at ? rights[at] : left + PADDING, y, at ? "right" : "left");
    }
    top += height;
  }
}

/** @param {Page.Shared} shared */
export function drawPicture({ title, subtitle, table = { rows: [] } }) {
  const canvas = h("canvas");
  const [pen, font] = [canvas.getContext("2d"), fonts()];
  const grid = measuredTable(pen, font, table);
  const inner = Math.max(LEAST_WIDTH, sum(grid.widths));
  const heading = wrapped(pen, title, font.title, inner);
  const terms = wrapped(pen, subtitle, font.subtitle, inner);
  const brand = wrapped(pen, "Rollwise", font.brand, inner);
  const edge = BORDER + MARGIN;
  const tableTop = edge + heading.height + terms.height + MARGIN;
  const paperEnd = tableTop + grid.height + MARGIN;
  const [width, height] = [inner + 2 * edge, paperEnd + brand.height + BORDER];
  const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / (width * height)));
  Object.assign(canvas, { width: width * scale, height: height * scale });
  pen.scale(scale, scale);
  paint(pen, COLOURS.cloth, 0, 0, width, height);
  paint(pen, COLOURS.paper, BORDER, BORDER, width - 2 * BORDER, paperEnd - BORDER);
  write(pen, heading, width / 2, edge, "center");
  write(pen, terms, width / 2, edge + heading.height, "center");
  drawTable(pen, grid, edge, tableTop, inner);
  write(pen, brand, width / 2, paperEnd + BORDER / 2, "center");
  return canvas;
}
