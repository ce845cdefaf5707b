// A challenge's address and its name.

import { dayOf } from "../lib/dates.js";
import { day } from "../lib/format.js";
import { addressOf, withQuery } from "../lib/games.js";
import { msg, plural } from "../lib/messages.js";

/**
 * With no code, it is the day's game on whichever day the address is opened.
 * @param {Page.Game} game
 * @param {Page.Rules} [rules]
 * @param {string} [code]
 * @param {string} [name] Who plays, if not the person whose device this is.
 */
export function challengeAddress(game, rules, code, name) {
  const isUsual =
    !game.rule_sets.length &&
    JSON.stringify({ ...game.rules, ...rules }) === JSON.stringify(game.rules);
  return withQuery(addressOf("challenge", game, isUsual ? undefined : rules), { code, name });
}

/** The seconds since 1970 at noon on a day such as "2024-03-17". */
export const noonOf = (text) => Date.parse(`${text}T12:00:00`) / 1000;

export const streakWords = (streak) =>
  streak > 0 && plural("{count} day in a row.", "{count} days in a row.", streak);

/** Which dice these are. `dated` is for a text that may be read on another day. */
export function diceName(code, dated = false) {
  if (code === dayOf() && !dated) return msg("Today’s dice");
  const isDay = !Number.isNaN(noonOf(code)) && dayOf(noonOf(code)) === code;
  if (!isDay) return msg("Challenge {code}", { code });
  return msg("The dice of {day}", { day: day(noonOf(code), dated ? "medium" : undefined) });
}
