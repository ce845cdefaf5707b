// A game is its entry in the server's catalogue, plus the module that the entry names.

import { failure, get } from "./api.js";
import { joined, msg } from "./messages.js";

let catalogue;

async function listGames() {
  catalogue ??= await get("/games");
  return catalogue;
}

const withModule = async (game) => ({ ...game, ...(await import(`../${game.page}`)) });

export const allGames = async () => Promise.all((await listGames()).map(withModule));

export async function loadGame(name) {
  const game = (await listGames()).find((each) => each.name === name);
  if (!game) throw failure(404, msg("There is no game called {name}.", { name }));
  return withModule(game);
}

/** What a game is called under some rules: "Yatzy" for Yacht by the yatzy rules. */
export const titleOf = (game, rules) =>
  game.rule_sets.find(({ name }) => name === rules?.rules)?.title ?? game.title;

/** The rule set that an address asks for with `?rules=`, if the game has it. */
export const ruleSetIn = (query, game) =>
  game.rule_sets.find(({ name }) => name === query.get("rules"))?.name;

/** The address of a game's screen, such as "new", under a rule set if one is given. */
export const addressOf = (screen, game, ruleSet) =>
  `/${screen}/${game.name}${ruleSet ? `?rules=${ruleSet}` : ""}`;

/** The rules in force that a title does not tell: "free joker", "to 100", or nothing. */
export const ruleNotes = ({ rule_notes }) => joined(rule_notes, ", ");
