"""Yacht's chances between players of unequal strength, from how each one's totals are spread."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from rollwise.coach import Coach, coach_for
from rollwise.coach.bots import LEVELS
from rollwise.coach.even.odds import EvenOdds, Odds, Strength
from rollwise.coach.even.yacht_totals import GroupMeans, measure, measured_ahead
from rollwise.games.yacht import Yacht
from rollwise.solvers.arrays import Floats

#: A young child is taken to score this share of what the easy bot does.
_CHILD = 0.8
#: Each group of totals is spread out by this share of their standard deviation.
_SMOOTHING = 0.2


class YachtEvenOdds(EvenOdds):
    game: Yacht

    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        self._alone, self._ahead = game.from_rules(game.standard_rules, 1), measured_ahead(game)

    def needs(self, seats: Sequence[Strength]) -> Coach[Any, Any] | None:
        return None if self._ahead else coach_for(self._alone)

    def value_of(self, level: str) -> float:
        return _CHILD * self.value_of("easy") if level == "child" else fmean(self._of_level(level))

    def _of_level(self, level: str) -> GroupMeans:
        return self._ahead[level] if self._ahead else measure(self._alone, level)

    def _totals(self, strength: Strength) -> Floats:
        """A person's are those of the weakest bot that is about as good, moved to their mean."""
        if isinstance(strength, str):
            return np.array(self._of_level(strength))
        near = next((each for each in LEVELS if strength < 1.05 * self.value_of(each)), LEVELS[-1])
        totals, mean = np.array(self._of_level(near)), self.value_of(near)
        narrowed: Floats = (totals - mean) * min(strength / max(mean, 1), 1) ** 0.5
        return strength + narrowed

    def odds(self, seats: Sequence[Strength]) -> Odds:
        totals = np.array([self._totals(each) for each in seats])
        # Large totals are counted in steps, so that the arrays stay small.
        step = max(np.ptp(totals) / 400, 1.0)
        spreads = np.maximum(_SMOOTHING * totals.std(axis=1), step / 2)
        grid = np.arange(totals.min() - 4 * spreads.max(), totals.max() + 4 * spreads.max(), step)
        apart = (grid - totals[..., None]) / spreads[:, None, None]
        likely = np.exp(-(apart**2) / 2).sum(axis=1)
        likely /= likely.sum(axis=1, keepdims=True)
        below = likely.cumsum(axis=1) - likely / 2

        def chances(given: Sequence[int]) -> list[float]:
            wins = likely.copy()
            for seat, own in enumerate(given):
                for other, theirs in enumerate(given):
                    if other != seat:
                        wins[seat] *= np.interp(grid + own - theirs, grid, below[other], 0, 1)
            return list(map(float, wins.sum(axis=1) / wins.sum()))

        return Odds(chances, False)
