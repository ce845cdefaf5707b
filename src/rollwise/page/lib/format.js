// The coach's figures, dates and names, as the page writes and compares them.

import { date, msg, number } from "./messages.js";

/** @returns {Intl.NumberFormatOptions} */
const inUnit = (unit, decimals) => ({
  style: unit === "win" ? "percent" : "decimal",
  minimumFractionDigits: decimals,
  maximumFractionDigits: decimals,
});

/** A value in the coach's unit, "win" or "points". */
export const figure = (unit, value, decimals = 1) => number(value, inUnit(unit, decimals));

/** Put "≈" before a formatted figure that is an estimate. An estimated "<1%" becomes "≈ 1%". */
export const marked = (exact, shown) =>
  exact === false ? `≈\u00a0${String(shown).replace(/^[<>]/, "")}` : shown;

/** A gain or a loss, with a true minus sign. One that rounds to zero has no sign. */
export const signed = (unit, value) =>
  number(value, { ...inUnit(unit, 1), signDisplay: "exceptZero" }).replace("-", "−");

/** A chance as a percentage. It is "<1%" or ">99%" where rounding would give a false 0% or 100%. */
export function percent(chance, decimals = 0) {
  const step = 10 ** -(decimals + 2);
  const margin = Math.min(chance, 1 - chance);
  if (margin < 1e-11) return figure("win", chance < 0.5 ? 0 : 1, 0);
  if (margin >= step) return figure("win", chance, decimals);
  return chance < 0.5
    ? `<${figure("win", step, decimals)}`
    : `>${figure("win", 1 - step, decimals)}`;
}

/** An estimated chance as a sentence gives it: "about 60%", or "probably under 1%". */
export function roughly(chance) {
  if (chance < 0.01) return msg("probably under {chance}", { chance: figure("win", 0.01, 0) });
  if (chance > 0.99) return msg("probably over {chance}", { chance: figure("win", 0.99, 0) });
  return msg("about {chance}", { chance: percent(chance) });
}

/**
 * The day of a game. Unless a style is given, it has the year only if that is not the current one.
 * @param {number | null} seconds Null, or in 1970, if the game has no date.
 * @param {"medium" | "long"} [dateStyle]
 */
export function day(seconds, dateStyle) {
  const year = new Date(seconds * 1000).getFullYear();
  if (year < 1971) return msg("no date");
  if (dateStyle) return date(seconds, { dateStyle });
  const past = year !== new Date().getFullYear();
  return date(seconds, { day: "numeric", month: "short", year: past ? "numeric" : undefined });
}

/** A weekday and a time, with the date if the weekday alone could be taken for another. */
export function dayAndTime(seconds) {
  const isFar = Math.abs(seconds - Date.now() / 1000) > 6 * 24 * 3600;
  const [day, month] = isFar ? /** @type {const} */ (["numeric", "long"]) : [];
  // Asked for both at once, a browser puts a Korean weekday in brackets.
  return msg("{day} at {time}", {
    day: date(seconds, { weekday: "long", day, month }),
    time: date(seconds, { timeStyle: "short" }),
  });
}

export const isSameName = (one, other) =>
  one.trim().localeCompare(other.trim(), undefined, { sensitivity: "accent" }) === 0;
