// What a person has said about a sheet, and the fields in which they can change it.

import { h } from "../lib/dom.js";
import { keptRules } from "../lib/kept-rules.js";
import { joined, msg } from "../lib/messages.js";
import { selectField } from "../ui/fields.js";
import { iconButton } from "../ui/icons.js";

/** @type {Page.ImportAnswers} */
export const NO_ANSWERS = { columns: {}, cells: {}, people: {}, assume: [] };
const BY_KEY = ["columns", "cells", "people"];

/**
 * The answers with one more. `about` is the heading, the cell or the name, if it is about one.
 * @param {Page.ImportAnswers} answers
 * @returns {Page.ImportAnswers}
 */
export function withAnswer(answers, field, about, value) {
  if (field === "assume") return { ...answers, assume: [...answers.assume, value] };
  const given = BY_KEY.includes(field) ? { ...answers[field], [about]: value } : value;
  return { ...answers, [field]: given };
}

const assumptions = () => ({
  "one-game": msg("One game"),
  "separate-games": msg("Separate games"),
  mended: msg("The same game, corrected"),
  new: msg("Another game"),
  "empty-is-zero": msg("Count every empty box as 0"),
  "impossible-is-right": msg("Accept every impossible cell"),
  "sheet-is-right": msg("Replace them with the sheet’s"),
});

/** Each answer, with a button that takes it back. @param {Page.ImportView} view */
function answerList({ answers, look, meanings }) {
  const item = (words, field, rest) =>
    h(
      "li.row",
      h("span", words),
      iconButton("undo", msg("Take back: {answer}", { answer: words }), () =>
        look({ ...answers, [field]: rest }),
      ),
    );
  const keyed = BY_KEY.flatMap((field) =>
    Object.entries(answers[field]).map(([about, value]) => {
      const { [about]: _, ...rest } = answers[field];
      const meaning = field === "columns" && meanings.find((each) => each.value === value)?.title;
      const words = field === "cells" && value === "accept" ? msg("Accept") : meaning || value;
      return item(joined([about, words], msg(": ")), field, rest);
    }),
  );
  const assumed = answers.assume.map((word) =>
    item(
      assumptions()[word],
      "assume",
      answers.assume.filter((each) => each !== word),
    ),
  );
  const items = [...keyed, ...assumed];
  return items.length > 0 && h("section", h("h3.eyebrow", msg("Your answers")), h("ul", items));
}

/**
 * @param {Page.ImportView} view
 * @param {Page.Game} yacht
 */
export function readingOptions(view, yacht) {
  const { report, answers, look } = view;
  const field = (name, label, options, value) =>
    selectField(label, options, value, (chosen) => look(withAnswer(answers, name, "", chosen)))
      .node;
  const ruleSets = [
    ["", msg("Detect")],
    ...yacht.rule_sets.map(({ name, label }) => [name, label]),
    ...keptRules(yacht).map((each) => [JSON.stringify(each), each.name]),
  ];
  const orders = [
    ["day-first", msg("Day first")],
    ["month-first", msg("Month first")],
    ["year-first", msg("Year first")],
  ];
  const encodings = [
    [null, msg("Detect")],
    ["utf-8", "UTF-8"],
    ["cp1252", msg("Western European")],
    ["cp1250", msg("Central European")],
    ["cp949", msg("Korean")],
  ];
  return [
    answerList(view),
    h(
      "section",
      h("h3.eyebrow", msg("How it is read")),
      field("rules", msg("Rules"), ruleSets, answers.rules ?? ""),
      report.dates && field("dates", msg("Dates"), orders, report.dates),
      report.encoding && field("encoding", msg("Letters"), encodings, answers.encoding ?? null),
    ),
  ];
}
