"""Yacht by rule of thumb, which needs no solve: a box is worth what it scores over its par.

A box's par is what it averages in a turn that aims at nothing else.
"""

from functools import lru_cache

import numpy as np

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.arrays import Floats
from rollwise.solvers.yacht.turn.outcomes import Outcomes, outcomes_of
from rollwise.solvers.yacht.turn.values import TurnValues

#: What a saved roll is taken to be worth, in points.
_SAVED_ROLL = 3.0
#: Each upper point is worth this many times its even share of the bonus, because just missing the
#: bonus earns nothing.
_BONUS_WEIGHT = 2.0


@lru_cache(maxsize=8)
def _pars(outcomes: Outcomes) -> Floats:
    def alone(place: int) -> float:
        offered = outcomes.on_offer(1 << place)
        return TurnValues(outcomes, np.where(offered, outcomes.arrays.gain, -np.inf)).value

    return np.array([alone(place) for place in range(len(outcomes.scores))])


def turn_by_rule_of_thumb(ruleset: RuleSet, card: Card) -> TurnValues:
    """The values of a turn, in points over par. They are good only for ranking its moves."""
    outcomes = outcomes_of(ruleset)
    open_set, upper = outcomes.read_card(card)
    worth = outcomes.arrays.gain - _pars(outcomes)[outcomes.place]
    if upper < outcomes.bonus_at <= upper + outcomes.upper_most[open_set & outcomes.upper_boxes]:
        worth += _towards_the_bonus(outcomes)
    worth = np.where(outcomes.on_offer(open_set), worth, -np.inf)
    if ruleset.saved_rolls:
        saved_roll = _SAVED_ROLL if card.boxes.count(None) > 1 else 0
        worth = worth + saved_roll * np.arange(ruleset.rolls + card.saved)[:, None]
    return TurnValues(outcomes, worth, exact=False)


def _towards_the_bonus(outcomes: Outcomes) -> Floats:
    """What each outcome is worth for being ahead of its box's share of the subtotal, or behind."""
    faces = np.array([box.face or 0 for box in outcomes.ruleset.boxes])
    shares = outcomes.bonus_at * faces / faces.sum()
    ahead: Floats = outcomes.arrays.upper - shares[outcomes.place]
    return ahead * _BONUS_WEIGHT * outcomes.bonus / outcomes.bonus_at
