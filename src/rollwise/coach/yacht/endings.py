"""How a turn ends after a move, if the rest of it is played best."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from rollwise.games.game import Move
from rollwise.games.parsing import Dice
from rollwise.games.yacht.boxes import Anything, Box
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.yacht.turn.multisets import multisets_of
from rollwise.solvers.yacht.turn.values import TurnValues


def par(rules: RuleSet) -> int:
    """How many dice of its face an upper box needs, on average, to earn the bonus: usually 3."""
    return min(max(ceil(rules.bonus_at / sum(rules.upper_places)), 1), rules.dice)


@dataclass(frozen=True)
class Endings:
    """Every way that a turn can end. Each array has an item for each way."""

    rules: RuleSet
    chances: Floats
    #: The box that is scored, as its place in `rules.boxes`.
    places: Ints
    #: The box's points, and any for an extra five alike. The upper bonus is left out.
    points: Ints
    #: The final dice, as places in `Multisets.rolls`.
    rolls: Ints

    @property
    def mean(self) -> float:
        return float(self.chances.dot(self.points))

    def chance(self, which: NDArray[np.bool_]) -> float:
        return float(self.chances[which].sum())

    @cached_property
    def uses(self) -> Floats:
        """For each box, the chance that it is the one scored."""
        return self._by_box(self.chances)

    @cached_property
    def makes(self) -> Floats:
        """For each box, the chance that the final dice make it, whichever box is scored."""
        made: Floats = self.chances.dot(_successes(self.rules).take(self.rolls, axis=0))
        return made

    @property
    def earnings(self) -> Floats:
        """For each box, the mean points from endings that both make it and score it."""
        succeeds = _successes(self.rules)[self.rolls, self.places]
        return self._by_box(self.chances * self.points * succeeds)

    def _by_box(self, amounts: Floats) -> Floats:
        sums = np.bincount(self.places, amounts, len(self.rules.boxes))
        return sums.astype(np.float64, copy=False)


def endings(
    rules: RuleSet, card: Card, turn: TurnValues, dice: Dice, rolls_left: int, move: Move
) -> Endings:
    if isinstance(move, Keep):
        return Endings(rules, *turn.endings(move.faces, rolls_left))
    assert isinstance(move, Score)
    place = rules.places[move.box]
    points = rules.offers(card, dice)[place] + rules.scored(card, dice, place).extra - card.extra
    roll = multisets_of(rules.dice).index[tuple(sorted(dice))]
    return Endings(rules, np.ones(1), *np.array([[place], [points], [roll]]))


@lru_cache(maxsize=32)
def _successes(rules: RuleSet) -> Floats:
    """By roll and by box: 1 where the roll makes the box, and else 0."""
    return np.array(
        [
            [_makes(rules, box, dice) for box in rules.boxes]
            for dice in multisets_of(rules.dice).rolls
        ],
        np.float64,
    )


def _makes(rules: RuleSet, box: Box, dice: Dice) -> bool:
    """Whether dice fit the box's pattern, or reach `par` in an upper box. Chance is never made."""
    if box.face:
        return dice.count(box.face) >= par(rules)
    return any(pattern.fit(dice) for pattern in box.patterns if not isinstance(pattern, Anything))
