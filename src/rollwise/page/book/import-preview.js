// What a file will add and change. For a sheet, each part that may be wrong can be answered here.

import { fill, h } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { joined, msg, plural } from "../lib/messages.js";
import { selectField } from "../ui/fields.js";
import { withAnswer } from "./import-answers.js";

/** A list shows this many items at first. */
const AT_FIRST = 20;

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => unknown} draw
 */
function part(title, items, draw) {
  if (!items.length) return null;
  const list = h("ul", items.slice(0, AT_FIRST).map(draw));
  function onclick() {
    fill(list, items.map(draw));
    more.remove();
  }
  const more = h("button.plain", { onclick }, msg("Show all {count}", { count: items.length }));
  return h("section", title && h("h3.eyebrow", title), list, items.length > AT_FIRST && more);
}

/** One line of text to type, and a button that sends it. */
function typing(label, value, words, send, ...others) {
  const input = h("input", { value, "aria-label": label, autocomplete: "off", maxlength: 100 });
  function onsubmit(event) {
    event.preventDefault();
    send(input.value.trim());
  }
  return h("form.row", { onsubmit }, input, h("button", words), others);
}

/** @param {Page.ImportView} view */
function questionPart({ report: { question }, answers, look }) {
  const answer = (value) => look(withAnswer(answers, question.field, question.about, value));
  const inWords = (title) =>
    question.field === "dates" ? day(Date.parse(`${title}T12:00`) / 1000, "long") : title;
  if (question.field === "people") return typing(msg("Name"), "", msg("OK"), answer);
  return h(
    ".import-choices",
    question.choices.map(({ value, title }) =>
      h("button", { onclick: () => answer(value) }, inWords(title)),
    ),
  );
}

/**
 * @param {Api.ImportResult} report
 * @param {(problem: Api.ImportProblem) => unknown} [extra]
 */
export const problemList = ({ problems }, extra) =>
  part(
    msg("To check"),
    [...problems].sort((a, b) => Number(b.left_out) - Number(a.left_out)),
    (problem) => h(problem.left_out ? "li.left-out" : "li", problem.text, extra?.(problem)),
  );

/** @param {Page.ImportView} view */
function problemsPart({ report, answers, look }) {
  const has = (kind) => report.problems.filter((each) => each.kind === kind).length;
  const assume = (value, words) =>
    h("button", { onclick: () => look(withAnswer(answers, "assume", "", value)) }, words);

  function correction(/** @type {Api.ImportProblem} */ { cell, written, kind, box }) {
    if (!cell || kind === "accepted") return null;
    const send = (text) => look(withAnswer(answers, "cells", cell, text));
    const accept = h("button", { type: "button", onclick: () => send("accept") }, msg("Accept"));
    const label = msg("Cell {cell}", { cell });
    return typing(label, written, msg("Correct"), send, kind === "impossible" && box && accept);
  }

  return [
    problemList(report, correction),
    has("unfinished") > 0 && assume("empty-is-zero", msg("Count every empty box as 0")),
    has("impossible") > 1 && assume("impossible-is-right", msg("Accept every impossible cell")),
    has("kept") > 0 && assume("sheet-is-right", msg("Replace them with the sheet’s")),
  ];
}

/** @param {Page.ImportView} view */
function peoplePart({ report, answers, look, known }) {
  const names = (known ?? []).filter((each) => !each.unnamed).map((each) => each.name);
  return part(msg("People"), report.people, ({ written, name, games, known: isKnown, near }) => {
    const answer = (meant) => look(withAnswer(answers, "people", written, meant));
    const count = plural("{count} game", "{count} games", games);
    const options = [
      ...(isKnown && name === written ? [] : [[written, msg("Somebody new")]]),
      ...names.map((each) => [each, each]),
    ];
    const label = joined([written, count], " · ");
    return h(
      "li.plain-item",
      names.length ? selectField(label, options, name, answer).node : label,
      near &&
        h(
          "button",
          { onclick: () => answer(near) },
          msg("{name} is {other}", { name, other: near }),
        ),
    );
  });
}

/** @param {Api.ImportedGame} game */
function gameItem({ change, outcome, title, started, seats, scores }) {
  const results = seats.map((name, at) => joined([h("bdi", name), scores[at]]));
  return h(
    outcome === "deleted" ? "li.left-out" : "li",
    h("strong", change),
    " ",
    joined([title, day(started), joined(results, ", ")], " · "),
  );
}

/** @param {Page.ImportView} view */
function passedOverPart({ report, answers, look, meanings }) {
  const unknownFirst = (/** @type {Api.Unused} */ each) => Number(each.reason !== "unknown");
  const items = [...report.unused].sort((a, b) => unknownFirst(a) - unknownFirst(b));
  // A language may have one word for two boxes that English tells apart, such as Choice and Chance.
  const distinct = meanings.filter((each) => each === meanings.find((m) => m.title === each.title));
  return part(msg("Passed over"), items, ({ name, reason, text }) => {
    const answer = (meaning) => look(withAnswer(answers, "columns", name, meaning));
    const isTab = ["tab", "copy"].includes(reason);
    const others = distinct.filter(({ value }) => (isTab ? value === "game" : value !== "ignore"));
    const options = [
      ["ignore", msg("Pass it over")],
      ...others.map(({ value, title }) => [value, isTab ? msg("Read it") : title]),
    ];
    const isFixed = !isTab && !["unknown", "ignored", "no card", "highest"].includes(reason);
    return h("li.plain-item", isFixed ? text : selectField(text, options, "ignore", answer).node);
  });
}

/** @param {Page.ImportView} view */
export function preview(view) {
  const { question, renames, games } = view.report;
  if (question) {
    const isAboutHeadings = ["rules", "columns"].includes(question.field) && !question.about;
    const hasUnknown = view.report.unused.some(({ reason }) => reason === "unknown");
    return [isAboutHeadings && hasUnknown && passedOverPart(view), questionPart(view)];
  }
  return [
    problemsPart(view),
    part(null, renames, ({ was, name }) => h("li", msg("{was} becomes {name}.", { was, name }))),
    part(msg("Games"), games, gameItem),
    peoplePart(view),
    passedOverPart(view),
  ];
}
