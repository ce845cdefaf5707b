// Every game that this browser may see, newest first.

import { call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { allGames } from "../lib/games.js";
import { keptRules, loadKeptRules } from "../lib/kept-rules.js";
import { joined, listed, msg } from "../lib/messages.js";
import { showingErrors, toast } from "../lib/notices.js";
import { confirmed } from "../ui/dialog.js";
import { gameList } from "../ui/game-list.js";
import { historyFiles } from "../ui/history-files.js";
import { icon, iconButton } from "../ui/icons.js";
import { homeLink } from "../ui/phrases.js";

const PAGE_SIZE = 50;

const getNewest = () => call("history", { limit: PAGE_SIZE, first: "waiting" });

/** @param {Page.Visit} visit */
export default async function history({ signal }) {
  const games = await allGames();
  const entries = h(".history-list");
  /** The first page of games, which is kept up to date. @type {Api.HistoryEntry[]} */
  let newest;
  /**
   * The games that "Show older games" has fetched. They may repeat those of `newest`.
   * @type {Api.HistoryEntry[]}
   */
  let fetched;
  let hasMore = true;
  const files = historyFiles(games, () => Promise.all([startOver(), loadKeptRules()]));
  const content = h(".page", files.node, entries);

  /** @param {Api.HistoryEntry} table */
  async function removeGame(table) {
    const which = { game: table.title, players: listed(table.seats.filter(Boolean)) };
    if (table.deletable) {
      const text = msg("{game}, with {players}, will leave the history and the statistics.", which);
      if (!(await confirmed(msg("Delete this game?"), text, msg("Delete")))) return;
      await call("delete_table", { id: table.id });
    } else {
      const text = joined([
        msg("{game}, with {players}, will leave your lists, and stay in the others’.", which),
        !table.over && table.yours.length > 0 && msg("You give up your seat."),
      ]);
      if (!(await confirmed(msg("Put this game away?"), text, msg("Put away")))) return;
      await call("put_away", { id: table.id });
    }
    toast(table.deletable ? msg("Deleted.") : msg("Put away."));
    const place = shown().findIndex(({ id }) => id === table.id);
    fetched = fetched.filter(({ id }) => id !== table.id);
    newest = await getNewest();
    draw(place);
  }

  /** @param {Api.HistoryEntry} table */
  const controls = (table) => [
    table.over &&
      h(
        "a.tool",
        { href: `/t/${table.id}/review`, "aria-label": msg("Review"), title: msg("Review") },
        icon("chart"),
      ),
    iconButton(
      "bin",
      table.deletable ? msg("Delete") : msg("Put away"),
      showingErrors(() => removeGame(table)),
    ),
  ];

  const shown = () => [
    ...newest,
    ...fetched.filter((table) => !newest.some(({ id }) => id === table.id)),
  ];

  async function startOver() {
    newest = await getNewest();
    [fetched, hasMore] = [[], true];
    draw();
  }

  async function showOlder() {
    const [earlier, place] = [fetched, shown().length];
    const before = earlier.at(-1)?.id;
    const wanted = before ? PAGE_SIZE : 2 * PAGE_SIZE;
    // Ask for one game more than will be shown, to learn whether there are still older ones.
    const page = await call("history", { limit: wanted + 1, before });
    [fetched, hasMore] = [[...earlier, ...page.slice(0, wanted)], page.length > wanted];
    draw(place);
  }

  /** Drawing the list again loses the focus. `focusAt` is the index of the entry that gets it. */
  function draw(focusAt) {
    const tables = shown();
    entries.classList.toggle("empty", !tables.length);
    files.showExports(tables.length > 0 || games.some((game) => keptRules(game).length));
    fill(
      entries,
      tables.length
        ? gameList(tables, games, controls)
        : [h("p", msg("No games yet.")), homeLink()],
      hasMore &&
        tables.length >= PAGE_SIZE &&
        h("button", { onclick: showingErrors(showOlder) }, msg("Show older games")),
    );
    if (focusAt === undefined) return;
    /** @type {NodeListOf<HTMLElement>} */
    const links = entries.querySelectorAll(".entry > a:first-child, a.button");
    links[Math.min(focusAt, links.length - 1)].focus();
  }

  await startOver();
  const fresh = {
    load: getNewest,
    shown: () => newest,
    draw(tables) {
      newest = tables;
      draw();
    },
  };
  return { title: msg("History"), content, shown: () => keepFresh(fresh, signal) };
}
