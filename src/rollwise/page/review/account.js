// One seat's account, which explains its result as a sum: what perfect play expects, plus luck,
// plus the others' mistakes, minus its own. Also the count of its choices by grade.

import { h } from "../lib/dom.js";
import { figure, signed } from "../lib/format.js";
import { msg, plural } from "../lib/messages.js";
import { GRADE_SIGNS, gradeBadge } from "../ui/grade.js";

/** @param {Api.AccountView} account */
function heading({ unit, exact }) {
  if (unit === "win") {
    return exact ? msg("The account, in win chance") : msg("The account, in estimated win chance");
  }
  return exact ? msg("The account, in points") : msg("The account, in estimated points");
}

/** A label and a note for points that were given up on purpose, to win or to reach a target. */
export const aimWords = (target) =>
  target
    ? [
        msg("For the target"),
        msg("Playing for the target is no fault: its best chance is not always the most points."),
      ]
    : [
        msg("Playing to win"),
        msg(
          "Playing to win is no fault: the best chance of winning is not always the most points.",
        ),
      ];

/**
 * Each bar starts where the one above it ended, so that the sum can be seen.
 * @param {Api.AccountView} account
 * @param {boolean} over
 * @param {number} [target]
 */
export function accountSum(account, over, target) {
  const { unit, expected, luck, gifts, own_loss: own, result, decisions } = account;
  const { stand_in_loss: byBot, for_the_win: forTheWin } = account;
  const [aim, aimNote] = aimWords(target);
  let sum = expected;
  const change = (label, kind, by) => {
    sum += by;
    return { label, kind, from: sum - by, to: sum };
  };
  const whole = (label, to) => ({ label, kind: "whole", from: 0, to });
  const lines = [
    whole(msg("Perfect play expects"), expected),
    change(account.luck_includes_play ? msg("Luck and play") : msg("The dice"), "luck", luck),
    gifts !== 0 && change(msg("Others’ mistakes"), "gifts", gifts),
    forTheWin > 0 && change(aim, "for-the-win", -forTheWin),
    account.stand_in_decisions > 0 && change(msg("The stand-in bot"), "by-bot", -byBot),
    decisions > 0 &&
      change(
        account.luck_includes_play ? msg("Choices of box") : msg("Own choices"),
        "choice",
        -own,
      ),
    whole(over ? msg("Result") : msg("As it stands"), result),
  ].filter(Boolean);
  const ends = lines.flatMap(({ from, to }) => [from, to]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const row = ({ label, kind, from, to }) => {
    const bar = {
      "--from": (Math.min(from, to) - low) / (high - low),
      "--size": Math.abs(to - from) / (high - low),
    };
    const amount = kind === "whole" ? figure(unit, to) : signed(unit, to - from);
    return h(`div.${kind}`, h("dt", label), h("dd", h("i", bar), h("b", amount)));
  };
  return [
    h("h2.eyebrow", heading(account)),
    h("dl.account-sum", lines.map(row)),
    forTheWin > 0 && h("small", aimNote),
  ];
}

/** @param {Api.AccountView} account */
export function grades({ decisions, stand_in_decisions: byBot, grades: counts }) {
  const row = (grade) => h("li", h("b", counts[grade] ?? 0), gradeBadge(grade));
  return [
    h("h2.eyebrow", plural("{count} choice", "{count} choices", decisions)),
    h("ul.grades", Object.keys(GRADE_SIGNS).map(row)),
    byBot > 0 &&
      h(
        "small",
        plural(
          "A stand-in bot made {count} other choice.",
          "A stand-in bot made {count} other choices.",
          byBot,
        ),
      ),
  ];
}
