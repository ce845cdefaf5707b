// Yacht's pad: a row for each box, with the bonus and the distance to it.

import { call, isServed } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { joined, msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { UNKNOWN } from "../outbox/entries.js";
import { confirmed } from "../ui/dialog.js";
import { die } from "../ui/dice.js";
import { askForDice } from "../ui/dice-input.js";
import { moveName } from "../ui/phrases.js";
import { clearButton, openPicker, valueButton, valueGrid } from "./picker.js";
import { fiveAlikeChoices, pointsOfDice } from "./preview.js";
import { sheet } from "./sheet.js";

useStyle(import.meta.url);

/** @typedef {Page.Table<Api.YachtPadScene>} Table */

const STAR = "★";

/**
 * The entry that puts `value` in a box, or clears it if that is null. `dice` must be sorted, so
 * that the move has the same text as in the server's log.
 * @param {Table} table
 * @param {number} seat
 * @param {Api.BoxView} box
 * @param {number | string | null} value
 * @param {{ dice?: string, starred?: boolean }} how
 */
export function boxEntry({ scene, seats }, seat, { name, title }, value, { dice, starred } = {}) {
  const verb = scene.cards[seat].boxes[name] === null ? "score" : "mend";
  const words = value === null ? ["clear", name] : [verb, name, dice ?? value];
  const said = { name: seats[seat].name, box: title, points: value === UNKNOWN ? dice : value };
  const told =
    value === null ? msg("{name}, {box}: cleared", said) : msg("{name}, {box}: {points}", said);
  const move = [...words, ...(starred ? ["extra"] : [])].join(" ");
  return { seat, row: name, move, value, starred, told: joined([told, starred && STAR]) };
}

/**
 * @param {Page.Pad} pad
 * @param {number} seat
 * @param {Api.BoxView} box
 */
function openBox(pad, seat, box, rolls) {
  const { table } = pad.entries;
  const { scene } = table;
  const card = scene.cards[seat];
  const held = card.boxes[box.name];
  const alike = fiveAlikeChoices(scene, card, box.name);
  const isStarred = card.starred.includes(box.name);
  const plain = scene.values[box.name].filter(
    (points) => !alike.some((each) => each.sure && each.points === points),
  );

  openPicker(pad, seat, box.name, box.title, (entry, dialog) => {
    const enter = (points, how) => entry(boxEntry(table, seat, box, points, how));
    const value = (points) => valueButton(points, enter(points), points === held && !isStarred);
    /** @param {Api.FiveAlikeChoice} choice */
    const further = ({ points, extra }) =>
      valueButton(
        [
          h("span", points),
          h("small", extra ? msg("{star} +{extra}", { star: STAR, extra }) : STAR),
        ],
        enter(points, { starred: true }),
        points === held && isStarred,
      );

    async function byDice() {
      dialog.close();
      const dice = (await askForDice(scene.dice_count))?.sort().join("");
      if (dice) enter(pointsOfDice(scene, rolls(), card, box.name, dice), { dice })();
    }

    return [
      moveName(box.help, "small"),
      valueGrid(plain.map(value)),
      alike.length > 0 && h("h3.eyebrow", msg("With a further five alike")),
      alike.length > 0 && valueGrid(alike.map(further)),
      h(
        ".row.even",
        h("button.plain", { onclick: byDice }, die(5), msg("Give the dice instead")),
        held !== null && clearButton(enter(null)),
      ),
    ];
  });
}

/**
 * Ask about five alike that were entered before the five-alike box was filled. They earn the extra
 * bonus only if they were thrown after it, which only the players know.
 * @param {Page.Pad} pad
 * @param {Table} table
 */
export async function askAboutExtras({ entries }, { scene, seats, event: { seat } }) {
  for (const { box: name, points } of scene.doubtful_extras ?? []) {
    const box = scene.boxes.find((each) => each.name === name);
    const first = scene.boxes.find((each) => each.name === scene.five_alike.box);
    const text = msg("Did {name} throw the {points} in {box} after the {first}?", {
      name: seats[seat].name,
      points,
      box: box.title,
      first: first.title,
    });
    const yes = msg("Yes, add {points}", { points: scene.extra.points });
    if (entries.table.scene.cards[seat].starred.includes(name)) continue;
    if (await confirmed(scene.extra.title, text, yes, msg("No")))
      entries.enter(boxEntry(entries.table, seat, box, points, { starred: true }));
  }
}

/** @type {(table: Table, seat: number, box: Api.BoxView) => string | null} */
function whyClosed({ scene, seats }, seat, box) {
  const card = scene.cards[seat];
  if (card.boxes[box.name] !== null || card.open.includes(box.name)) return null;
  if (card.left)
    return msg("{name} has left. Tap the name to come back.", { name: seats[seat].name });
  const next = scene.boxes.find(({ name }) => card.open.includes(name));
  return msg("Boxes are filled in order, and {box} is next.", { box: next?.title });
}

/** @type {(card: Api.PadCardView, bonus: Api.BonusRule) => HTMLElement} */
function bonusCell({ bonus, upper, to_bonus, bonus_in_reach }, { at }) {
  const title = msg("{points} of {goal}", { points: upper, goal: at });
  if (bonus) return h("td.earned", { title }, h("b", bonus));
  if (!bonus_in_reach) return h("td", { title }, h("small", msg("missed")));
  const distance = h("small", msg("{points} to go", { points: to_bonus }));
  return h("td.to-bonus", { title, "--done": upper / at }, distance);
}

/**
 * How far an upper box is above or below its share of the bonus. It is drawn by CSS, so that the
 * cell's text stays its points.
 * @type {(card: Api.PadCardView, box: Api.BoxView) => HTMLElement | false}
 */
function parMark({ par }, { name }) {
  const over = par[name] ?? 0;
  const sign = over > 0 ? "+" : "−";
  return over !== 0 && h(over > 0 ? "i.par.above" : "i.par", { "data-par": sign + Math.abs(over) });
}

/** @param {Page.Pad} pad */
export function cardSheet(pad) {
  const paper = sheet(pad);
  const heading = (...title) => h("th", { scope: "row" }, h("span", title));
  // Fetch the points of every roll now, so that dice can still be scored if the connection is lost.
  // A pad on the device has no connection to lose.
  let rolls;
  if (isServed(pad.session.id) && pad.session.yours.length) {
    showingErrors(async () => {
      rolls = await call("pad_rolls", { id: pad.session.id });
    })();
  }

  /** @type {(table: Table, box: Api.BoxView) => HTMLElement} */
  function boxRow(table, box) {
    const { cards, last } = table.scene;
    /** @type {(card: Api.PadCardView, seat: number) => HTMLElement} */
    const cell = (card, seat) => {
      const points = card.boxes[box.name];
      const values = { name: table.seats[seat].name, box: box.title, points };
      const why = whyClosed(table, seat, box);
      const isLast = last?.seat === seat && last.box === box.name;
      return paper.cell(seat, box.name, {
        label:
          points === null
            ? msg("{name}, {box}: open", values)
            : msg("{name}, {box}: {points}", values),
        shown: [points, card.starred.includes(box.name) && h("sup", STAR), parMark(card, box)],
        kind: why ? "closed" : isLast ? "last" : points === 0 && "nought",
        why,
        open: () => openBox(pad, seat, box, () => rolls),
      });
    };
    return h("tr", heading(box.face && die(box.face), h("bdi", box.title)), cards.map(cell));
  }

  /** @param {Table} table */
  function draw(table, chances) {
    const { boxes, cards, bonus, extra, round } = table.scene;
    const rows = (isUpper) =>
      boxes.filter(({ face }) => Boolean(face) === isUpper).map((box) => boxRow(table, box));
    const bonusRow =
      bonus &&
      h(
        "tr.pad-sum",
        heading(joined([msg("Bonus"), h("small", msg("at {goal}", { goal: bonus.at }))])),
        cards.map((card) => bonusCell(card, bonus)),
      );
    const extraCell = (/** @type {Api.PadCardView} */ card) =>
      h("td", card.extra > 0 && h("b", card.extra));
    const extraRow = extra && h("tr.pad-sum", heading(extra.title), cards.map(extraCell));
    const all = [...rows(true), bonusRow, ...rows(false), extraRow, paper.headStarts(table)];
    const now = msg("Round {number} of {rounds}", { number: round, rounds: boxes.length });
    paper.draw(table, cards, all.filter(Boolean), chances, now);
  }

  return { nodes: paper.node, draw };
}
