// The training screens' addresses, which hold the rules and the player.

import { addressOf } from "../lib/games.js";

export function trainingAddress(screen, game, rules, name) {
  const url = new URL(addressOf(screen, game, rules), location.origin);
  if (name) url.searchParams.set("name", name);
  return url.pathname + url.search;
}
