// The coach at a table: hints, a comment after each choice, and the win chances.

import { call, orNull } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { joined, msg } from "../lib/messages.js";
import { announce } from "../lib/notices.js";
import { setting } from "../lib/settings.js";
import { gradeBadge } from "../ui/grade.js";
import { nextBest } from "../ui/hint.js";
import { icon, iconButton } from "../ui/icons.js";

/**
 * Returns a function that runs requests one at a time. A request that is still waiting when a newer
 * one comes is skipped, and resolves to null.
 * @returns {<Answer>(ask: () => Promise<Answer>) => Promise<Answer | null>}
 */
function oneAtATime() {
  let last = Promise.resolve(null);
  let newest;
  return (ask) => {
    const mine = last.then(() => (mine === newest ? ask() : null));
    newest = mine;
    last = mine.catch(() => {});
    return mine;
  };
}

/**
 * @param {Page.Session} session
 * @param {Page.Game} game
 * @param {Page.Board} board
 */
export function tableCoach(session, game, board, changed) {
  const { id } = session;
  const node = h(".note", { hidden: true });
  let hinted = false;
  let latestChoice = null;
  /** @type {Api.ChancesView | null} */
  let chances = null;
  let asking = false;
  let askedAt = -1;
  let toldOfGuessing = false;
  // These may wait long for a solve, and must not use up the few connections that moves also need.
  const [askForHint, askForVerdict] = [oneAtATime(), oneAtATime()];

  function note(mark, text) {
    const dismiss = iconButton("close", msg("Dismiss"), () => {
      node.hidden = true;
    });
    fill(node, h("p", mark, " ", text), dismiss).hidden = false;
  }

  async function hint() {
    hinted = true;
    const version = session.table.version;
    note(icon("hint"), msg("Working it out…"));
    const advice = await askForHint(() => call("hint", { id })).catch((error) => {
      node.hidden = true;
      throw error;
    });
    if (advice?.version !== version || session.table.version !== version) return;
    const text = joined([advice.sentence, nextBest(advice)]);
    session.hinted = { version, move: advice.moves[0].move };
    note(icon("hint"), text);
    announce(text);
    board.suggest(advice.moves[0].move);
  }

  async function comment(step) {
    latestChoice = step;
    const verdict = await orNull(askForVerdict(() => call("verdict", { id, step })));
    if (!verdict || step !== latestChoice || hinted) return;
    const fine = ["best", "good"].includes(verdict.grade);
    const text = joined([verdict.comment, !fine && verdict.reason]);
    note(gradeBadge(verdict.grade, { brief: true }), text);
    announce(text);
  }

  function tellOfGuessing() {
    toldOfGuessing = true;
    const text = msg("These rules are not worked out yet, so for now bots play by rule of thumb.");
    note(icon("hint"), text);
    announce(text);
  }

  /** @param {Page.Table} table */
  const showsChances = ({ seats, scene, coach_open, has_solver, status, dice }) =>
    has_solver &&
    !dice.code &&
    setting("chances") &&
    !["lobby", "over"].includes(status) &&
    (!game.has_choices || (coach_open && (seats.length === 2 || scene.target)));

  async function askChances() {
    asking = true;
    askedAt = session.table.version;
    const answer = await orNull(call("chances", { id }));
    if (answer?.version === session.table.version) chances = answer.chances;
    asking = false;
    changed();
  }

  return {
    node,
    hint,
    /** The last known win chances. If the table came without any, this also asks for them. */
    chances() {
      const { table, lastQueued } = session;
      if (!showsChances(table)) return null;
      if (table.chances) chances = table.chances;
      else if (!asking && table === lastQueued && askedAt !== table.version) askChances();
      return chances;
    },
    /** @type {(table: Page.Table, previous: Page.Table) => void} */
    arrived(table, previous) {
      if (table.steps === previous.steps) return;
      const { kind, seat } = table.event;
      const own = previous.status === "person" && session.yours.includes(seat);
      // A comment stays through the others' turns, so that there is time to read it.
      if (hinted || own) node.hidden = true;
      hinted = false;
      latestChoice = own ? null : latestChoice;
      const botChose = previous.status === "bot" && previous.legal.length > 1;
      if (botChose && table.bots_guess && !toldOfGuessing) tellOfGuessing();
      if (
        table.coaching &&
        table.has_solver &&
        kind === "move" &&
        own &&
        previous.legal.length > 1
      ) {
        comment(table.steps - 1);
      }
    },
  };
}
