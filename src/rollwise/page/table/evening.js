// The evening's tally: who leads over the games that these players have played in a row.

import { call, orNull } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { joined, msg, number, plural } from "../lib/messages.js";
import { announce, showingErrors } from "../lib/notices.js";
import { closed, openDialog } from "../ui/dialog.js";
import { selectField } from "../ui/fields.js";
import { icon } from "../ui/icons.js";

const SERIES = [3, 5, 7, 9];

/**
 * Returns a function that gives the tally in a sentence. `changed` is called when it has arrived.
 * @param {Page.Session} session
 */
export function tallyWords(session, changed, signal) {
  let [sentence, wasOver] = ["", null];

  async function load() {
    const before = sentence;
    sentence = (await orNull(call("tally", { id: session.id })))?.sentence ?? "";
    if (sentence !== before) changed();
  }

  addEventListener("series", load, { signal });
  return () => {
    const { table, yours } = session;
    if (wasOver !== table.over && yours.length && table.seats.length > 1) {
      wasOver = table.over;
      load();
    }
    return sentence;
  };
}

/** @param {Api.TallyView} tally */
function figures({ players }) {
  const item = (/** @type {Api.PlayerTally} */ { name, wins, points }) =>
    h(
      "li",
      h("b", number(wins, { maximumFractionDigits: 1 })),
      h("bdi.name", name),
      points !== null && h("small", points),
    );
  const hasPoints = players[0].points !== null;
  const title = hasPoints ? msg("Wins and points so far") : msg("Wins so far");
  return [h("h3.eyebrow", title), h("ol.tally", players.map(item))];
}

/**
 * The tally, and the choice to make the evening a best of so many.
 * @param {Page.Session} session
 */
function tallyCard({ id }) {
  const node = h(".evening");

  const draw = showingErrors(async (hadFocus = false) => {
    const tally = await call("tally", { id });
    const lengths = [...new Set([...SERIES.filter((n) => n >= tally.number), tally.best_of])];
    const options = lengths
      .filter(Boolean)
      .map((games) => [games, msg("Best of {games}", { games })]);
    const choose = showingErrors(async (/** @type {number} */ games) => {
      await call("edit", { id, best_of: games });
      await draw(true);
      dispatchEvent(new Event("series"));
    });
    const series = selectField(
      msg("Series"),
      [[0, msg("No set end")], ...options],
      tally.best_of,
      choose,
    );
    fill(
      node,
      tally.sentence && h("p", h("b", tally.sentence)),
      tally.games > 1 && figures(tally),
      series.node,
    );
    if (hadFocus) series.node.querySelector("select").focus();
  });

  draw();
  return node;
}

/** @param {Page.Session} session */
export const openEvening = (session) => openDialog(msg("This evening"), tallyCard(session));

/** @param {Api.PlayerTally} player */
function soFar({ wins, points }) {
  const won = plural("{count} win", "{count} wins", Math.round(10 * wins) / 10);
  const inAll = points !== null && plural("{count} point", "{count} points", points);
  return [won, inAll && h("span", joined([" ·", inAll]))];
}

/**
 * Keep an ending's tally up to date: its sentence in `node`, and each player's wins among `scores`.
 * @param {Page.Session} session
 */
export function followTally(session, node, scores, dialog) {
  const { id, table } = session;

  async function draw() {
    const tally = await orNull(call("tally", { id }));
    if (!tally?.sentence && node.hidden) return;
    const onclick = () => closed(openEvening(session)).then(() => node.firstChild?.focus());
    const open = tally?.sentence && h("button.bare", { onclick }, tally.sentence, icon("next"));
    fill(node, open).hidden = !open;
    if (open) announce(tally.sentence);
    for (const row of scores.children) {
      const own = tally?.players.find(({ name }) => name === table.seats[row.dataset.seat].name);
      fill(row.querySelector("small"), own && tally.games > 1 && soFar(own));
    }
  }

  addEventListener("series", draw);
  closed(dialog).then(() => removeEventListener("series", draw));
  draw();
}
