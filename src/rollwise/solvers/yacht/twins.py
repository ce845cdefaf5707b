"""The kernels in plain NumPy, for small solves and for wherever Numba is absent.

Every float32 operation here is one that kernels.py makes, in the same order, so both give the same
bits and no move depends on which of them ran. Arrays have a column for each position.
"""

from itertools import groupby, product

import numpy as np

from rollwise.games.parsing import FACES
from rollwise.solvers.yacht.layers import MARGIN, WIN, Chances, Layer
from rollwise.solvers.yacht.multisets import ALL_ROLLS, FIRST_ROLL, MULTISETS, ONE_FEWER, ONE_MORE
from rollwise.solvers.yacht.outcomes import Floats, Ints, Outcomes

#: This many positions are played at once. More would not fit the processor's cache.
_BATCH = 256
_PAIRS_AT_ONCE = 32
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
    counts = last - first + 1
    job = np.arange(len(jobs)).repeat(counts)
    cells = (shapes * width + last + 1 - np.cumsum(counts))[job] + np.arange(len(job))
    first_offer = offered.argmax(axis=0)
    for batch in _batches(np.arange(len(cells))):
        after = flat.take(steps + cells[batch], mode="clip")
        base = after[first_offer[job[batch]], np.arange(len(batch))]
        worth = add[used, None] + (scale[used, None] * after - base)
        flat[cells[batch]] = turn.play(np.where(offered[:, job[batch]], worth, _NEVER)) + base


def fill_rows(
    rows: Chances, movers: range, layer: Layer, later: Layer, after: Chances, outcomes: Outcomes
) -> None:
    """See `Backend.fill_rows`."""
    cards = layer.movers
    used = np.unique(cards.outcome[cards.starts[movers.start] : cards.starts[movers.stop]])

    def after_each_outcome(mover: int, waiter: int) -> tuple[Floats, Floats]:
        """At each of the mover's leads: what the outcomes are worth over a base, and that base."""
        moves = slice(cards.starts[mover], cards.starts[mover + 1])
        leads = np.arange(cards.most[mover] + layer.waiters.most[waiter] + MARGIN)
        leads -= cards.most[mover] + 1
        found = later.locate(waiter, cards.leads_to[moves, None], leads + cards.gain[moves, None])
        chances = after[later.rows(waiter)].take(found).astype(np.float32)
        worth = np.full((len(used), len(leads)), _NEVER)
        worth[used.searchsorted(cards.outcome[moves])] = chances - chances[0]
        return worth, chances[0]

    turn, end = _Turn(outcomes, used), 0
    pairs = list(product(movers, range(len(layer.waiters.most))))
    for first in range(0, len(pairs), _PAIRS_AT_ONCE):
        some = [after_each_outcome(*pair) for pair in pairs[first : first + _PAIRS_AT_ONCE]]
        worth, wins = (np.hstack(parts) for parts in zip(*some, strict=True))
        # Where every outcome is worth the same, the game is decided and the turn needs no playing.
        undecided = np.flatnonzero(((worth != 0) & (worth != _NEVER)).any(axis=0))
        for batch in _batches(undecided):
            wins[batch] += turn.play(worth.take(batch, axis=1))
        rounded = (wins.astype(np.float64) + 0.5).astype(np.uint16)
        for row in np.split(rounded, np.cumsum([len(base) for _, base in some[:-1]], dtype=int)):
            # As in the kernel, a longer lead is never worth less, and the row is the waiter's.
            rows[end : end + len(row)] = WIN - np.maximum.accumulate(row)[::-1]
            end += len(row)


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


def _batches(columns: Ints) -> list[Ints]:
    """The columns in batches of at least two: a lone one is repeated.

    NumPy adds up several columns row by row, as the kernel does, but one column in another order.
    """
    if len(columns) == 1:
        return [columns.repeat(2)]
    return np.array_split(columns, -(-len(columns) // _BATCH)) if len(columns) else []
