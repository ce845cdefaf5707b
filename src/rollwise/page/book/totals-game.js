// The screen of a game of which only the totals are known.

import { call, orNull } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { reopen } from "../lib/router.js";
import { shareButton } from "../share/button.js";
import { sharedGame } from "../share/game.js";
import { finalScores } from "../table/scores.js";
import { icon } from "../ui/icons.js";
import { openDetails } from "./game-details.js";

/** @param {Page.Session} session */
export async function totalsScreen(session) {
  const { table, id } = session;
  // A watcher has the link, but not the game's date and note.
  const game = session.yours.length ? await orNull(call("details", { id })) : null;
  const when = game && day(game.started, "long");
  const onclick = showingErrors(() => openDetails(id, reopen));
  return {
    title: table.title,
    content: h(
      ".page",
      h(
        "section.paper",
        h("h2", table.result),
        h("small", joined([when, ruleNotes(table)], " · ")),
        finalScores(session),
        game?.note && h("p.game-note", game.note),
        h("small", msg("Only the totals of this game are known.")),
      ),
      h(
        ".row.even",
        shareButton(() => sharedGame(table)),
        game && h("button", { onclick }, icon("edit"), msg("Correct this game")),
      ),
      h(
        ".row.even",
        h("a.button", { href: `/add/${table.game}` }, icon("add"), msg("Add another")),
        h("a.button", { href: "/standings" }, icon("cup"), msg("Standings")),
      ),
    ),
  };
}
