"""The likely final total of one card, as a curve. The other players' cards play no part.

Early in a game the curve is a gamma distribution with the right mean, spread and skew. To find
those, solitaire is also solved for a player who seeks risk a little and for one who avoids it a
little. Such a player values a card at mean + risk * variance / 2 + risk**2 * third moment / 6 + ...

With only a few boxes left, no smooth curve fits. Each total then gets the exact chance of passing
it, for a player who has just that total as a target.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rollwise.games.yacht.boxes import split_worth
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.yacht.duel.endgame import Endgame, Endgames
from rollwise.solvers.yacht.duel.layers import WIN, code_of
from rollwise.solvers.yacht.sizes import can_be_exact, size_of
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.totals.targets import every_target
from rollwise.solvers.yacht.turn.outcomes import outcomes_of

#: The appetite for risk that solitaire is solved with, for and against.
RISK = 0.01
#: On a card that can hold more points than this, RISK is lowered to keep float32 precise enough.
_MOST_POINTS = 1100
#: A variance below this is only rounding: the total is certain.
_CERTAIN = 0.01
_MOST_SKEW = 2.0

#: Passing a target is the same as beating a full card with that total, if a tie loses. So the two-
#: player solver serves.
_targets = Endgames(tie=0, memory=32 * 2**20)


class FinalTotals(NamedTuple):
    """The curves of several totals: one for each seat, or for each outcome that a turn offers."""

    #: Given some numbers of points, a row for each total with its chance of ending below each.
    #: Ending level counts as half.
    below: Callable[[Floats], Floats]
    #: The highest of the totals falls in this range.
    low: float
    high: float
    #: The smallest spread among them.
    finest: float


def gamma_by_seat(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int]) -> FinalTotals:
    solved = solved_at_each_risk(ruleset)
    to_come = np.array([[each.to_come(card) for card in cards] for each in solved])
    return _gamma(so_far, to_come, risks(ruleset)[-1])


def gamma_by_outcome(ruleset: RuleSet, card: Card, so_far: int) -> FinalTotals:
    after = np.array([each.after(card) for each in solved_at_each_risk(ruleset)])
    return _gamma(so_far, after[:, after[0] > -np.inf], risks(ruleset)[-1])


@lru_cache(maxsize=32)
def risks(ruleset: RuleSet) -> tuple[float, float, float]:
    worths = (split_worth(box.worth) for box in ruleset.boxes)
    most = sum(fixed + 30 * bool(summed) for summed, fixed in worths)
    risk = RISK * min(1, _MOST_POINTS / most) ** 2
    return -risk, 0.0, risk


def solved_at_each_risk(ruleset: RuleSet) -> list[Solitaire]:
    """Solitaire for each of the `risks`.

    For larger rules these three are estimates, and the exact values come fourth if they are solved.
    """
    return _at_each_risk(ruleset, can_be_exact(ruleset))


@lru_cache(maxsize=3)
def _at_each_risk(ruleset: RuleSet, exact: bool) -> list[Solitaire]:
    estimate = not size_of(ruleset).is_small
    solved = [Solitaire(ruleset, risk, estimate) for risk in risks(ruleset)]
    return [*solved, Solitaire(ruleset)] if estimate and exact else solved


def _gamma(so_far: ArrayLike, to_come: Floats, risk: float) -> FinalTotals:
    averse, neutral, seeking, mean = to_come[[0, 1, 2, 3 if len(to_come) > 3 else 1], :, None]
    variance = np.maximum((seeking - averse) / risk, _CERTAIN)
    skew = 3 * (seeking + averse - 2 * neutral) / risk**2 / variance**1.5 * (variance > _CERTAIN)
    # The formula below divides by the skew.
    skew = np.copysign(np.abs(skew).clip(1e-4, _MOST_SKEW), skew)
    mean, spread = mean + np.reshape(so_far, (-1, 1)), np.sqrt(variance)

    def below(points: Floats) -> Floats:
        # Wilson and Hilferty: the cube root of a gamma variable is close to normal.
        normal = (np.cbrt(1 + skew / 2 / spread * (points - mean)) - 1) * (6 / skew) + skew / 6
        chance: Floats = 0.5 + 0.5 * np.tanh(normal * (0.797885 + 0.035677 * normal * normal))
        return chance

    return FinalTotals(below, (mean - 6 * spread).max(), (mean + 9 * spread).max(), spread.min())


def targeted_by_seat(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int]) -> FinalTotals:
    curves = [(_gains_at_most(ruleset, card), at) for card, at in zip(cards, so_far, strict=True)]

    def at_most(points: Ints) -> Floats:
        return np.array([curve.take(points - at + 1, mode="clip") for curve, at in curves])

    return FinalTotals(_ties_as_half(at_most), max(so_far), max(len(c) + at for c, at in curves), 0)


def targeted_by_outcome(ruleset: RuleSet, card: Card, so_far: int) -> FinalTotals:
    if ruleset.saved_rolls:
        targets = every_target(ruleset, card)
        reaches = targets.after(card, np.arange(targets.length))
        curves = 1 - reaches[reaches[..., 0] > -np.inf]
        below = _ties_as_half(lambda points: curves.take(points - so_far + 1, axis=1, mode="clip"))
        return FinalTotals(below, so_far, so_far + curves.shape[1], 0)
    game = _against_a_target(ruleset, card)

    def at_most(points: Ints) -> Floats:
        passes = game.worth((so_far - points)[:, None]).T
        fails: Floats = 1 - passes[passes[:, 0] > -np.inf]
        return fails

    return FinalTotals(_ties_as_half(at_most), so_far, so_far + len(game.rows()), 0)


@lru_cache(maxsize=16)
def _gains_at_most(ruleset: RuleSet, card: Card) -> Floats:
    """The chance that a card gains at most -1 points, 0, 1 and so on."""
    if None not in card.boxes:
        return np.array([0.0, 1.0])
    if ruleset.saved_rolls:
        return 1 - every_target(ruleset, card).before(card).astype(np.float64)
    return _against_a_target(ruleset, card).rows() / WIN


def _against_a_target(ruleset: RuleSet, card: Card) -> Endgame:
    outcomes, full = outcomes_of(ruleset), Card((0,) * len(card.boxes))
    return _targets.solved(outcomes, code_of(outcomes, card), code_of(outcomes, full))


def _ties_as_half(at_most: Callable[[Ints], Floats]) -> Callable[[Floats], Floats]:
    def below(points: Floats) -> Floats:
        under, up_to = np.ceil(points).astype(np.intp) - 1, np.floor(points).astype(np.intp)
        return (at_most(under) + at_most(up_to)) / 2

    return below
