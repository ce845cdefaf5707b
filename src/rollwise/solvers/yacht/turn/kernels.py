"""The hot loops, compiled: one turn for sixteen positions at once, and the solves made of it.

The sixteen differ only in the upper subtotal (solitaire) or in the lead (two players), so what an
outcome is worth to them lies side by side in memory. A change to the arithmetic here must be made
in twins.py too.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES
from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.jit import inner, kernel
from rollwise.solvers.yacht.duel.layers import MARGIN, WIN, Cards, Chances16, Layer
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn.lanes import LANES, every, larger, load, minus, plus, store, times
from rollwise.solvers.yacht.turn.multisets import Multisets
from rollwise.solvers.yacht.turn.outcomes import LOWER_OPEN, OutcomeArrays, Outcomes

_FACE_COUNT = len(FACES)
_NEVER = -np.inf


class Workspace(NamedTuple):
    """One thread's working memory. With five dice it fits the processor's first-level cache."""

    #: LANES values for each multiset.
    values: Floats32
    #: The outcomes on offer, and where in the source the values after each begin.
    outcome: NDArray[np.uint16]
    source: Ints
    #: LANES values of the whole turn, for each number of rolls after the first.
    means: Floats32
    #: Where in `values` the neighbours of each multiset are, a face at a time. See Multisets.
    one_more: NDArray[np.uint16]
    one_fewer: NDArray[np.uint16]
    #: Spans of multisets, from the last: with up to three faces, then with more, and so on.
    spans: Ints
    first_roll: Floats32


def workspace(outcomes: Outcomes, rerolls: int) -> Workspace:
    multisets, gain = outcomes.multisets, outcomes.arrays.gain
    memory = np.empty((len(multisets.all) + 1) * LANES, np.float32)
    aligned = memory[-memory.ctypes.data // memory.itemsize % LANES :]
    means = np.empty((rerolls + 1) * LANES, np.float32)
    offers = np.empty_like(gain, np.uint16), np.empty_like(gain)
    more, fewer, spans = _neighbours(multisets)
    return Workspace(aligned, *offers, means, more, fewer, spans, multisets.first_roll)


@cache
def _neighbours(multisets: Multisets) -> tuple[NDArray[np.uint16], NDArray[np.uint16], Ints]:
    # Repeated up to one length, because a loop of varying length costs more than the extra loads.
    fewer = [(some * _FACE_COUNT)[:_FACE_COUNT] for some in multisets.one_fewer[:-1]]
    more = np.array(multisets.one_more, np.uint16)
    changes = np.flatnonzero(np.diff([len(some) > 3 for some in multisets.one_fewer])) + 1
    spans = np.array([len(fewer), *changes[::-1], 0])
    return more.ravel() * LANES, np.array(fewer, np.uint16).ravel() * LANES, spans


def fill_open_sets(
    values: Floats32, jobs: Ints, layout: Layout, add: Floats32, scale: Floats32
) -> None:
    """See `Backend.fill_open_sets`."""
    outcomes, width = layout.outcomes, layout.width
    solve_open_sets(
        values.reshape(-1),
        width,
        width * outcomes.ruleset.saved_rolls,
        jobs,
        layout.starts,
        layout.steps,
        outcomes.lower_boxes,
        workspace(outcomes, outcomes.arrays.rerolls + layout.most_saved(jobs)),
        outcomes.arrays,
        add,
        scale,
    )


def fill_rows(
    rows: Chances16, movers: range, layer: Layer, later: Layer, after: Chances16, outcomes: Outcomes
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
        workspace(outcomes, arrays.rerolls),
        arrays,
        np.zeros_like(arrays.gain, np.float32),
        np.ones_like(arrays.gain, np.float32),
    )


@inner
def take_means(values: Floats32, one_more: NDArray[np.uint16], roll_count: int) -> None:
    """A keep is worth the mean over one more die."""
    for keep in range(len(one_more) // _FACE_COUNT):
        total = load(values, one_more[np.uint64(keep * _FACE_COUNT)])
        for face in range(1, _FACE_COUNT):
            total = plus(total, load(values, one_more[np.uint64(keep * _FACE_COUNT + face)]))
        store(values, (roll_count + keep) * LANES, times(total, every(1 / _FACE_COUNT)))


@inner
def best_of(values: Floats32, one_fewer: NDArray[np.uint16], dice: int, many_faces: bool) -> Any:
    """A multiset is worth the best of itself and of what can be kept from it."""
    best = load(values, dice * LANES)
    for nth in range(3):
        best = larger(best, load(values, one_fewer[np.uint64(dice * _FACE_COUNT + nth)]))
    if many_faces:
        for nth in range(3, _FACE_COUNT):
            best = larger(best, load(values, one_fewer[np.uint64(dice * _FACE_COUNT + nth)]))
    return best


@inner
def play_turn(
    work: Workspace,
    count: np.int64,
    arrays: OutcomeArrays,
    add: Floats32,
    scale: Floats32,
    source: Floats32,
    at: int,
    rerolls: int,
    stride: int,
) -> None:
    """Leave in work.means the value before the first roll, with the best play.

    Each of the workspace's first `count` outcomes is worth `add + scale * source[its source + at]`.
    If rolls are saved, each one that is left when the turn ends moves `at` on by `stride`.
    """
    values, starts, rolls = work.values, arrays.starts, arrays.rolls
    fewer, first_roll, spans = work.one_fewer, work.first_roll, work.spans
    roll_count = len(first_roll) - len(work.one_more) // _FACE_COUNT
    # Sums are taken of differences from one outcome, which float32 holds more finely.
    base, mean = load(source, work.source[0] + at), every(0)
    for left in range(rerolls + 1):
        if left:
            take_means(values, work.one_more, roll_count)

        # A roll is worth at least its best box. Its value with fewer rolls left can stay, since
        # another roll never does harm.
        if stride or not left:
            here, miss = at + left * stride, every(_NEVER)
            for offer in range(count):
                outcome = work.outcome[offer]
                if starts[outcome] == starts[outcome + 1]:
                    after = times(every(scale[outcome]), load(source, work.source[offer] + here))
                    miss = larger(miss, plus(every(add[outcome]), minus(after, base)))
            if left:
                for roll in range(arrays.first_plain, roll_count):
                    store(values, roll * LANES, larger(miss, load(values, roll * LANES)))
            else:
                for roll in range(arrays.first_plain):
                    store(values, roll * LANES, every(_NEVER))
                for roll in range(arrays.first_plain, roll_count):
                    store(values, roll * LANES, miss)
            for offer in range(count):
                outcome = work.outcome[offer]
                after = times(every(scale[outcome]), load(source, work.source[offer] + here))
                worth = plus(every(add[outcome]), minus(after, base))
                for fit in range(starts[outcome], starts[outcome + 1]):
                    cell = rolls[fit] * LANES
                    store(values, cell, larger(worth, load(values, cell)))

        gain = every(0)
        if left:
            for span in range(len(spans) - 1):
                for dice in range(spans[span] - 1, spans[span + 1] - 1, -1):
                    best = best_of(values, fewer, dice, span % 2 == 1)
                    store(values, dice * LANES, best)
                    if dice < roll_count:
                        chance = every(first_roll[np.uint64(dice)])
                        gain = plus(gain, times(minus(best, mean), chance))
        elif not rerolls:
            for roll in range(roll_count - 1, -1, -1):
                gain = plus(gain, times(load(values, roll * LANES), every(first_roll[roll])))
        mean = plus(mean, gain)
        store(work.means, left * LANES, plus(mean, base))


@kernel
def solve_open_sets(
    values: Floats32,
    width: int,
    stride: int,
    jobs: Ints,
    starts: Ints,
    steps: Ints,
    lower_boxes: int,
    work: Workspace,
    arrays: OutcomeArrays,
    add: Floats32,
    scale: Floats32,
) -> None:
    """The loop of `fill_open_sets`. It may write up to LANES values past a job's last subtotal."""
    for job in range(len(jobs)):
        open_set, number, first, last = jobs[job, 0], jobs[job, 1], jobs[job, 2], jobs[job, 3]
        situation = open_set | LOWER_OPEN if open_set & lower_boxes else open_set
        count = np.int64(0)
        for outcome in range(len(arrays.mask)):
            if situation & arrays.mask[outcome] == arrays.required[outcome]:
                work.outcome[count] = outcome
                work.source[count] = starts[number + steps[outcome]] * width + arrays.upper[outcome]
                count += 1
        row, rows = starts[number], starts[number + 1] - starts[number]
        for upper in range(first, last + 1, LANES):
            play_turn(
                work, count, arrays, add, scale, values, upper, arrays.rerolls + rows - 1, stride
            )
            for saved in range(rows):
                mean = load(work.means, (arrays.rerolls + saved) * LANES)
                store(values, (row + saved) * width + upper, mean)


@inner
def _can_win(work: Workspace, count: np.int64, copies: Floats32, lead: int) -> bool:
    """Whether any outcome leaves a chance at this lead. If not, none does at a shorter one."""
    chances = np.float32(0)
    for offer in range(count):
        chances += copies[np.uint64(work.source[offer] + lead)]
    return bool(chances > 0)


@kernel
def solve_rows(
    rows: Chances16,
    first_mover: int,
    stop_mover: int,
    movers: Cards,
    waiters_most: Ints,
    after: Chances16,
    after_starts: Ints,
    later_most: Ints,
    later_before: Ints,
    copies: Floats32,
    work: Workspace,
    arrays: OutcomeArrays,
    add: Floats32,
    scale: Floats32,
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
        won, count = np.int64(0), stop - first
        for lead in range(length):
            if lead % LANES == 0 and won < WIN:
                if most and (won or _can_win(work, count, copies, lead + LANES - 1)):
                    play_turn(work, count, arrays, add, scale, copies, lead, arrays.rerolls, 0)
                else:
                    # With nothing left to gain, or no way to win, the turn changes nothing.
                    unchanged = every(0) if most else load(copies, lead)
                    store(work.means, arrays.rerolls * LANES, unchanged)
            # Rounding must not let a longer lead be worth less.
            rounded = np.int64(work.means[arrays.rerolls * LANES + lead % LANES] + 0.5)
            won = rounded if rounded > won else won
            # The mover's win is the waiter's loss, and the mover's lead is the waiter's deficit.
            rows[np.uint64(end - 1 - lead)] = WIN - won
