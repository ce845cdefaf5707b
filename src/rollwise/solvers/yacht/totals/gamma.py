"""An estimate of the chance of each final total, for a player who plays for the best average.

It is a gamma distribution with the right mean, spread and skew. To find those, solitaire is also
solved for a player who seeks risk a little and for one who avoids it a little. Such a player values
a card at mean + risk * variance / 2 + risk**2 * third moment / 6 + ...
"""

from functools import lru_cache

import numpy as np

from rollwise.games.yacht.boxes import split_worth
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers.arrays import Floats
from rollwise.solvers.yacht.sizes import can_be_exact, size_of
from rollwise.solvers.yacht.solitaire import Solitaire

#: The appetite for risk that solitaire is solved with, for and against.
RISK = 0.01
#: On a card that can hold more points than this, RISK is lowered to keep float32 precise enough.
_MOST_POINTS = 1100
#: A variance below this is only rounding: the total is certain.
_CERTAIN = 0.01
_MOST_SKEW = 2.0


def estimated_totals(ruleset: RuleSet) -> Floats:
    """The chance of each total from 0."""
    mean, spread, skew = _moments(ruleset, can_be_exact(ruleset))
    edges = np.arange(-0.5, mean + 9 * spread, dtype=np.float64)
    # Wilson and Hilferty: the cube root of a gamma variable is close to normal.
    normal = (np.cbrt(1 + skew / 2 / spread * (edges - mean)) - 1) * (6 / skew) + skew / 6
    chances = np.diff(np.tanh(normal * (0.797885 + 0.035677 * normal * normal))).clip(0)
    totals: Floats = chances / chances.sum()
    return totals


@lru_cache(maxsize=8)
def _moments(ruleset: RuleSet, exact: bool) -> tuple[float, float, float]:
    """The mean, spread and skew. For larger rules, only the mean can be `exact`."""
    worths = (split_worth(box.worth) for box in ruleset.boxes)
    most = sum(fixed + 30 * bool(summed) for summed, fixed in worths)
    risk, estimate = RISK * min(1, _MOST_POINTS / most) ** 2, not size_of(ruleset).is_small
    averse, neutral, seeking = (
        Solitaire(ruleset, each, estimate).value for each in (-risk, 0.0, risk)
    )
    variance = max((seeking - averse) / risk, _CERTAIN)
    skew = 3 * (seeking + averse - 2 * neutral) / risk**2 / variance**1.5 * (variance > _CERTAIN)
    # The gamma distribution's formula divides by the skew.
    skew = np.copysign(np.clip(abs(skew), 1e-4, _MOST_SKEW), skew)
    return Solitaire(ruleset, estimate=not exact).value, variance**0.5, float(skew)
