// Why the table is waiting, and what can be done: take a seat back, or hand a quiet one to a bot.

import { fill, h } from "../lib/dom.js";
import { announce, guarded } from "../lib/notices.js";

/** Seconds after which a silent bot is worth a word: it is solving the game. */
const SLOW_BOT = 3;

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
    fill(node, h("p", text), label && h("button.plain", { onclick }, label));
    announce(text);
  }

  function watchClock(table) {
    if (table === timed) return;
    timed = table;
    idle = false;
    clearTimeout(timer);
    const wait = table.status === "bot" ? SLOW_BOT : table.idle_in;
    if (wait === null) return;
    timer = setTimeout(() => {
      idle = true;
      draw();
    }, 1000 * wait);
  }

  function draw() {
    const { table, yours } = session;
    watchClock(table);
    if (!table.over && yours.some((seat) => table.seats[seat].away)) {
      show("A bot is playing your seat.", "Take my seat back", "back");
    } else if (idle && table.status === "bot") {
      show(
        session.settled ? "The bot is working this game out. It will be quicker after this." : "",
      );
    } else if (idle && yours.length && !session.yourTurn) {
      const { name } = table.seats[table.to_move];
      show(`${name} has not moved for a while.`, "Let a bot play", `seats/${table.to_move}/bot`);
    } else show("");
  }

  return { node, draw };
}
