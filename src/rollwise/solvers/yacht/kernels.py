"""The hot loops, compiled: one turn for sixteen positions at once, and the solves made of it.

The sixteen differ only in the upper subtotal (solitaire) or in the lead (two players), so what an
outcome is worth to them lies side by side in memory. A change to the arithmetic here must be made
in twins.py too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES
from rollwise.games.yacht.boxes import DICE
from rollwise.solvers.jit import inner, kernel
from rollwise.solvers.yacht.lanes import LANES, every, larger, load, minus, plus, store, times
from rollwise.solvers.yacht.layers import MARGIN, WIN, Cards, Chances, Layer
from rollwise.solvers.yacht.multisets import ALL_ROLLS, FIRST_ROLL, MULTISETS, ONE_FEWER, ONE_MORE
from rollwise.solvers.yacht.outcomes import LOWER_OPEN, Floats, Ints, OutcomeArrays, Outcomes

_FACE_COUNT, _ROLL_COUNT, _MULTISET_COUNT = len(FACES), len(ALL_ROLLS), len(MULTISETS)
_MORE = np.array(ONE_MORE, np.uint16) * LANES
#: Repeated up to one length, because a loop of varying length costs more than the extra loads.
_FEWER = np.array([(some * DICE)[:DICE] for some in ONE_FEWER[:-1]], np.uint16) * LANES
_NEVER = -np.inf


class Workspace(NamedTuple):
    """One thread's working memory, which fits the processor's first-level cache."""

    #: LANES values for each multiset.
    values: Floats
    #: The outcomes on offer, and where in the source the values after each begin.
    outcome: NDArray[np.uint16]
    source: Ints


def workspace(arrays: OutcomeArrays) -> Workspace:
    memory = np.empty((_MULTISET_COUNT + 1) * LANES, np.float32)
    aligned = memory[-memory.ctypes.data // memory.itemsize % LANES :]
    return Workspace(aligned, np.empty_like(arrays.gain, np.uint16), np.empty_like(arrays.gain))


def fill_shapes(values: Floats, jobs: Ints, outcomes: Outcomes, add: Floats, scale: Floats) -> None:
    """See `Backend.fill_shapes`."""
    flat, arrays = values.reshape(-1), outcomes.arrays
    work = workspace(arrays)
    solve_shapes(flat, values.shape[1], jobs, outcomes.lower_boxes, work, arrays, add, scale)


def fill_rows(
    rows: Chances, movers: range, layer: Layer, later: Layer, after: Chances, outcomes: Outcomes
) -> None:
    """See `Backend.fill_rows`."""
    arrays = outcomes.arrays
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
        workspace(arrays),
        arrays,
        np.zeros_like(arrays.gain, np.float32),
        np.ones_like(arrays.gain, np.float32),
    )


@inner
def play_turn(
    work: Workspace,
    count: np.int64,
    arrays: OutcomeArrays,
    add: Floats,
    scale: Floats,
    source: Floats,
    at: int,
) -> None:
    """Leave in work.values[:LANES] the value before the first roll, with the best play.

    Each of the workspace's first `count` outcomes is worth `add + scale * source[its source + at]`.
    """
    values, starts, rolls = work.values, arrays.starts, arrays.rolls
    # Sums are taken of differences from one outcome, which float32 holds more finely.
    base = load(source, work.source[0] + at)
    miss = every(_NEVER)
    for offer in range(count):
        outcome = work.outcome[offer]
        if starts[outcome] == starts[outcome + 1]:
            after = times(every(scale[outcome]), load(source, work.source[offer] + at))
            miss = larger(miss, plus(every(add[outcome]), minus(after, base)))
    for roll in range(_ROLL_COUNT):
        store(values, roll * LANES, miss if roll >= _FACE_COUNT else every(_NEVER))
    for offer in range(count):
        outcome = work.outcome[offer]
        after = times(every(scale[outcome]), load(source, work.source[offer] + at))
        worth = plus(every(add[outcome]), minus(after, base))
        for fit in range(starts[outcome], starts[outcome + 1]):
            cell = rolls[fit] * LANES
            store(values, cell, larger(worth, load(values, cell)))

    mean = every(0)
    if not arrays.rerolls:
        for roll in range(_ROLL_COUNT - 1, -1, -1):
            mean = plus(mean, times(load(values, roll * LANES), every(FIRST_ROLL[roll])))
    for _ in range(arrays.rerolls):
        # A keep is worth the mean over one more die.
        for keep in range(_MULTISET_COUNT - _ROLL_COUNT):
            total = load(values, _MORE[keep, 0])
            for face in range(1, _FACE_COUNT):
                total = plus(total, load(values, _MORE[keep, face]))
            store(values, (_ROLL_COUNT + keep) * LANES, times(total, every(1 / _FACE_COUNT)))
        # A multiset is worth the best of itself and of what can be kept from it.
        gain = every(0)
        for dice in range(_MULTISET_COUNT - 2, -1, -1):
            best = larger(load(values, dice * LANES), load(values, _FEWER[dice, 0]))
            other = larger(load(values, _FEWER[dice, 1]), load(values, _FEWER[dice, 2]))
            best = larger(best, other)
            # Only dice with over three different faces have more keeps than those.
            if _FEWER[dice, 3] > _FEWER[dice, 2] > _FEWER[dice, 1]:
                for nth in range(3, DICE):
                    best = larger(best, load(values, _FEWER[dice, nth]))
            store(values, dice * LANES, best)
            gain = plus(gain, times(minus(best, mean), every(FIRST_ROLL[dice])))
        mean = plus(mean, gain)
    store(values, 0, plus(mean, base))


@kernel
def solve_shapes(
    values: Floats,
    width: int,
    jobs: Ints,
    lower_boxes: int,
    work: Workspace,
    arrays: OutcomeArrays,
    add: Floats,
    scale: Floats,
) -> None:
    """The loop of `fill_shapes`. It may write up to LANES values past a job's last subtotal."""
    for job in range(len(jobs)):
        shape, first, last = jobs[job, 0], jobs[job, 1], jobs[job, 2]
        situation = shape | LOWER_OPEN if shape & lower_boxes else shape
        count = np.int64(0)
        for outcome in range(len(arrays.mask)):
            if situation & arrays.mask[outcome] == arrays.required[outcome]:
                work.outcome[count] = outcome
                work.source[count] = (shape + arrays.step[outcome]) * width + arrays.upper[outcome]
                count += 1
        for upper in range(first, last + 1, LANES):
            play_turn(work, count, arrays, add, scale, values, upper)
            store(values, shape * width + upper, load(work.values, 0))


@kernel
def solve_rows(
    rows: Chances,
    first_mover: int,
    stop_mover: int,
    movers: Cards,
    waiters_most: Ints,
    after: Chances,
    after_starts: Ints,
    later_most: Ints,
    later_before: Ints,
    copies: Floats,
    work: Workspace,
    arrays: OutcomeArrays,
    add: Floats,
    scale: Floats,
) -> None:
    """The loop of `fill_rows`. The `later` cards are those that the movers' turns lead to."""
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
        won = np.int64(0)
        for lead in range(length):
            if lead % LANES == 0 and most:
                play_turn(work, stop - first, arrays, add, scale, copies, lead)
            elif lead % LANES == 0:
                # With nothing left to gain, the turn changes nothing.
                store(work.values, 0, load(copies, lead))
            # Rounding must not let a longer lead be worth less.
            rounded = np.int64(work.values[lead % LANES] + 0.5)
            won = rounded if rounded > won else won
            # The mover's win is the waiter's loss, and the mover's lead is the waiter's deficit.
            rows[np.uint64(end - 1 - lead)] = WIN - won
