"""A card's curve: for each need, its best chance of gaining at least so many more points.

The arrays here hold many curves at once, such as one for each way that a turn can end. A curve
counts the points `gained` in that turn as well as those that the card after it will bring.
"""

from typing import NamedTuple

import numpy as np

from rollwise.solvers.arrays import Floats, Floats32, Ints


def _slices(count: int) -> Floats:
    """The edges of some slices of all games, from 0 to 1. The slices are thinner in the tails."""
    log_odds = np.sinh(np.linspace(-2.4, 2.4, count + 1)[1:-1]) * 2.2
    return np.array([0, *1 / (1 + np.exp(-log_odds)), 1])


#: An estimated curve sorts all games by their gain, and cuts them into slices. It keeps one gain,
#: called a quantile, from the middle of each.
_EDGES = _slices(40)
_SHARES, _MIDDLES = np.diff(_EDGES), (_EDGES[1:] + _EDGES[:-1]) / 2
QUANTILES = len(_SHARES)
#: Chances are interpolated as log odds, in which a curve is nearly straight.
_LOG_ODDS = np.log(_MIDDLES / (1 - _MIDDLES))
_NEVER = 1e-7


class ExactCurves(NamedTuple):
    gained: Ints
    #: By curve and by the need that is left, from 0 to one that cannot be met.
    chances: Floats32

    def at_least(self, needs: Ints) -> Floats:
        """The chances of meeting some needs. Each curve may have its own row of them."""
        left = (needs - self.gained[:, None]).clip(0, self.chances.shape[1] - 1)
        return np.take_along_axis(self.chances, left, axis=1).astype(np.float64)

    def mean_of(self, worth: Floats, first: int) -> Floats:
        """Each curve's mean `worth`, which has an entry for each gain from the `first` up."""
        chances = self.chances[:, : np.count_nonzero(self.chances.max(axis=0)) + 1]
        gains = (self.gained - first)[:, None] + np.arange(chances.shape[1] - 1)
        exactly = np.subtract(chances[:, :-1], chances[:, 1:], dtype=np.float64)
        means: Floats = np.vecdot(exactly, worth.take(gains, mode="clip"))
        return means


class EstimatedCurves(NamedTuple):
    #: By curve and slice.
    quantiles: Floats

    def at_least(self, needs: Ints) -> Floats:
        """The same as `ExactCurves.at_least`."""
        quantiles = np.sort(self.quantiles)
        # Each curve is moved past the one before, so that one call can interpolate them all.
        apart = np.arange(len(quantiles))[:, None] * (np.ptp(quantiles) + 1)
        within = (needs - 0.5).clip(quantiles[:, :1], quantiles[:, -1:]) + apart
        log_odds = np.interp(within, (quantiles + apart).ravel(), np.tile(_LOG_ODDS, len(apart)))
        chances: Floats = 1 / (1 + np.exp(log_odds))
        return chances

    def mean_of(self, worth: Floats, first: int) -> Floats:
        """The same as `ExactCurves.mean_of`."""
        gains = np.arange(first, first + len(worth), dtype=np.float64)
        means: Floats = np.interp(np.maximum(self.quantiles, 0), gains, worth) @ _SHARES
        return means


def quantiles_of(needs: Ints, chances: Floats) -> Floats:
    """The quantiles of one curve, from its chances of meeting some rising needs."""
    chances = np.minimum.accumulate(chances).clip(_NEVER, 1 - _NEVER)
    quantiles: Floats = np.interp(_LOG_ODDS, np.log(1 / chances - 1), needs - 0.5)
    return quantiles


def chances_of(quantiles: Floats) -> Floats:
    """One curve's chances, from a need of 0 to one that it takes to be out of reach."""
    quantiles = np.sort(quantiles)
    log_odds = np.interp(np.arange(-0.5, max(quantiles[-1], 0) + 1), quantiles, _LOG_ODDS)
    chances: Floats = 1 / (1 + np.exp(log_odds))
    chances[0], chances[-1] = 1, 0
    return chances
