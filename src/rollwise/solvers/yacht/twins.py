"""The kernels in plain NumPy, for small solves and for wherever Numba is absent.

Every float32 operation here is one that kernels.py makes, in the same order, so both give the same
bits and no move depends on which of them ran. Arrays have a column for each position.
"""

from itertools import groupby

import numpy as np

from rollwise.games.parsing import FACES
from rollwise.solvers.yacht.layers import MARGIN, WIN, Chances, Layer
from rollwise.solvers.yacht.multisets import ALL_ROLLS, FIRST_ROLL, MULTISETS, ONE_FEWER, ONE_MORE
from rollwise.solvers.yacht.outcomes import Floats, Ints, Outcomes

#: This many positions are played at once. More would not fit the processor's cache.
_BATCH = 256
_ROLL_COUNT = len(ALL_ROLLS)
_NEVER = np.float32(-np.inf)


def _slices_by_size() -> list[slice]:
    groups = [
        list(same) for _, same in groupby(range(len(MULTISETS)), lambda at: len(MULTISETS[at]))
    ]
    return [slice(group[0], group[-1] + 1) for group in groups]


def _one_fewer(size: slice) -> list[tuple[slice, Ints]]:
    """For n = 0, 1...: the multisets of one size that have an nth smaller keep, and those keeps."""
    lists = ONE_FEWER[size]
    nths = [[keeps[n] for keeps in lists if len(keeps) > n] for n in range(len(lists[-1]))]
    return [(slice(size.stop - len(nth), size.stop), np.array(nth)) for nth in nths]


#: The keeps of each size, largest first, with a row for each face of what that die makes of them.
_MEAN_STEPS = [
    (size, np.array(ONE_MORE[size.start - _ROLL_COUNT : size.stop - _ROLL_COUNT]).T.copy())
    for size in _slices_by_size()[1:]
]
_MAX_STEPS = [step for size in reversed(_slices_by_size()) for step in _one_fewer(size)]
_CHANCES_BACKWARDS = FIRST_ROLL[_ROLL_COUNT - 1 :: -1, None]


def fill_shapes(values: Floats, jobs: Ints, outcomes: Outcomes, add: Floats, scale: Floats) -> None:
    """See `Backend.fill_shapes`."""
    shapes, first, last = jobs.T
    arrays, flat, width = outcomes.arrays, values.reshape(-1), values.shape[1]
    offered = outcomes.on_offer(shapes[:, None]).T
    used = np.flatnonzero(offered.any(axis=1))
    turn, offered = _Turn(outcomes, used), offered[used]
    steps = (arrays.step * width + arrays.upper)[used, None]
    job, along = _count_through(last - first + 1)
    cells = (shapes * width + first)[job] + along
    first_offer = offered.argmax(axis=0)
    for batch in _batches(len(cells)):
        after = flat.take(steps + cells[batch], mode="clip")
        base = after[first_offer[job[batch]], np.arange(len(batch))]
        worth = add[used, None] + (scale[used, None] * after - base)
        flat[cells[batch]] = turn.play(np.where(offered[:, job[batch]], worth, _NEVER)) + base


def fill_rows(
    rows: Chances, movers: range, layer: Layer, later: Layer, after: Chances, outcomes: Outcomes
) -> None:
    """See `Backend.fill_rows`."""
    cards, waiters = layer.movers, layer.waiters
    starts = cards.starts[movers.start : movers.stop + 1]
    moves = slice(starts[0], starts[-1])
    used, outcome = np.unique(cards.outcome[moves], return_inverse=True)
    turn = _Turn(outcomes, used)
    # For each outcome and mover, the move that it is, or -1 where it is not on offer.
    move_of = np.full((len(used), len(movers)), -1)
    move_of[outcome, _count_through(np.diff(starts))[0]] = np.arange(moves.start, moves.stop)
    first_offer = outcome[starts[:-1] - starts[0]]

    most = cards.most[movers.start : movers.stop]
    lengths = (most[:, None] + waiters.most + MARGIN).reshape(-1)
    pair, along = _count_through(lengths)
    mover, waiter = np.divmod(pair, len(waiters.most))
    lead = along - most[mover] - 1
    wins = np.empty(len(pair))
    for batch in _batches(len(pair)):
        move = move_of[:, mover[batch]]
        found = later.locate(waiter[batch], cards.leads_to[move], lead[batch] + cards.gain[move])
        worth = after.take(later.starts[waiter[batch]] + found).astype(np.float32)
        base = worth[first_offer[mover[batch]], np.arange(len(batch))]
        wins[batch] = turn.play(np.where(move >= 0, worth - base, _NEVER)) + base
    # Rounding must not let a longer lead be worth less. Lifting each row above the one before it
    # lets one running maximum serve them all.
    lift = pair * 2.0 * WIN
    wins = np.maximum.accumulate(np.trunc(wins + 0.5) + lift) - lift
    # The mover's win is the waiter's loss, and the mover's lead is the waiter's deficit.
    rows[np.cumsum(lengths)[pair] - 1 - along] = WIN - wins


class _Turn:
    """Plays turns that can end in only the `used` outcomes."""

    def __init__(self, outcomes: Outcomes, used: Ints) -> None:
        self._rerolls = outcomes.arrays.rerolls
        fits = outcomes.fits[:, used]
        self._misses = np.flatnonzero(~fits.any(axis=0))
        # Each roll's outcomes, padded with a row that `play` adds. With a joker, five alike have
        # far more of them than other rolls do, so they are listed apart.
        listed = np.sort(np.where(fits, np.arange(len(used)), len(used)), axis=1)
        counts, alike = fits.sum(axis=1), len(FACES)
        self._five_alike = listed[:alike, : counts[:alike].max()].T.copy()
        self._others = listed[alike:, : counts[alike:].max()].T.copy()

    def play(self, worth: Floats) -> Floats:
        """Each position's value before the first roll, from what each outcome is worth to it."""
        miss = worth[self._misses].max(axis=0, initial=_NEVER)
        values = np.empty((len(MULTISETS), worth.shape[1]), np.float32)
        rolls, others = values[:_ROLL_COUNT], values[len(FACES) : _ROLL_COUNT]
        worth = np.vstack([worth, np.full_like(miss, _NEVER)])
        worth[self._five_alike].max(axis=0, out=values[: len(FACES)])
        others[:] = miss
        for outcome in self._others:
            np.maximum(others, worth.take(outcome, axis=0), out=others)

        mean = np.zeros_like(miss)
        for _ in range(self._rerolls):
            # A keep is worth the mean over one more die.
            for keeps, one_more in _MEAN_STEPS:
                values.take(one_more, axis=0).sum(axis=0, out=values[keeps])
                values[keeps] *= np.float32(1 / len(FACES))
            # A multiset is worth the best of itself and of what can be kept from it.
            for some, one_fewer in _MAX_STEPS:
                np.maximum(values[some], values.take(one_fewer, axis=0), out=values[some])
            mean += _mean(rolls, mean)
        return mean if self._rerolls else _mean(rolls, mean)


def _mean(rolls: Floats, less: Floats) -> Floats:
    terms = rolls[::-1] - less
    terms *= _CHANCES_BACKWARDS
    total: Floats = terms.sum(axis=0)
    return total


def _batches(count: int) -> list[Ints]:
    """The numbers up to `count`, in batches of at least two: a lone one is repeated.

    NumPy adds up several columns row by row, as the kernel does, but one column in another order.
    """
    batches = np.array_split(np.arange(count), -(-count // _BATCH))
    return batches if count > 1 else [batches[0].repeat(2)]


def _count_through(lengths: Ints) -> tuple[Ints, Ints]:
    """For runs of these lengths laid end to end: each item's run, and its place in that run."""
    run = np.arange(len(lengths)).repeat(lengths)
    return run, np.arange(len(run)) - (np.cumsum(lengths) - lengths)[run]
