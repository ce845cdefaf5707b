// The training screens' addresses, which hold the rules, the player and a leak to practise.

import { addressOf } from "../lib/games.js";

export function trainingAddress(screen, game, rules, name, leak) {
  const url = new URL(addressOf(screen, game, rules), location.origin);
  if (name) url.searchParams.set("name", name);
  if (leak) url.searchParams.set("leak", leak);
  return url.pathname + url.search;
}
