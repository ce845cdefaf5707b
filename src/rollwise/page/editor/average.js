// What perfect play averages under the edited rules, compared with the usual rules.

import { h } from "../lib/dom.js";
import { figure } from "../lib/format.js";
import { hasHouseRules } from "../lib/games.js";
import { msg } from "../lib/messages.js";
import { perfectPlay } from "../ui/perfect-play.js";

/** @param {Api.RulesValue} answer */
function sentence({ unit, value, exact, usual, usual_exact }, rules) {
  const values = { points: h("b", figure(unit, value, 0)), usual: figure(unit, usual, 0) };
  if (!hasHouseRules(rules)) {
    return exact
      ? msg("Perfect play averages {points}", values)
      : msg("Perfect play averages an estimated {points}", values);
  }
  if (!usual_exact) values.usual = msg("about {points}", { points: values.usual });
  return exact
    ? msg("Perfect play averages {points} (usually {usual})", values)
    : msg("Perfect play averages an estimated {points} (usually {usual})", values);
}

export function average(game, signal) {
  const { nodes, draw } = perfectPlay(game, signal, {
    sentence,
    working: msg("Working out perfect play’s average…"),
    unknown: msg("Perfect play’s average is not known yet. These rules can be played."),
  });
  return { node: h(".average", nodes), draw };
}
