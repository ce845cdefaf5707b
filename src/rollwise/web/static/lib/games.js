// A game is what the server says of it, plus its own module in games/. See docs/browser.md.

import { failure, get } from "./api.js";
import { variantWords } from "./format.js";

let catalogue;

async function listed() {
  catalogue ??= await get("/games");
  return catalogue;
}

const withModule = async (game) => ({ ...game, ...(await import(`../games/${game.name}.js`)) });

export const allGames = async () => Promise.all((await listed()).map(withModule));

export async function loadGame(name) {
  const game = (await listed()).find((each) => each.name === name);
  if (!game) throw failure(404, `There is no game called ${name}.`);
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

/** What a table's rules add to that title: "free joker", "to 100", or nothing. */
export const houseWords = ({ rules, variant }) =>
  variantWords(
    variant
      .split(", ")
      .filter((part) => part !== rules.rules)
      .join(", "),
  );
