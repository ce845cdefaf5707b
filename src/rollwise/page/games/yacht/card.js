// The score card: the upper boxes with their bonus, and apart from them the lower boxes.
// It shows one seat's card, or with room enough a column for every seat.

import { fill, h, onResize, range, set } from "../../lib/dom.js";
import { msg, plural } from "../../lib/messages.js";
import { disabledOnBoard } from "../../ui/board.js";
import { die } from "../../ui/dice.js";
import { seatColour, seatMarker } from "../../ui/icons.js";
import { seatName } from "../../ui/seat-name.js";

/** @typedef {Page.BoardView<Api.YachtScene>} View */

/** The room, in pixels, that a card needs to show a column for every seat. */
const WIDE = { width: 768, height: 520, title: 120, seat: 30 };
/** The most rows that a column of such a card has. */
const MOST_ROWS = 8;
/** A title, or a word of it, that needs smaller letters on a phone. */
const LONG_TITLE = /.{17}|\S{9}/;

/** @type {(box: Api.BoxView, view: View, shown: number) => string} */
function whyNotBox(box, { scene, seats, to_move }, shown) {
  if (shown !== to_move) {
    return msg("This is {owner}’s card. Tap {name} to score.", {
      owner: seats[shown].name,
      name: seats[to_move]?.name,
    });
  }
  const values = { box: box.title };
  if (scene.cards[shown].boxes[box.name] !== null) return msg("{box} is already filled.", values);
  if (!scene.dice.length) return msg("Roll first.");
  if (box.name in scene.offers) return "";
  if (!scene.in_order) return msg("The joker rule keeps these dice out of {box}.", values);
  const next = scene.boxes.find(({ name }) => name in scene.offers);
  return msg("Boxes are filled in order, and {box} is next.", { box: next.title });
}

/** @param {Api.BoxView} box */
function boxLabel({ title: box }, points, offer) {
  if (offer !== null) return msg("{box}: would score {points}", { box, points: offer });
  return points === null ? msg("{box}: open", { box }) : msg("{box}: {points}", { box, points });
}

export function scoreCard(choose) {
  const node = h(".score-card", { role: "group", tabindex: 0, onscroll: markMore });
  const owner = h(".card-owner");
  // Two maps, because a house rule may name a box "total".
  const [rows, sums] = [new Map(), new Map()];
  const heads = [];
  let chosenBox = null;

  function row(among, name, element, ...title) {
    const cells = h("span.cells");
    among.set(name, { node: fill(element, h("span.box-title", title), cells), cells });
    return element;
  }

  /** @param {keyof Api.CardView} name The key of its figure in a card. */
  const sumRow = (name, title = "") => row(sums, name, h(`.box.sum.${name}`), title);

  /** @param {Api.BoxView} box */
  function boxRow({ name, title, face, help }) {
    const onclick = (event) => choose(name, event);
    const button = h("button.box.bare", { "data-box": name, title: help, onclick });
    const words = h("span", { dir: "auto", "data-long": LONG_TITLE.test(title) }, title);
    return row(rows, name, button, face && die(face), words);
  }

  function section(kind, lines) {
    const columns = Math.ceil(lines.length / MOST_ROWS);
    const own = range(columns).map(() => h("span.cells"));
    heads.push(...own);
    return h(
      `.card-section.${kind}`,
      { "--columns": columns, "--rows": Math.ceil(lines.length / columns) },
      h(".card-head", { "aria-hidden": true }, own),
      h(".card-boxes", lines),
    );
  }

  /** @param {Api.YachtScene} scene */
  function build({ boxes, bonus, extra, saved_rolls, cards }) {
    const upper = boxes.filter((box) => box.face).map(boxRow);
    const lower = boxes.filter((box) => !box.face).map(boxRow);
    if (bonus) upper.push(sumRow("bonus"));
    // With no lower boxes there is room to write the upper ones out.
    if (!lower.length) lower.push(...upper.splice(0));
    if (extra) lower.push(sumRow("extra", extra.title));
    if (cards.some((card) => card.head_start)) lower.push(sumRow("head_start", msg("Head start")));
    const saved = saved_rolls ? [sumRow("saved", msg("Saved rolls"))] : [];
    const total = sumRow("total", msg("Total"));
    const more = h(".card-more", { "aria-hidden": true }, h("span", msg("More ↓")));
    const sections = upper.length
      ? [section("upper", [...upper, ...saved]), section("lower", [...lower, total])]
      : section("lower", [...lower, ...saved, total]);
    fill(node, owner, sections, more);

    const board = node.parentElement;
    const isCrowded = lower.length > 6 && boxes.some((box) => !box.face);
    const across = isCrowded ? 3 : Math.min(lower.length, 2);
    const down = Math.ceil(lower.length / across);
    set(board, { "--lower-columns": across, "--lower-rows": down });
    set(node, { "--all-rows": down + (upper.length ? 1 : 0) });
    set(node, { "--seats": cards.length, "--all-columns": heads.length });
    set(node, { "--most-rows": Math.min(Math.max(upper.length, lower.length + 1), MOST_ROWS) });
    const needed = Math.max(WIDE.width, heads.length * (WIDE.title + cards.length * WIDE.seat));
    onResize(board, () => {
      const wide = board.offsetWidth >= needed && board.offsetHeight >= WIDE.height;
      node.classList.toggle("wide", wide);
    });
    onResize(node, () => reveal(chosenBox));
  }

  function markMore() {
    set(node, { "data-more": node.scrollHeight - node.clientHeight - node.scrollTop > 2 });
  }

  /** Scroll the card, and never the page, to a box. Only a very small screen needs it. */
  function reveal(name) {
    const box = rows.get(name)?.node;
    if (box) node.scrollTop = box.offsetTop - (node.clientHeight - box.offsetHeight) / 2;
    markMore();
  }

  /** @type {(box: Api.BoxView, view: View, shown: number, chosen: string | null) => void} */
  function drawBox(box, view, shown, chosen) {
    const { cards, offers, scored } = view.scene;
    const { node: button, cells } = rows.get(box.name);
    const offer = offers[box.name];
    const cell = (/** @type {Api.CardView} */ card, seat) => {
      const offered = seat === view.to_move && offer !== undefined;
      const fresh = scored?.seat === seat && scored.box === box.name;
      const kind = offered ? (offer ? "offer" : "nought") : fresh && "fresh";
      const marks = { "data-kind": kind, "data-shown": seat === shown };
      return h("span.cell", marks, offered ? offer : card.boxes[box.name]);
    };
    const points = cards[shown].boxes[box.name];
    const offered = shown === view.to_move && offer !== undefined;
    fill(cells, cards.map(cell));
    set(button, {
      ...disabledOnBoard(view, whyNotBox(box, view, shown)),
      "aria-label": boxLabel(box, points, offered ? offer : null),
      "aria-pressed": offered ? box.name === chosen : null,
      "data-filled": points !== null,
      tabindex: offered ? null : -1,
    });
  }

  /** @type {(scene: Api.YachtScene, shown: number) => void} */
  function drawBonus({ bonus, cards }, shown) {
    const { upper, bonus: earned } = cards[shown];
    const { node: line } = sums.get("bonus");
    fill(
      line.firstChild,
      h("span", msg("Bonus {points}", { points: bonus.points })),
      h("small", msg("{points} of {goal}", { points: upper, goal: bonus.at })),
    );
    set(line, { "--done": upper / bonus.at, "data-earned": earned > 0 });
  }

  /** @type {(view: View, shown: number) => void} */
  function drawOwner({ seats, scene, winners }, shown) {
    const won = seats.length > 1 && winners?.includes(shown);
    const { saved } = scene.cards[shown];
    fill(
      set(owner, { "--seat": seatColour(shown) }),
      seatMarker(shown),
      seatName(seats, shown),
      won && h("span.winner", winners.length > 1 ? msg("Joint winner") : msg("Winner")),
      scene.saved_rolls &&
        !winners?.length &&
        h("small.card-saved", plural("{count} roll saved", "{count} rolls saved", saved)),
      h("span.card-total", msg("Total {points}", { points: h("b", scene.cards[shown].total) })),
    );
  }

  /** @type {(view: View, shown: number, chosen: string | null) => void} */
  function draw(view, shown, chosen) {
    const { scene, seats } = view;
    if (!rows.size) build(scene);
    set(node, { "aria-label": msg("Score card of {name}", { name: seats[shown].name }) });
    drawOwner(view, shown);
    for (const box of scene.boxes) drawBox(box, view, shown, chosen);
    if (scene.bonus) drawBonus(scene, shown);
    for (const [sum, { cells }] of sums) {
      const cell = (card, seat) => h("span.cell", { "data-shown": seat === shown }, card[sum]);
      fill(cells, scene.cards.map(cell));
    }
    const name = (/** @type {number} */ at) =>
      h("span.cell", { title: seats[at].name }, seatMarker(at), seatName(seats, at));
    for (const head of heads) fill(head, [...seats.keys()].map(name));
    if (chosen && chosen !== chosenBox) reveal(chosen);
    chosenBox = chosen;
  }

  return { node, draw, reveal, box: (name) => rows.get(name).node };
}
