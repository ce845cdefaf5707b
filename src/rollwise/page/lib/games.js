// A game is its entry in the server's catalogue, plus the module that the entry names.

import { failure, get } from "./api.js";
import { loadKeptRules } from "./kept-rules.js";
import { joined, msg } from "./messages.js";

let catalogue;
addEventListener("language", () => {
  catalogue = undefined;
});

/** The games, once the rules that were named for them are known too. */
async function listGames({ afresh = false } = {}) {
  const named = (afresh || !catalogue) && loadKeptRules();
  [catalogue] = await Promise.all([catalogue ?? get("/games"), named]);
  return catalogue;
}

const withModule = async (game) => ({ ...game, ...(await import(`../${game.page}`)) });

export const allGames = async () =>
  Promise.all((await listGames({ afresh: true })).map(withModule));

export async function loadGame(name) {
  const game = (await listGames()).find((each) => each.name === name);
  if (!game) throw failure(404, msg("There is no game called {name}.", { name }));
  return withModule(game);
}

/** What a game is called under some rules: "Yatzy" for Yacht by the yatzy rules. */
export const titleOf = (game, rules) =>
  rules?.name ?? game.rule_sets.find(({ name }) => name === rules?.rules)?.title ?? game.title;

/** Whether rules, as the server gives them, say more than the name of their rule set. */
export const hasHouseRules = (rules) => Object.keys(rules).some((key) => key !== "rules");

/** The rules that an address asks for, if any: a rule set by `?rules=`, or all by `?house=`. */
export function rulesIn(query, game) {
  if (!query.has("house")) {
    const named = game.rule_sets.find(({ name }) => name === query.get("rules"));
    return named && { rules: named.name };
  }
  try {
    const rules = { ...JSON.parse(atob(query.get("house"))) };
    // A link holds the rules as they were. One that names no edition is of the first.
    return game.rule_sets.length ? { edition: 1, ...rules } : rules;
  } catch {
    throw failure(400, msg("This link to house rules is cut short or damaged. Ask for it again."));
  }
}

/** Base64, since a chat program ends a link at a bracket or a quote. That takes only ASCII. */
function packed(rules) {
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return btoa(JSON.stringify(rules).replace(/[^ -~]/g, escaped)).replace(/=+$/, "");
}

/** The address of a game's screen, such as "new", under some rules if they are given. */
export function addressOf(screen, game, rules) {
  const path = `/${screen}/${game.name}`;
  if (!rules) return path;
  const edition = game.rule_sets.find(({ name }) => name === rules.rules)?.edition;
  const query = hasHouseRules(rules) ? { house: packed({ edition, ...rules }) } : rules;
  return `${path}?${new URLSearchParams(query)}`;
}

/** The rules in force that a title does not tell: "free joker", "to 100", or nothing. */
export const ruleNotes = ({ rule_notes }) => joined(rule_notes, ", ");
