"""The turns that the solves of totals and targets play, compiled.

in_numpy.py says what `play`, `chances` and `add_up` give, and does the same without Numba.
"""

import numpy as np

from rollwise.games.parsing import FACES
from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.jit import inner, kernel
from rollwise.solvers.yacht.turn.kernels import (
    Workspace,
    aligned_zeros,
    best_of,
    play_turn,
    score_rolls,
    take_means,
    workspace,
)
from rollwise.solvers.yacht.turn.lanes import (
    LANES,
    every,
    larger,
    load,
    minus,
    plus,
    store,
    times,
    where_equal,
)
from rollwise.solvers.yacht.turn.outcomes import OutcomeArrays, Outcomes

_FACE_COUNT = len(FACES)
_NEVER = -np.inf


def play(outcomes: Outcomes, used: Ints, worth: Floats32) -> Floats32:
    levels, count, columns = worth.shape
    arrays, rerolls = outcomes.arrays, max(levels - 1, outcomes.arrays.rerolls)
    work = workspace(outcomes, rerolls)
    work.outcome[:count], work.source[:count] = used, np.arange(count) * columns
    means = np.empty((rerolls - arrays.rerolls + 1, columns), np.float32)
    stride = count * columns * (levels > 1)
    play_columns(means, worth.reshape(-1), count, stride, work, arrays)
    return means


def chances(outcomes: Outcomes, used: Ints, worth: Floats32) -> Floats32:
    levels, arrays = len(worth), outcomes.arrays
    rolls = max(levels, arrays.rerolls + 1)
    found = np.zeros((rolls - arrays.rerolls, *worth.shape), np.float32)
    size = len(outcomes.multisets.all) * LANES
    memory = aligned_zeros((2 * rolls + 1) * size).reshape(-1, size)
    worth = np.ascontiguousarray(worth)
    outcome_chances(found, used, worth, memory, workspace(outcomes, 0), arrays)
    return found


def add_up(
    totals: Floats32, chances: Floats32, later: Floats32, leads_to: Ints, gain: Ints, most: Ints
) -> None:
    leads_to, gain = np.ascontiguousarray(leads_to), np.ascontiguousarray(gain)
    add_shifted(totals, chances, later, leads_to, gain, most)


@kernel
def play_columns(
    means: Floats32,
    worth: Floats32,
    count: np.int64,
    stride: int,
    work: Workspace,
    arrays: OutcomeArrays,
) -> None:
    rows, columns = means.shape
    for at in range(0, columns, LANES):
        play_turn(work, count, arrays, worth, at, arrays.rerolls + rows - 1, stride)
        for saved in range(rows):
            store(means, saved * columns + at, load(work.means, (arrays.rerolls + saved) * LANES))


@inner
def _stop(
    found: Floats32,
    flow: Floats32,
    own: Floats32,
    worth: Floats32,
    at: int,
    to: int,
    arrays: OutcomeArrays,
    work: Workspace,
    count: np.int64,
) -> None:
    """End the turn: move each roll's chance from `flow` to its best outcome in `found`."""
    starts, best_miss, missed = arrays.starts, every(_NEVER), every(0)
    for offer in range(count):
        outcome, value = work.outcome[offer], load(worth, work.source[offer] + at)
        total = load(found, work.source[offer] + to)
        for fit in range(starts[outcome], starts[outcome + 1]):
            cell = arrays.rolls[fit] * LANES
            taken = where_equal(value, load(own, cell), load(flow, cell))
            store(flow, cell, minus(load(flow, cell), taken))
            total = plus(total, taken)
        store(found, work.source[offer] + to, total)
        if starts[outcome] == starts[outcome + 1]:
            best_miss = larger(best_miss, value)
    for roll in range(work.roll_count):
        missed = plus(missed, load(flow, roll * LANES))
        store(flow, roll * LANES, every(0))
    for offer in range(count):
        outcome, cell = work.outcome[offer], work.source[offer]
        if starts[outcome] == starts[outcome + 1]:
            taken = where_equal(load(worth, cell + at), best_miss, missed)
            store(found, cell + to, plus(load(found, cell + to), taken))
            missed = minus(missed, taken)


@kernel
def outcome_chances(
    found: Floats32,
    used: Ints,
    worth: Floats32,
    memory: Floats32,
    work: Workspace,
    arrays: OutcomeArrays,
) -> None:
    """Value a turn from its last roll back, and then follow its best moves from the first roll.

    `memory` has two rows for each number of rolls left: each multiset's own value, and that of the
    best keep within it. Its last row, `flow`, has the chance of being at each multiset.
    """
    levels, outcome_count, columns = worth.shape
    more, fewer, flow = work.one_more, work.one_fewer, memory[-1]
    multisets, rolls, level = len(work.first_roll), work.roll_count, outcome_count * columns
    keeps = multisets - rolls
    for at in range(0, columns, LANES):
        count = np.int64(0)
        for outcome in range(outcome_count):
            if worth[0, outcome, at : at + LANES].max() > _NEVER:
                work.outcome[count], work.source[count] = used[outcome], outcome * columns
                count += 1
        for left in range(len(memory) // 2):
            own, best = memory[2 * left], memory[2 * left + 1]
            if left:
                for roll in range(rolls):
                    store(own, roll * LANES, load(memory[2 * left - 1], roll * LANES))
                take_means(own, more, rolls)
            if left < levels:
                score_rolls(own, work, count, arrays, worth, at + left * level, every(0), False)
            else:
                for roll in range(rolls):
                    store(own, roll * LANES, load(memory[0], roll * LANES))
            for dice in range(multisets - 1 if left else rolls - 1, -1, -1):
                store(best, dice * LANES, load(own, dice * LANES))
                if left and dice < multisets - 1:
                    store(best, dice * LANES, best_of(best, fewer, dice, True))

        for saved in range(len(found)):
            for roll in range(rolls):
                store(flow, roll * LANES, every(work.first_roll[roll]))
            for left in range(arrays.rerolls + saved, -1, -1):
                own, best = memory[2 * left], memory[2 * left + 1]
                # Unless a multiset is best left as it is, its chance moves to the best keep with
                # one die fewer.
                for dice in range(multisets - 1 if left else 0):
                    value, here = load(best, dice * LANES), load(flow, dice * LANES)
                    stays = where_equal(load(own, dice * LANES), value, here)
                    store(flow, dice * LANES, stays)
                    here, row = minus(here, stays), dice * _FACE_COUNT
                    # The list repeats itself once it has named every smaller keep.
                    for nth in range(_FACE_COUNT):
                        cell = fewer[np.uint64(row + nth)]
                        if nth and cell == fewer[np.uint64(row)]:
                            break
                        taken = where_equal(load(best, cell), value, here)
                        store(flow, cell, plus(load(flow, cell), taken))
                        here = minus(here, taken)
                start = at + min(left, levels - 1) * level
                to = start + saved * levels * level
                _stop(found, flow, own, worth, start, to, arrays, work, count)
                # A keep's chance is shared among what one more die makes of it.
                for keep in range(keeps - 1 if left else -1, -1, -1):
                    share = times(load(flow, (rolls + keep) * LANES), every(1 / _FACE_COUNT))
                    store(flow, (rolls + keep) * LANES, every(0))
                    for face in range(_FACE_COUNT):
                        cell = more[np.uint64(keep * _FACE_COUNT + face)]
                        store(flow, cell, plus(load(flow, cell), share))


@kernel
def add_shifted(
    totals: Floats32, chances: Floats32, later: Floats32, leads_to: Ints, gain: Ints, most: Ints
) -> None:
    depth, levels, outcome_count, _ = chances.shape
    for card in range(len(totals)):
        for saved in range(depth):
            for left in range(levels):
                for outcome in range(outcome_count):
                    chance = chances[saved, left, outcome, card]
                    if chance > 0:
                        after = leads_to[outcome, card]
                        source = (after * levels + left) * later.shape[2]
                        target = (card * depth + saved) * totals.shape[2] + gain[outcome, card]
                        for at in range(0, most[after] + 1, LANES):
                            more = times(every(chance), load(later, source + at))
                            store(totals, target + at, plus(load(totals, target + at), more))
