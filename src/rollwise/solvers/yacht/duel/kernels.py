"""One turn of two-player Yacht, compiled. A vector's lanes are sixteen leads for the same cards."""

import numpy as np

from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.jit import inner, kernel
from rollwise.solvers.yacht.duel.layers import MARGIN, WIN, CardList, Chances16, Layer
from rollwise.solvers.yacht.turn.kernels import Workspace, play_turn, workspace
from rollwise.solvers.yacht.turn.lanes import LANES, every, load, store
from rollwise.solvers.yacht.turn.outcomes import OutcomeArrays, Outcomes


def fill_rows(
    rows: Chances16, movers: range, layer: Layer, later: Layer, after: Chances16, outcomes: Outcomes
) -> None:
    """The same as `in_numpy.fill_rows`."""
    longest = 2 * layer.movers.most.max() + layer.waiters.most.max() + MARGIN + 2 * LANES
    solve_rows(
        rows,
        movers.start,
        movers.stop,
        layer.movers,
        layer.waiters.most,
        after,
        later.starts,
        later.waiters.most,
        later.before,
        np.empty(longest * np.diff(layer.movers.starts).max(), np.float32),
        workspace(outcomes, outcomes.arrays.rerolls),
        outcomes.arrays,
    )


@inner
def _can_win(work: Workspace, count: np.int64, copies: Floats32, lead: int) -> bool:
    """Whether any outcome can still win at this lead. If none can, none can at a smaller lead."""
    chances = np.float32(0)
    for offer in range(count):
        chances += copies[np.uint64(work.source[offer] + lead)]
    return bool(chances > 0)


@kernel
def solve_rows(
    rows: Chances16,
    first_mover: int,
    stop_mover: int,
    movers: CardList,
    waiters_most: Ints,
    after: Chances16,
    after_starts: Ints,
    later_most: Ints,
    later_before: Ints,
    copies: Floats32,
    work: Workspace,
    arrays: OutcomeArrays,
) -> None:
    """`later_most` and `later_before` describe the cards that the movers' turns lead to."""
    end, waiters = 0, len(waiters_most)
    for pair in range(first_mover * waiters, stop_mover * waiters):
        mover, waiter = pair // waiters, pair % waiters
        first, stop, most = movers.starts[mover], movers.starts[mover + 1], movers.most[mover]
        waiters_part = waiters_most[waiter] + MARGIN
        length = most + waiters_part
        # Copy the row of each card that the turn may lead to, as floats. Leads that are already
        # decided are written out at both ends, so that no look-up needs a limit.
        copy = copy_end = 0
        for move in range(first, stop):
            card = movers.leads_to[move]
            if move == first or card != movers.leads_to[move - 1]:
                row = after_starts[waiter] + card * waiters_part + later_before[card]
                lost = most - later_most[card]
                copy, copy_end = copy_end, copy_end + lost + length + LANES
                for at in range(copy, copy + lost, LANES):
                    store(copies, at, every(0))
                for at in range(length - lost):
                    copies[np.uint64(copy + lost + at)] = after[np.uint64(row + at)]
                for at in range(copy + length, copy_end, LANES):
                    store(copies, at, every(WIN))
            work.outcome[move - first] = movers.outcome[move]
            work.source[move - first] = copy + movers.gain[move]
        end += length
        won, count = np.int64(0), stop - first
        for lead in range(length):
            if lead % LANES == 0 and won < WIN:
                if most and (won or _can_win(work, count, copies, lead + LANES - 1)):
                    play_turn(work, count, arrays, copies, lead, arrays.rerolls, 0)
                else:
                    # With nothing left to gain, or no way to win, the turn changes nothing.
                    unchanged = every(0) if most else load(copies, lead)
                    store(work.means, arrays.rerolls * LANES, unchanged)
            # Rounding must not let a longer lead be worth less.
            rounded = np.int64(work.means[arrays.rerolls * LANES + lead % LANES] + 0.5)
            won = rounded if rounded > won else won
            # The mover's win is the waiter's loss, and the mover's lead is the waiter's deficit.
            rows[np.uint64(end - 1 - lead)] = WIN - won
