// A choice's grade, in a word and in chess's signs, so that colour is never the only clue.

import { h, useStyle } from "../lib/dom.js";
import { msg } from "../lib/messages.js";

useStyle(import.meta.url);

export const GRADE_SIGNS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Api.VerdictView["grade"]} grade */
export const gradeName = (grade) =>
  ({
    best: msg("Best"),
    good: msg("Good"),
    inaccuracy: msg("Inaccuracy"),
    mistake: msg("Mistake"),
    blunder: msg("Blunder"),
  })[grade];

export const gradeBadge = (grade, { brief = false } = {}) =>
  h(
    "span.grade",
    { "data-grade": grade },
    h("span", { "aria-hidden": true }, GRADE_SIGNS[grade]),
    h(brief ? "span.unseen" : "span", gradeName(grade)),
  );
