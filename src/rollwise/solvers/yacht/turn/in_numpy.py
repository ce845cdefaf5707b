"""One turn of Yacht in plain NumPy, for small solves and for wherever Numba is missing.

It makes the same float32 operations as kernels.py, in the same order. So both give the same bits,
and no move depends on which of them ran. Arrays have a column for each position.
"""

from functools import cache
from itertools import groupby

import numpy as np

from rollwise.games.parsing import FACES
from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.yacht.turn.multisets import Multisets
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: This many positions are played at once. More would not fit the processor's cache.
_BATCH = 256
#: About what one turn from one position takes.
SECONDS_A_POSITION = 8e-6
#: The value of an outcome that is not on offer.
NEVER = np.float32(-np.inf)
_Steps = list[tuple[slice, Ints]]


@cache
def _steps(multisets: Multisets) -> tuple[_Steps, _Steps]:
    """The steps that value the keeps, largest first; and those that pick the best, smallest first.

    A step is a slice of multisets of one size, with the multisets that they read. For a mean those
    are what each face makes of them, and for a maximum each one's nth keep with one die fewer.
    """
    by_size = groupby(range(len(multisets.all)), lambda at: len(multisets.all[at]))
    groups, rolls = [list(same) for _, same in by_size], len(multisets.rolls)
    sizes = [slice(group[0], group[-1] + 1) for group in groups]
    more = np.array(multisets.one_more)
    means = [(size, more[size.start - rolls : size.stop - rolls].T.copy()) for size in sizes[1:]]
    maxima = []
    for size in reversed(sizes):
        lists = multisets.one_fewer[size]
        for n in range(len(lists[-1])):
            nth = [keeps[n] for keeps in lists if len(keeps) > n]
            maxima.append((slice(size.stop - len(nth), size.stop), np.array(nth)))
    return means, maxima


class TurnBatch:
    """Values a turn for many positions at once. It can end only in the `used` outcomes."""

    def __init__(self, outcomes: Outcomes, used: Ints) -> None:
        self._multisets, self._rerolls = outcomes.multisets, outcomes.arrays.rerolls
        self._first_plain = plain = outcomes.arrays.first_plain
        fits = outcomes.fits[:, used]
        self._misses = np.flatnonzero(~fits.any(axis=0))
        # Each roll's outcomes, padded with a row that `_score` adds. With a joker, five alike have
        # far more of them than plain rolls do, so they are listed apart.
        listed = np.sort(np.where(fits, np.arange(len(used)), len(used)), axis=1)
        counts = fits.sum(axis=1)
        self._five_alike = listed[:plain, : counts[:plain].max()].T.copy()
        self._plain = listed[plain:, : counts[plain:].max()].T.copy()

    def play(self, worth: Floats32) -> list[Floats32]:
        """Each position's value before the first roll, for each count of saved rolls from 0.

        `worth` is by the rolls left at the end of the turn, by outcome and by position. Where rolls
        are not saved it has the first of these only.
        """
        multisets, (mean_steps, max_steps) = self._multisets, _steps(self._multisets)
        values = np.empty((len(multisets.all), worth.shape[-1]), np.float32)
        rolls = values[: len(multisets.rolls)]
        rolls[:] = NEVER
        self._score(rolls, worth[0])
        means = [np.zeros_like(rolls[0])]
        for left in range(1, max(self._rerolls + 1, len(worth))):
            # A keep is worth the mean over one more die.
            for keeps, one_more in mean_steps:
                values.take(one_more, axis=0).sum(axis=0, out=values[keeps])
                values[keeps] *= np.float32(1 / len(FACES))
            if len(worth) > 1:
                self._score(rolls, worth[left])
            # A multiset is worth the best of itself and of what can be kept from it.
            for some, one_fewer in max_steps:
                np.maximum(values[some], values.take(one_fewer, axis=0), out=values[some])
            means.append(means[-1] + self._mean(rolls, means[-1]))
        return means[self._rerolls :] if self._rerolls else [self._mean(rolls, means[0])]

    def _score(self, rolls: Floats32, worth: Floats32) -> None:
        """Raise each roll's value to that of its best box."""
        miss = worth[self._misses].max(axis=0, initial=NEVER)
        worth = np.vstack([worth, np.full_like(miss, NEVER)])
        alike, plain = rolls[: self._first_plain], rolls[self._first_plain :]
        np.maximum(alike, worth[self._five_alike].max(axis=0), out=alike)
        np.maximum(plain, miss, out=plain)
        for outcome in self._plain:
            np.maximum(plain, worth.take(outcome, axis=0), out=plain)

    def _mean(self, rolls: Floats32, less: Floats32) -> Floats32:
        terms = rolls[::-1] - less
        terms *= self._multisets.first_roll[len(rolls) - 1 :: -1, None]
        total: Floats32 = terms.sum(axis=0)
        return total


def batches(columns: Ints) -> list[Ints]:
    """Split some columns into batches of at least two. A single column is repeated.

    NumPy sums several columns row by row, as the kernel does. It sums a single column in another
    order, which would round differently.
    """
    if len(columns) == 1:
        return [columns.repeat(2)]
    return np.array_split(columns, -(-len(columns) // _BATCH)) if len(columns) else []
