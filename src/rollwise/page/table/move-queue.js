// Sending a player's moves: confirming a doubtful one, asking for real dice, and queueing taps that
// come faster than the answers.

import { call, failure, orNull, waitForServer } from "../lib/api.js";
import { joined, msg, plural } from "../lib/messages.js";
import { DOUBLE_TAP, sleep } from "../lib/motion.js";
import { toast } from "../lib/notices.js";
import { confirmed } from "../ui/dialog.js";
import { askForDice } from "../ui/dice-input.js";

const FORBIDDEN = 403;
/** The same real die twice within this many milliseconds is a double tap, not two throws. */
const QUICKEST_THROW = 250;

/**
 * Whether to play a move. The player is asked first if the rules or the coach warn of it.
 * @param {Page.Table} table
 */
async function isConfirmed({ id, cautions, coaching, legal }, move) {
  const asked = coaching && legal.length > 1 && legal.includes(move);
  const coach = asked && call("warning", { id, move, wait: false });
  // A coach who cannot answer, or has yet to solve the rules, must not stop the game.
  const warning = coach && (await orNull(coach))?.warning;
  const doubts = joined([cautions[move], warning]);
  if (!doubts) return true;
  const [yes, no] = warning
    ? [msg("Play it anyway"), msg("Think again")]
    : [msg("Yes, do it"), msg("Go back")];
  return confirmed(msg("Are you sure?"), doubts, yes, no);
}

/** @param {Page.Session} session */
export function moveQueue(session, changed, signal) {
  const realDice = session.table.dice.source === "real";
  /** The queue. Each function resolves to whether its move was made. */
  const taps = [];
  let last = {};

  /** With one real die, players need not watch the screen, so taps may run ahead of it. */
  const typesAhead = ({ throws } = session.newest) => realDice && throws.roll === 1;

  async function work() {
    while (taps.length && !signal.aborted) {
      const done = await taps[0]().catch((error) => error);
      if (done instanceof Error && !("status" in done)) reportError(done);
      // After a failure, drop the later taps: they were meant for a position that was never
      // reached.
      const dropped = taps.splice(0, done === true ? 1 : taps.length).length - 1;
      const told = joined([
        done.status > 0 && done.message,
        dropped > 0 &&
          plural(
            "{count} later tap could not be entered.",
            "{count} later taps could not be entered.",
            dropped,
          ),
      ]);
      if (told) toast(told);
    }
    changed();
  }

  function add(action) {
    if (!session.settled) session.hurry();
    if (taps.push(action) === 1) work();
    changed();
  }

  /** Retry until the server answers. A move names its version, so it cannot be made twice. */
  async function sendThroughOutages(table, move, dice) {
    for (;;) {
      try {
        return await session.send(table, "move", { move, dice });
      } catch (error) {
        if (error.status !== 0 || signal.aborted) throw error;
        await waitForServer();
      }
    }
  }

  /**
   * Ask for the dice and send them. If that fails, the dialog opens again with the same dice.
   * @param {Page.Table} table
   */
  async function sendTypedDice(table, move, typed = []) {
    const dice = await askForDice(table.throws[move], typed);
    if (!dice || signal.aborted) return false;
    return session.send(table, "move", { move, dice }).catch((error) => {
      if (error.status) toast(error.message);
      return sendTypedDice(table, move, dice);
    });
  }

  async function make(move, dice) {
    const table = session.newest;
    if (!session.isYourTurn(table)) {
      throw failure(FORBIDDEN, msg("That tap came after your turn had ended."));
    }
    const isHinted = session.hinted?.version === table.version && session.hinted.move === move;
    if (!(isHinted || (await isConfirmed(table, move))) || signal.aborted) return false;
    if (typesAhead(table)) return sendThroughOutages(table, move, dice);
    if (realDice && table.throws[move]) return sendTypedDice(table, move);
    // The controls stay off for a moment, so that a double tap throws once.
    const rested = sleep(table.throws[move] ? DOUBLE_TAP : 0);
    return session.send(table, "move", { move }).finally(() => rested);
  }

  return {
    get pending() {
      return taps.length > 0;
    },
    get typesAhead() {
      return typesAhead();
    },
    play(move, dice) {
      const tap = { what: String([move, dice]), time: performance.now() };
      if (typesAhead() && tap.what === last.what && tap.time - last.time < QUICKEST_THROW) return;
      last = tap;
      add(() => make(move, dice));
    },
    undo() {
      last = {};
      add(() => session.send(session.newest, "undo"));
    },
    redo() {
      last = {};
      add(() => session.send(session.newest, "redo"));
    },
  };
}
