// One seat's account: expected + luck + gifts - loss = result, and its choices by grade.

import { h } from "../lib/dom.js";
import { counted, figure, signed, unitName } from "../lib/words.js";
import { GRADE_SIGNS, gradeBadge } from "../ui/grade.js";

/** Each bar starts where the one above it ended, so that the sum can be seen. */
export function ledger({ unit, expected, luck, gifts, loss, result, decisions }, over) {
  const lucky = expected + luck;
  const lines = [
    ["Perfect play expects", "whole", 0, expected],
    ["The dice", "luck", expected, lucky],
    gifts !== 0 && ["Others’ mistakes", "gifts", lucky, lucky + gifts],
    decisions > 0 && ["Own choices", "choice", result + loss, result],
    [over ? "Result" : "As it stands", "whole", 0, result],
  ].filter(Boolean);
  const ends = lines.flatMap((line) => line.slice(2));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const row = ([label, kind, from, to]) => {
    const bar = {
      "--from": (Math.min(from, to) - low) / (high - low),
      "--size": Math.abs(to - from) / (high - low),
    };
    const amount = kind === "whole" ? figure(unit, to) : signed(unit, to - from);
    return h(`div.${kind}`, h("dt", label), h("dd", h("i", bar), h("b", amount)));
  };
  return [h("h2.eyebrow", `The account, in ${unitName(unit)}`), h("dl.ledger", lines.map(row))];
}

export function grades({ decisions, grades: counts }) {
  const row = (grade) => h("li", h("b", counts[grade] ?? 0), gradeBadge(grade));
  return [
    h("h2.eyebrow", counted(decisions, "choice")),
    h("ul.grades", Object.keys(GRADE_SIGNS).map(row)),
  ];
}
