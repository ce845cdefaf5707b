// House rules that somebody has named and saved, the newest first. They are stored with the games.

import { call } from "./api.js";
import { msg } from "./messages.js";
import { recall, remember } from "./storage.js";

/** @typedef {Pick<Page.Game, "name">} Game */

/** @type {Api.NamedRulesView[]} */
let kept = [];

const asText = (rules) => JSON.stringify(Object.entries(rules).sort());

export const keptRules = (/** @type {Game} */ game) =>
  kept.filter((each) => each.game === game.name).map((each) => each.rules);

export const keptAs = (game, name) => keptRules(game).find((each) => each.name === name);

/** Whether exactly these rules are saved, and not just different ones with the same name. */
export const isKept = (game, rules) => asText(keptAs(game, rules.name) ?? {}) === asText(rules);

const allBut = (/** @type {Game} */ game, name) =>
  kept.filter((each) => each.game !== game.name || each.rules.name !== name);

/** The latest save. Loading waits for it, so that the next screen lists the new rules. */
let keeping;

async function keep(/** @type {Game} */ game, rules) {
  const stored = await call("keep_rules", { game: game.name, rules });
  kept = [stored, ...allBut(game, stored.rules.name)];
}

export function keepRules(game, rules) {
  const done = keep(game, rules);
  keeping = done.catch(() => {});
  return done;
}

export async function forgetRules(/** @type {Game} */ game, name) {
  await call("forget_rules", { game: game.name, name });
  kept = allBut(game, name);
}

/** Save rules, adding a number to their name if a rule set or other saved rules already have it. */
async function keepUnderFreeName(game, rules) {
  const wanted = rules.name ?? msg("House rules");
  for (let copy = 1; ; copy += 1) {
    const name = copy === 1 ? wanted : `${wanted.slice(0, 26)} ${copy}`;
    try {
      if (!keptAs(game, name)) return await keep(game, { ...rules, name });
    } catch (error) {
      if (error.field !== "name" || copy > 1) throw error;
    }
  }
}

/**
 * Move named rules from localStorage, where the first release stored them, to the history. Rules
 * that fail to move stay in localStorage for the next attempt.
 */
async function moveIntoHistory() {
  const [game, key] = [{ name: "yacht" }, "kept-rules:yacht"];
  for (const rules of [...recall(key, [])].reverse()) {
    try {
      if (Object.keys(rules).length > 1) await keepUnderFreeName(game, { ...rules, edition: 1 });
    } catch {
      continue;
    }
    const rest = recall(key, []).filter((each) => asText(each) !== asText(rules));
    remember(key, rest.length ? rest : null);
  }
}

let loading;

/** Bring `keptRules` up to date. */
export function loadKeptRules() {
  loading ??= (async () => {
    await keeping;
    kept = await call("kept_rules");
    await moveIntoHistory();
  })().finally(() => {
    loading = null;
  });
  return loading;
}
