"""The turns that the solves of totals and targets play, in plain NumPy. kernels.py is compiled.

`worth` has three indexes: the rolls left at the end of the turn (just one entry, unless rolls are
saved), each of the `used` outcomes, and the position. The positions are a multiple of LANES.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.yacht.turn.in_numpy import TurnBatch, batches
from rollwise.solvers.yacht.turn.outcomes import Outcomes
from rollwise.solvers.yacht.turn.values import keeps_of


def play(outcomes: Outcomes, used: Ints, worth: Floats32) -> Floats32:
    """Each position's value before the first roll, in a row for each count of saved rolls."""
    turn, base = TurnBatch(outcomes, used), worth[0, 0]
    parts = batches(np.arange(worth.shape[-1]))
    return np.hstack([np.array(turn.play(worth[..., at] - base[at])) + base[at] for at in parts])


def chances(outcomes: Outcomes, used: Ints, worth: Floats32) -> Floats32:
    """The chance that best play ends the turn in each entry of `worth`, by saved rolls."""
    multisets, keeps = outcomes.multisets, keeps_of(outcomes.multisets).columns
    ways, rerolls = multisets.ways / multisets.throws, outcomes.arrays.rerolls
    levels, outcome_count, count = len(worth), len(outcomes.place), worth.shape[-1]
    given, worth = worth, np.full((levels, outcome_count, count), -np.inf, np.float32)
    worth[:, used] = given
    each, starts = np.arange(count), outcomes.starts
    longest = np.diff(starts).max()
    offered = outcomes.offered[
        np.minimum(starts[:-1] + np.arange(longest)[:, None], starts[1:] - 1)
    ]

    def best_of(values: NDArray[Any], choices: Ints) -> tuple[NDArray[Any], Ints]:
        """For each roll and position: the highest value among the roll's choices, and which."""
        best, which = values[choices[0]], choices[0, :, None].repeat(count, axis=1)
        for nth in choices[1:]:
            np.copyto(which, nth[:, None], where=(other := values[nth]) > best)
            np.maximum(best, other, out=best)
        return best, which

    def sums(amounts: NDArray[Any], rows: Ints, length: int) -> NDArray[Any]:
        cells = (rows * count + each).ravel()
        return np.bincount(cells, amounts.ravel(), length * count).reshape(length, count)

    stops = [best_of(level, offered) for level in worth]
    values, plans = stops[0][0], [(np.zeros((1, 1), np.bool_), stops[0][1] * 0)]
    for left in range(1, max(levels, rerolls + 1)):
        (kept, keep), stop = best_of(ways @ values, keeps), stops[min(left, levels - 1)][0]
        values = np.maximum(kept, stop)
        plans.append((kept > stop, keep))
    found = np.zeros((len(plans) - rerolls, *worth.shape), np.float32)
    for saved, ends in enumerate(found):
        flow = ways[-1, :, None].repeat(count, axis=1)
        for left in range(rerolls + saved, -1, -1):
            (again, keep), level = plans[left], min(left, levels - 1)
            ends[level] += sums(flow * ~again, stops[level][1], outcome_count)
            flow = ways.T @ sums(flow * again, keep, len(ways))
    return found[:, :, used]


def add_up(
    totals: Floats32, chances: Floats32, later: Floats32, leads_to: Ints, gain: Ints, most: Ints
) -> None:
    """Add to each card's row of totals the rows of the cards that it may become.

    Each is weighted by its chance, and moved up by the points gained on the way.
    """
    for saved, left, outcome in np.argwhere(chances.any(axis=-1)).tolist():
        chance = chances[saved, left, outcome, : len(totals)]
        for points in np.unique(gain[outcome, : len(totals)][chance > 0]).tolist():
            cards = np.flatnonzero((chance > 0) & (gain[outcome, : len(totals)] == points))
            after = leads_to[outcome, cards]
            length = most[after].max() + 1
            totals[cards, saved, points : points + length] += (
                chance[cards, None] * later[after, left, :length]
            )
