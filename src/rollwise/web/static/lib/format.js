// Numbers and moves as the page writes them.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** A chance that rounds to certain or to impossible only if it is. */
export function percent(chance, decimals = 0) {
  const step = 10 ** -decimals;
  const margin = 100 * Math.min(chance, 1 - chance);
  if (margin < 1e-9) return chance < 0.5 ? "0%" : "100%";
  if (margin < step) return chance < 0.5 ? `<${step}%` : `>${100 - step}%`;
  return `${(100 * chance).toFixed(decimals)}%`;
}

/** A value in the coach's unit, "win" or "points". */
export const figure = (unit, value, decimals = 1) =>
  unit === "win" ? `${(100 * value).toFixed(decimals)}%` : value.toFixed(decimals);

export function signed(unit, value, decimals = 1) {
  const size = figure(unit, Math.abs(value), decimals);
  return Number.parseFloat(size) ? (value < 0 ? "−" : "+") + size : size;
}

export const unitName = (unit) => (unit === "win" ? "win chance" : "points");

export const moveWords = (move) =>
  move === "keep" ? "Reroll all five" : capital(move.replaceAll("-", " "));

/** A table's `variant`, which is written for a command line, as a player reads it. */
export const variantWords = (variant) => variant.replace(/[-=]/g, " ");

export const day = (epoch) =>
  new Date(epoch * 1000).toLocaleDateString(undefined, { day: "numeric", month: "short" });
