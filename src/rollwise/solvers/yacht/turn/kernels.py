"""One turn of Yacht, compiled. The kernels of points/, totals/, duel/ and bulk/ are built from it.

It works on sixteen positions at once, one in each lane of a vector. in_numpy.py must give the same
bits, so a change to the arithmetic here must be made there too.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES
from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.jit import inner
from rollwise.solvers.yacht.turn.lanes import LANES, every, larger, load, minus, plus, store, times
from rollwise.solvers.yacht.turn.multisets import Multisets
from rollwise.solvers.yacht.turn.outcomes import LOWER_OPEN, OutcomeArrays, Outcomes

_FACE_COUNT = len(FACES)
_NEVER = -np.inf


class Workspace(NamedTuple):
    """One thread's working memory. With five dice it fits the processor's first-level cache."""

    #: LANES values for each multiset.
    values: Floats32
    #: The outcomes on offer, and for each, where the values after it begin in a source array.
    outcome: NDArray[np.uint16]
    source: Ints
    #: By outcome: it is worth `add + scale * its value in the source array`.
    add: Floats32
    scale: Floats32
    #: The result of `play_turn`: LANES values for each number of rolls after the first.
    means: Floats32
    #: `Multisets.one_more` and `one_fewer` as places in `values`, six for each multiset.
    one_more: NDArray[np.uint16]
    one_fewer: NDArray[np.uint16]
    #: The multisets come in runs that show up to three different faces, or more. These are where
    #: the runs begin, the last run first.
    spans: Ints
    first_roll: Floats32
    roll_count: int


def workspace(outcomes: Outcomes, rerolls: int) -> Workspace:
    multisets, count = outcomes.multisets, len(outcomes.place)
    return Workspace(
        aligned_zeros(len(multisets.all) * LANES),
        np.empty(count, np.uint16),
        np.empty(count, np.intp),
        np.zeros(count, np.float32),
        np.ones(count, np.float32),
        np.empty((rerolls + 1) * LANES, np.float32),
        *_neighbours(multisets),
        multisets.first_roll,
        len(multisets.rolls),
    )


def aligned_zeros(size: int) -> Floats32:
    """An array in which no vector straddles two lines of the processor's cache."""
    memory = np.zeros(size + LANES, np.float32)
    return memory[-memory.ctypes.data // memory.itemsize % LANES :][:size]


@cache
def _neighbours(multisets: Multisets) -> tuple[NDArray[np.uint16], NDArray[np.uint16], Ints]:
    # Each list is repeated up to six: a loop of varying length costs more than the extra loads.
    fewer = [(some * _FACE_COUNT)[:_FACE_COUNT] for some in multisets.one_fewer[:-1]]
    more = np.array(multisets.one_more, np.uint16)
    changes = np.flatnonzero(np.diff([len(some) > 3 for some in multisets.one_fewer])) + 1
    spans = np.array([len(fewer), *changes[::-1], 0])
    return more.ravel() * LANES, np.array(fewer, np.uint16).ravel() * LANES, spans


@inner
def list_offers(work: Workspace, arrays: OutcomeArrays, open_set: int) -> np.int64:
    """Put the outcomes that a card allows in `work.outcome`, and give their number."""
    situation = open_set | LOWER_OPEN if open_set & arrays.lower_boxes else open_set
    count = np.int64(0)
    for outcome in range(len(arrays.mask)):
        if situation & arrays.mask[outcome] == arrays.required[outcome]:
            work.outcome[count] = outcome
            count += 1
    return count


@inner
def score_rolls(
    rolls: Floats32,
    work: Workspace,
    count: np.int64,
    arrays: OutcomeArrays,
    source: Floats32,
    at: int,
    base: Any,
    keep_better: bool,
) -> None:
    """Set each roll's value to that of its best box, among the first `count` outcomes on offer.

    An outcome's value is read from `source`, `at` places past its `work.source`, and `base` is
    taken off it. With `keep_better`, a roll that is already worth more keeps its value.
    """
    starts, fits, roll_count, miss = arrays.starts, arrays.rolls, work.roll_count, every(_NEVER)
    for offer in range(count):
        outcome = work.outcome[offer]
        if starts[outcome] == starts[outcome + 1]:
            after = times(every(work.scale[outcome]), load(source, work.source[offer] + at))
            miss = larger(miss, plus(every(work.add[outcome]), minus(after, base)))
    if keep_better:
        for roll in range(arrays.first_plain, roll_count):
            store(rolls, roll * LANES, larger(miss, load(rolls, roll * LANES)))
    else:
        for roll in range(arrays.first_plain):
            store(rolls, roll * LANES, every(_NEVER))
        for roll in range(arrays.first_plain, roll_count):
            store(rolls, roll * LANES, miss)
    for offer in range(count):
        outcome = work.outcome[offer]
        after = times(every(work.scale[outcome]), load(source, work.source[offer] + at))
        worth = plus(every(work.add[outcome]), minus(after, base))
        for fit in range(starts[outcome], starts[outcome + 1]):
            cell = fits[fit] * LANES
            store(rolls, cell, larger(worth, load(rolls, cell)))


@inner
def take_means(values: Floats32, one_more: NDArray[np.uint16], roll_count: int) -> None:
    """Set each keep's value to the mean of the six multisets that one more die makes of it."""
    for keep in range(len(one_more) // _FACE_COUNT):
        total = load(values, one_more[np.uint64(keep * _FACE_COUNT)])
        for face in range(1, _FACE_COUNT):
            total = plus(total, load(values, one_more[np.uint64(keep * _FACE_COUNT + face)]))
        store(values, (roll_count + keep) * LANES, times(total, every(1 / _FACE_COUNT)))


@inner
def best_of(values: Floats32, one_fewer: NDArray[np.uint16], dice: int, many_faces: bool) -> Any:
    """The higher of a multiset's own value and those of the keeps with one die fewer."""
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
    source: Floats32,
    at: int,
    rerolls: int,
    stride: int,
) -> None:
    """Put in `work.means` the value of the turn before its first roll, with the best play.

    `count`, `source` and `at` are as in `score_rolls`. If rolls are saved, each one that is left
    when the turn ends adds `stride` to `at`.
    """
    values, roll_count = work.values, work.roll_count
    fewer, first_roll, spans = work.one_fewer, work.first_roll, work.spans
    # All values are kept as differences from the first outcome's, which float32 holds more finely.
    base, mean = load(source, work.source[0] + at), every(0)
    for left in range(rerolls + 1):
        if left:
            take_means(values, work.one_more, roll_count)

        # Another roll never does harm, so a roll is worth at least what it was with one fewer left.
        if stride or not left:
            score_rolls(values, work, count, arrays, source, at + left * stride, base, left > 0)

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
