// The training screens' addresses, which hold the rules, the player and a leak to practise.

import { addressOf, withQuery } from "../lib/games.js";

export const trainingAddress = (screen, game, rules, name, leak) =>
  withQuery(addressOf(screen, game, rules), { name, leak });
