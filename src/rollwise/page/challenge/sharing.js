// What a challenge's result and its scoreboard give to the share sheet. Neither shows a die or a card.

import { ruleNotes } from "../lib/games.js";
import { joined, msg } from "../lib/messages.js";
import { linkTo } from "../lib/router.js";
import { challengeAddress, diceName } from "./address.js";

/** @param {Api.ScoreboardView | Api.OutcomeView} challenge */
const headings = (challenge) => ({
  title: challenge.title,
  subtitle: joined([diceName(challenge.code, true), ruleNotes(challenge)], " · "),
});

/** @param {Api.ResultView[]} results */
function resultsTable(results) {
  const hasCosts = results[0].cost !== null;
  return {
    head: ["", msg("Total"), ...(hasCosts ? [msg("Choices cost")] : [])],
    rows: results.map((each) => [
      joined([each.name, !each.counts && msg("(second try)")]),
      each.shown_total,
      ...(hasCosts ? [each.shown_cost] : []),
    ]),
  };
}

/** @type {(outcome: Api.OutcomeView) => Page.Shared} */
export const sharedOutcome = (outcome) => ({
  ...headings(outcome),
  lines: outcome.lines,
  link: outcome.link && linkTo(`/challenge?link=${outcome.link}`),
  table: resultsTable([outcome.result, outcome.perfect].filter(Boolean)),
});

/** @type {(board: Api.ScoreboardView, game: Page.Game) => Page.Shared} */
export function sharedScoreboard(board, game) {
  const results = board.results.filter(({ counts }) => counts);
  return {
    ...headings(board),
    lines: results.map((each) => joined([`${each.place_by_total}.`, each.name, each.shown_total])),
    link: linkTo(challengeAddress(game, board.rules, board.code)),
    table: results.length ? resultsTable(results) : undefined,
  };
}
