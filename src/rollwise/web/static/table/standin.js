// The line that says a bot has your seat, or offers a bot for a seat that has gone quiet.

import { fill, h } from "../lib/dom.js";
import { announce, guarded } from "../lib/notices.js";

export function standInNote(session) {
  const node = h(".note", { hidden: true });
  let shown = "";
  let timer;
  let timed = null;
  let idle = false;

  function show(text, label, route) {
    if (text === shown) return;
    shown = text;
    node.hidden = !text;
    if (!text) return;
    const onclick = guarded(() => session.request(route));
    fill(node, h("p", text), h("button.plain", { onclick }, label));
    announce(text);
  }

  function watchClock(table) {
    if (table === timed) return;
    timed = table;
    idle = false;
    clearTimeout(timer);
    if (table.idle_in === null) return;
    timer = setTimeout(() => {
      idle = true;
      draw();
    }, 1000 * table.idle_in);
  }

  function draw() {
    const { table, yours } = session;
    watchClock(table);
    if (!table.over && yours.some((seat) => table.seats[seat].away)) {
      show("A bot is playing your seat.", "Take my seat back", "back");
    } else if (idle && yours.length && !session.yourTurn) {
      const { name } = table.seats[table.to_move];
      show(`${name} has not moved for a while.`, "Let a bot play", `seats/${table.to_move}/bot`);
    } else show("");
  }

  return { node, draw };
}
