// Every game that this browser may see, newest first.

import { get, remove } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { allGames } from "../lib/games.js";
import { guarded, toast } from "../lib/notices.js";
import { confirmed } from "../ui/dialog.js";
import { icon, iconButton } from "../ui/icons.js";
import { tableList } from "../ui/tables.js";

const AT_A_TIME = 50;

export default async function history() {
  const games = await allGames();
  const content = h(".page");
  let limit = AT_A_TIME;

  async function drop(table, game) {
    const text = `${game.title}, with ${table.seats.filter(Boolean).join(", ")}, will leave the history and the statistics.`;
    if (!(await confirmed("Delete this game?", text, "Delete"))) return;
    await remove(`/tables/${table.id}`);
    toast("Deleted.");
    await list();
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
      "Delete",
      guarded(() => drop(table, game)),
    ),
  ];

  function older() {
    limit += AT_A_TIME;
    return list();
  }

  async function list() {
    const tables = await get(`/tables?limit=${limit}`);
    content.classList.toggle("empty", !tables.length);
    fill(
      content,
      tables.length
        ? tableList(tables, games, controls)
        : [h("p", "No games yet."), h("a.button.main", { href: "/" }, "Choose a game")],
      tables.length === limit && h("button", { onclick: guarded(older) }, "Show older games"),
    );
  }

  await list();
  return { title: "History", content };
}
