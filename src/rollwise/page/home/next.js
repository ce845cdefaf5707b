// What a returning player is offered first: their usual game, the day's game, and puzzles that are due.

import { challengeAddress, diceName, streakWords } from "../challenge/address.js";
import { call, orNull } from "../lib/api.js";
import { dayOf } from "../lib/dates.js";
import { disabledBecause, h, set } from "../lib/dom.js";
import { isSameName } from "../lib/format.js";
import { addressOf, ruleNotes, titleOf } from "../lib/games.js";
import { joined, msg, plural } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { navigate } from "../lib/router.js";
import { recall } from "../lib/storage.js";
import { trainingAddress } from "../training/address.js";
import { icon } from "../ui/icons.js";

const label = (picture, title, more) => [icon(picture), h("span.words", title, h("small", more))];
const named = (/** @type {Page.Game[]} */ games, name) => games.find((game) => game.name === name);

/**
 * Of some games, the latest of the kind that was played most. A rematch is of the same kind.
 * @param {Api.HistoryEntry[]} tables The latest first.
 */
export function mostPlayed(tables) {
  const kind = (/** @type {Api.HistoryEntry} */ { title, rules, seats, bots, real_dice }) =>
    JSON.stringify([
      title,
      { ...rules, target: null },
      real_dice,
      seats.map((name, at) => bots[at] ?? name).sort(),
    ]);
  const kinds = tables.map(kind);
  const counts = kinds.map((each) => kinds.filter((other) => other === each).length);
  return tables[counts.indexOf(Math.max(...counts))];
}

/**
 * One button that starts a game like an earlier one, and another that opens set-up.
 * @param {Api.HistoryEntry} like
 * @param {Page.Game[]} games
 */
export function againRow(like, games, signal) {
  const { game, pad, real_dice, title, bots, head_starts } = like;
  // A target is left out, since there may be a new record to beat.
  const { target, ...rules } = like.rules;
  const { level_labels } = named(games, game);

  async function start() {
    /** @type {Api.WantedSeat[]} */
    const seats = like.seats.map((name, at) => (bots[at] ? { bot: bots[at] } : { name }));
    const coaching = !pad && recall(`setup:${game}`, {}).coaching === true;
    set(again, disabledBecause(msg("The game is starting.")));
    try {
      const asked = { game, rules: { ...rules, head_starts }, seats, pad, real_dice, coaching };
      const table = await call("open_table", asked);
      if (!signal.aborted) await navigate(`/t/${table.id}`, { preloaded: table });
    } finally {
      set(again, disabledBecause(null));
    }
  }

  const players = like.seats.map((name, at) => level_labels[bots[at]] ?? name);
  const terms = joined([joined(players, ", "), target === undefined && ruleNotes(like)], " · ");
  const words = pad
    ? label("edit", msg("New score pad: {title}", { title }), terms)
    : label("again", msg("Play {title}", { title }), terms);
  const again = h("button", { onclick: showingErrors(start) }, words);
  const href = pad ? `/new/${game}?pad` : addressOf("new", named(games, game), rules);
  return h(
    pad ? ".home-row.new-pad" : ".home-row.usual-game",
    again,
    h("a.button.plain", { href }, msg("Change")),
  );
}

const linkRow = (selector, href, words) =>
  h(`.home-row${selector}`, h("a.button", { href }, words));

/** @param {Page.Game[]} games */
export const firstPadRow = (games) =>
  linkRow(
    ".new-pad",
    `/new/${games.at(-1).name}?pad`,
    label("edit", msg("Score pad"), msg("For your own dice, in place of paper")),
  );

/** What the next two rows say. Home does without whatever cannot be had. */
export async function loadNews() {
  const [days, puzzles] = await Promise.all([
    orNull(call("calendar", { today: dayOf() })),
    orNull(call("due_puzzles")),
  ]);
  return { days, puzzles: puzzles?.find(({ name }) => isSameName(name, days?.name ?? name)) };
}

/**
 * The day's game, by the rules of their last one, or else of their usual game if it has a day's.
 * @param {Api.DaysView | null} days
 * @param {Api.HistoryEntry | undefined} usual
 * @param {Page.Game[]} games
 */
export function dailyRow(days, usual, games) {
  const like = days?.latest ?? (usual && named(games, usual.game).has_choices ? usual : null);
  const game = named(games, like?.game ?? "yacht");
  const ruleSet = like?.rules.rules ? { rules: like.rules.rules } : game.familiar_rules;
  const rules = days?.latest?.rules ?? ruleSet;
  const today = days?.latest?.code === dayOf() && days.latest;
  const state = !today
    ? null
    : today.total === null
      ? msg("Not finished.")
      : msg("You scored {total}.", { total: today.total });
  const more = joined([state, streakWords(days?.streak)]) || msg("The same for everybody");
  const title = joined([diceName(dayOf()), titleOf(game, rules)], msg(": "));
  return linkRow(".daily", challengeAddress(game, rules), label("calendar", title, more));
}

/**
 * @param {Api.DuePuzzles} puzzles
 * @param {Page.Game[]} games
 */
export const puzzlesRow = ({ game, rules, name, due, title }, games) =>
  linkRow(
    ".puzzles",
    trainingAddress("practice", named(games, game), rules, name),
    label("target", plural("{count} puzzle is due", "{count} puzzles are due", due), title),
  );
