// Loading games. A `Page.Game` is the game's entry in the API's catalogue, plus its module in
// games/.

import { call, failure } from "./api.js";
import { loadKeptRules } from "./kept-rules.js";
import { joined, msg } from "./messages.js";

/** @type {Api.GameListing[] | undefined} */
let catalogue;
addEventListener("language", () => {
  catalogue = undefined;
});

/** The catalogue of games. It also loads the named house rules, which are offered beside them. */
async function listGames({ afresh = false } = {}) {
  const named = (afresh || !catalogue) && loadKeptRules();
  [catalogue] = await Promise.all([catalogue ?? call("games"), named]);
  return catalogue;
}

/** @type {(game: Api.GameListing) => Promise<Page.Game>} */
const withModule = async (game) => ({ ...game, ...(await import(`../${game.page}`)) });

export const allGames = async () =>
  Promise.all((await listGames({ afresh: true })).map(withModule));

export async function loadGame(name) {
  const game = (await listGames()).find((each) => each.name === name);
  if (!game) throw failure(404, msg("There is no game called {name}.", { name }));
  return withModule(game);
}

/**
 * What a game is called under some rules: "Yatzy" for Yacht by the yatzy rules.
 * @type {(game: Page.Game, rules?: Page.Rules) => string}
 */
export const titleOf = (game, rules) =>
  rules?.name ?? game.rule_sets.find(({ name }) => name === rules?.rules)?.title ?? game.title;

/** Whether `rules` change anything in their rule set, which `rules.rules` names. */
export const hasHouseRules = (rules) => Object.keys(rules).some((key) => key !== "rules");

/**
 * The rules in an address, if any: `?rules=` names a rule set, and `?house=` holds house rules.
 * @param {URLSearchParams} query
 * @param {Page.Game} game
 * @returns {Page.Rules | undefined}
 */
export function rulesIn(query, game) {
  if (!query.has("house")) {
    const named = game.rule_sets.find(({ name }) => name === query.get("rules"));
    return named && { rules: named.name };
  }
  try {
    const rules = { ...JSON.parse(atob(query.get("house"))) };
    // An old link must keep its meaning, and links made before editions existed mean edition 1.
    return game.rule_sets.length ? { edition: 1, ...rules } : rules;
  } catch {
    throw failure(400, msg("This link to house rules is cut short or damaged. Ask for it again."));
  }
}

/**
 * Rules in Base64, because chat programs end a link at a bracket or a quote. `btoa` needs ASCII, so
 * other letters are escaped first.
 */
function packed(rules) {
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return btoa(JSON.stringify(rules).replace(/[^ -~]/g, escaped)).replace(/=+$/, "");
}

/**
 * The address of a game's screen, such as "new", under some rules if they are given.
 * @param {string} screen
 * @param {Page.Game} game
 * @param {Page.Rules} [rules]
 */
export function addressOf(screen, game, rules) {
  const path = `/${screen}/${game.name}`;
  if (!rules) return path;
  const edition = game.rule_sets.find(({ name }) => name === rules.rules)?.edition;
  const query = hasHouseRules(rules) ? { house: packed({ edition, ...rules }) } : rules;
  return `${path}?${new URLSearchParams(query)}`;
}

/** An address with more in its query. Empty values are left out. */
export function withQuery(address, more) {
  const url = new URL(address, location.origin);
  for (const [key, value] of Object.entries(more)) if (value) url.searchParams.set(key, value);
  return url.pathname + url.search;
}

/**
 * The rules that the title does not mention, such as "free joker" or "to 100".
 * @type {(described: Pick<Api.TableView, "rule_notes">) => string}
 */
export const ruleNotes = ({ rule_notes }) => joined(rule_notes, ", ");
