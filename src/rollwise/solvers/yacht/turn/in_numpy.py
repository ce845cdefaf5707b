"""The kernels in plain NumPy, for small solves and for wherever Numba is absent.

Every float32 operation here is one that kernels.py makes, in the same order, so both give the same
bits and no move depends on which of them ran. Arrays have a column for each position.
"""

from functools import cache
from itertools import groupby, product

import numpy as np

from rollwise.games.parsing import FACES
from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.yacht.duel.layers import MARGIN, WIN, Chances16, Layer
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn.multisets import Multisets
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: This many positions are played at once. More would not fit the processor's cache.
_BATCH = 256
_PAIRS_AT_ONCE = 32
_NEVER = np.float32(-np.inf)
_Steps = list[tuple[slice, Ints]]


@cache
def _steps(multisets: Multisets) -> tuple[_Steps, _Steps]:
    """The steps that take means, largest keeps first, and those that take maxima, smallest first.

    Each has some multisets of one size. The first kind has a row for each face, with what that die
    makes of them. The second has their nth smaller keeps.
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


def fill_open_sets(
    values: Floats32, jobs: Ints, layout: Layout, add: Floats32, scale: Floats32
) -> None:
    """See `Backend.fill_open_sets`."""
    open_sets, numbers, first, last = jobs.T
    outcomes, flat, width = layout.outcomes, values.reshape(-1), layout.width
    offered = outcomes.on_offer(open_sets[:, None]).T
    used = np.flatnonzero(offered.any(axis=1))
    turn, offered = Turn(outcomes, used), offered[used]
    sources = layout.starts.take(numbers + layout.steps[used, None], mode="clip") * width
    sources += outcomes.arrays.upper[used, None]
    counts = last - first + 1
    job = np.arange(len(jobs)).repeat(counts)
    uppers = (last + 1 - np.cumsum(counts))[job] + np.arange(len(job))
    first_offer, rerolls = offered.argmax(axis=0), outcomes.arrays.rerolls
    levels = rerolls + layout.most_saved(jobs) + 1 if outcomes.ruleset.saved_rolls else 1
    for batch in batches(np.arange(len(job))):
        cells, on_offer = sources[:, job[batch]] + uppers[batch], offered[:, job[batch]]
        after = flat.take(cells + width * np.arange(levels)[:, None, None], mode="clip")
        base = after[0, first_offer[job[batch]], np.arange(len(batch))]
        worth = np.where(on_offer, add[used, None] + (scale[used, None] * after - base), _NEVER)
        own = layout.starts[numbers[job[batch]]] * width + uppers[batch]
        for saved, mean in enumerate(turn.play(worth)):
            flat[own + saved * width] = mean + base


def fill_rows(
    rows: Chances16, movers: range, layer: Layer, later: Layer, after: Chances16, outcomes: Outcomes
) -> None:
    """See `Backend.fill_rows`."""
    cards = layer.movers
    used = np.unique(cards.outcome[cards.starts[movers.start] : cards.starts[movers.stop]])

    def after_each_outcome(mover: int, waiter: int) -> tuple[Floats32, Floats32]:
        """At each of the mover's leads: what the outcomes are worth over a base, and that base."""
        moves = slice(cards.starts[mover], cards.starts[mover + 1])
        leads = np.arange(cards.most[mover] + layer.waiters.most[waiter] + MARGIN)
        leads -= cards.most[mover] + 1
        found = later.locate(waiter, cards.leads_to[moves, None], leads + cards.gain[moves, None])
        chances = after[later.rows(waiter)].take(found).astype(np.float32)
        worth = np.full((len(used), len(leads)), _NEVER)
        worth[used.searchsorted(cards.outcome[moves])] = chances - chances[0]
        return worth, chances[0]

    turn, end = Turn(outcomes, used), 0
    pairs = list(product(movers, range(len(layer.waiters.most))))
    for first in range(0, len(pairs), _PAIRS_AT_ONCE):
        some = [after_each_outcome(*pair) for pair in pairs[first : first + _PAIRS_AT_ONCE]]
        worth, wins = (np.hstack(parts) for parts in zip(*some, strict=True))
        # Where every outcome is worth the same, the game is decided and the turn needs no playing.
        undecided = np.flatnonzero(((worth != 0) & (worth != _NEVER)).any(axis=0))
        for batch in batches(undecided):
            wins[batch] += turn.play(worth.take(batch, axis=1)[None])[0]
        rounded = (wins.astype(np.float64) + 0.5).astype(np.uint16)
        for row in np.split(rounded, np.cumsum([len(base) for _, base in some[:-1]], dtype=int)):
            # As in the kernel, a longer lead is never worth less, and the row is the waiter's.
            rows[end : end + len(row)] = WIN - np.maximum.accumulate(row)[::-1]
            end += len(row)


class Turn:
    """Plays turns that can end in only the `used` outcomes."""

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
        rolls[:] = _NEVER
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
        miss = worth[self._misses].max(axis=0, initial=_NEVER)
        worth = np.vstack([worth, np.full_like(miss, _NEVER)])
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
    """The columns in batches of at least two: a lone one is repeated.

    NumPy adds up several columns row by row, as the kernel does, but one column in another order.
    """
    if len(columns) == 1:
        return [columns.repeat(2)]
    return np.array_split(columns, -(-len(columns) // _BATCH)) if len(columns) else []
