// The score card. A narrow one shows one seat's column; a wide one shows them all.

import { fill, h, set } from "../../lib/dom.js";
import { die } from "../../ui/dice.js";
import { token } from "../../ui/icons.js";

export function scoreCard(choose) {
  const node = h(".score-card", { role: "group", tabindex: 0 });
  const rows = new Map();
  let heads;

  function row(name, element, title, ...more) {
    const cells = h("span.cells");
    rows.set(name, { node: fill(element, h("span.box-title", title, more), cells), cells });
    return element;
  }

  function build({ boxes, bonus, joker }) {
    const boxRow = (box) => {
      const onclick = (event) => choose(box.name, event);
      const button = h("button.box.bare", { "data-box": box.name, title: box.help, onclick });
      return row(box.name, button, [box.face && die(box.face), box.title]);
    };
    const all = [
      ...boxes.filter((box) => box.face).map(boxRow),
      bonus && row("bonus", h(".box.sum"), h("span.bonus")),
      ...boxes.filter((box) => !box.face).map(boxRow),
      joker && row("extra", h(".box.sum"), "Extra five alike"),
    ].filter(Boolean);
    if (all.length % 2) all.push(row("total", h(".box.sum"), "Total"));
    const halves = [all.slice(0, all.length / 2), all.slice(all.length / 2)];
    heads = halves.map(() => h(".card-head", { "aria-hidden": true }));
    fill(
      set(node, { "--rows": all.length / 2 }),
      halves.map((half, at) => h(".card-half", heads[at], half)),
    );
  }

  function drawBox(box, view, shown, chosen) {
    const { cards, offers, scored } = view.scene;
    const { node: button, cells } = rows.get(box.name);
    const offer = offers[box.name];
    const cell = (card, seat) => {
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
      "aria-label": `${box.title}: ${offered ? `would score ${offer}` : (points ?? "open")}`,
      "aria-disabled": !(offered && view.active),
      "aria-pressed": offered ? box.name === chosen : null,
      "data-filled": points !== null,
      tabindex: offered ? null : -1,
    });
  }

  function drawBonus({ bonus, cards }, shown) {
    const { upper } = cards[shown];
    const label = rows.get("bonus").node.querySelector(".bonus");
    fill(label, `Bonus ${bonus.points}`, h("small", `${upper} of ${bonus.at}`));
    set(label, { "--done": upper / bonus.at });
  }

  function draw(view, shown, chosen) {
    const { scene, seats } = view;
    if (!rows.size) build(scene);
    set(node, { "aria-label": `Score card of ${seats[shown].name}`, "--seats": seats.length });
    for (const box of scene.boxes) drawBox(box, view, shown, chosen);
    if (scene.bonus) drawBonus(scene, shown);
    for (const sum of ["bonus", "extra", "total"].filter((name) => rows.has(name))) {
      const cell = (card, seat) => h("span.cell", { "data-shown": seat === shown }, card[sum]);
      fill(rows.get(sum).cells, scene.cards.map(cell));
    }
    const name = (seat, at) =>
      h(
        "span.cell",
        { "data-shown": at === shown, title: seat.name },
        token(at),
        h("bdi.name", seat.name),
      );
    for (const head of heads) fill(head, h("span.cells", seats.map(name)));
  }

  return { node, draw, box: (name) => rows.get(name).node };
}
