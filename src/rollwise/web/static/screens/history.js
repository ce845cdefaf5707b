// Every game that this browser may see, newest first.

import { get, post, remove } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { allGames, titleOf } from "../lib/games.js";
import { showingErrors, toast } from "../lib/notices.js";
import { confirmed } from "../ui/dialog.js";
import { gameList } from "../ui/game-list.js";
import { icon, iconButton } from "../ui/icons.js";

const AT_A_TIME = 50;

export default async function history() {
  const games = await allGames();
  const content = h(".page");
  let limit = AT_A_TIME;
  let tables;

  async function drop(table, game) {
    const which = `${titleOf(game, table.rules)}, with ${table.seats.filter(Boolean).join(", ")},`;
    if (table.deletable) {
      const text = `${which} will leave the history and the statistics.`;
      if (!(await confirmed("Delete this game?", text, "Delete"))) return;
      await remove(`/tables/${table.id}`);
    } else {
      const seat = !table.over && table.yours.length > 0 ? " You give up your seat." : "";
      const text = `${which} will leave your lists, and stay in the others’.${seat}`;
      if (!(await confirmed("Put this game away?", text, "Put away"))) return;
      await post(`/tables/${table.id}/put-away`);
    }
    toast(table.deletable ? "Deleted." : "Put away.");
    await list(tables.indexOf(table));
  }

  const controls = (table, game) => [
    table.over &&
      h(
        "a.tool",
        { href: `/t/${table.id}/review`, "aria-label": "Review", title: "Review" },
        icon("chart"),
      ),
    iconButton(
      "bin",
      table.deletable ? "Delete" : "Put away",
      showingErrors(() => drop(table, game)),
    ),
  ];

  function older() {
    limit += AT_A_TIME;
    return list(tables.length);
  }

  /** Drawing the list anew loses the focus, so it is given to the entry at `focusAt`. */
  async function list(focusAt) {
    tables = await get(`/tables?limit=${limit}&first=waiting`);
    content.classList.toggle("empty", !tables.length);
    fill(
      content,
      tables.length
        ? gameList(tables, games, controls)
        : [h("p", "No games yet."), h("a.button.main", { href: "/" }, "Choose a game")],
      tables.length >= limit && h("button", { onclick: showingErrors(older) }, "Show older games"),
    );
    if (focusAt === undefined) return;
    const links = content.querySelectorAll(".entry > a:first-child, a.button");
    links[Math.min(focusAt, links.length - 1)].focus();
  }

  await list();
  return { title: "History", content };
}
