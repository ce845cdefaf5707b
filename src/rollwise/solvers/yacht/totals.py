"""How a card's final total is likely to fall, leaving the other players' cards out of account.

Early on it is taken for a gamma distribution with the right mean, spread and skew. Solving with a
little daring and a little caution gives those, since the sure points worth as much as a gamble are
mean + daring * variance / 2 + daring ** 2 * third moment / 6 + ...

The last few boxes are too lumpy for any smooth curve. There each total is given the exact chance
of passing it, for a player who plays for just that.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.yacht.endgame import Endgames
from rollwise.solvers.yacht.layers import FULL, WIN, code_of
from rollwise.solvers.yacht.outcomes import Ints, outcomes_of
from rollwise.solvers.yacht.solitaire import Solitaire, solitaire
from rollwise.solvers.yacht.turn_values import Values

DARING = 0.01
RISKS = (-DARING, 0.0, DARING)
#: Below this variance a total is certain, and what the tables show is rounding.
_CERTAIN = 0.01
_MOST_SKEW = 2.0

#: Games against a full card, which only a higher total wins.
_targets = Endgames(tie=0, memory=32 * 2**20)


class Totals(NamedTuple):
    """Several final totals: one for each seat, or for each outcome that a turn has on offer."""

    #: A row for each total: the chance of ending below each of some points, a tie being half.
    below: Callable[[Values], Values]
    #: The best of the totals falls in this range.
    low: float
    high: float
    #: The smallest spread among them.
    finest: float


def smooth_seats(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int]) -> Totals:
    moods = _moods(ruleset)
    return _gamma(so_far, np.array([[mood.to_come(card) for card in cards] for mood in moods]))


def smooth_outcomes(ruleset: RuleSet, card: Card, so_far: int) -> Totals:
    after = np.array([mood.after(card) for mood in _moods(ruleset)])
    return _gamma(so_far, after[:, after[0] > -np.inf])


@lru_cache(maxsize=3)
def _moods(ruleset: RuleSet) -> list[Solitaire]:
    return [solitaire(ruleset, daring=daring) for daring in RISKS]


def _gamma(so_far: ArrayLike, to_come: Values) -> Totals:
    cautious, mean, daring = to_come[:, :, None]
    variance = np.maximum((daring - cautious) / DARING, _CERTAIN)
    skew = 3 * (daring + cautious - 2 * mean) / DARING**2 / variance**1.5 * (variance > _CERTAIN)
    # The formula below divides by the skew.
    skew = np.copysign(np.abs(skew).clip(1e-4, _MOST_SKEW), skew)
    mean, spread = mean + np.reshape(so_far, (-1, 1)), np.sqrt(variance)

    def below(points: Values) -> Values:
        # Wilson and Hilferty: the cube root of a gamma variable is close to normal.
        normal = (np.cbrt(1 + skew / 2 / spread * (points - mean)) - 1) * (6 / skew) + skew / 6
        chance: Values = 0.5 + 0.5 * np.tanh(normal * (0.797885 + 0.035677 * normal * normal))
        return chance

    return Totals(below, (mean - 6 * spread).max(), (mean + 9 * spread).max(), spread.min())


def lumpy_seats(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int]) -> Totals:
    curves = [(_gains_at_most(ruleset, card), at) for card, at in zip(cards, so_far, strict=True)]

    def at_most(points: Ints) -> Values:
        return np.array([curve.take(points - at + 1, mode="clip") for curve, at in curves])

    return Totals(_ties_as_half(at_most), max(so_far), max(len(c) + at for c, at in curves), 0)


def lumpy_outcomes(ruleset: RuleSet, card: Card, so_far: int) -> Totals:
    outcomes = outcomes_of(ruleset)
    game = _targets.solved(outcomes, code_of(outcomes, card), FULL)

    def at_most(points: Ints) -> Values:
        passes = game.worth((so_far - points)[:, None]).T
        fails: Values = 1 - passes[passes[:, 0] > -np.inf]
        return fails

    return Totals(_ties_as_half(at_most), so_far, so_far + len(game.rows()), 0)


def _gains_at_most(ruleset: RuleSet, card: Card) -> Values:
    """The chance that a card gains at most -1 points, 0, 1 and so on."""
    if None not in card.boxes:
        return np.array([0.0, 1.0])
    outcomes = outcomes_of(ruleset)
    return _targets.solved(outcomes, code_of(outcomes, card), FULL).rows() / WIN


def _ties_as_half(at_most: Callable[[Ints], Values]) -> Callable[[Values], Values]:
    def below(points: Values) -> Values:
        under, up_to = np.ceil(points).astype(np.int64) - 1, np.floor(points).astype(np.int64)
        return (at_most(under) + at_most(up_to)) / 2

    return below
