"""Yacht played for the best average score.

The values are exact if the rules are quick to solve, if their long solve has been run, or near the
end of a game. Otherwise they are estimated.
"""

from collections import deque
from functools import cached_property, lru_cache

import numpy as np

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Progress, cache
from rollwise.solvers.arrays import Floats
from rollwise.solvers.yacht.points.backwards import solve
from rollwise.solvers.yacht.points.fitted import FittedValues, fit
from rollwise.solvers.yacht.points.layout import ExactValues, Layout
from rollwise.solvers.yacht.points.long_solve import LongSolve, StoredValues
from rollwise.solvers.yacht.sizes import can_be_exact, end_boxes, size_of, values_key
from rollwise.solvers.yacht.turn.outcomes import Outcomes, outcomes_of
from rollwise.solvers.yacht.turn.values import TurnValues


class Solitaire:
    """The points still to come from any card, with the best play.

    >>> from rollwise import Yacht
    >>> rules = Yacht().ruleset
    >>> solved = solitaire(rules)
    >>> round(solved.value, 2)
    166.96
    >>> print(solved.turn(rules.blank_card()).best((3, 3, 3, 5, 5), rolls_left=2))
    keep 3 3 3

    Nothing is solved until it is needed. Where there is a bonus, a card whose upper subtotal is
    more than its filled boxes can hold raises UnreadableError.
    """

    def __init__(self, ruleset: RuleSet, risk: float = 0.0, estimate: bool = False) -> None:
        """With `estimate`, the whole game is estimated even if it could be exact.

        Unless `risk` is 0, play maximises the mean of exp(risk * points): it seeks risk above 0,
        and avoids it below. A value is then the sure points that such a player would take instead.
        """
        self.ruleset, self._risk = ruleset, risk
        self.outcomes, self._size = outcomes_of(ruleset), size_of(ruleset)
        self._end_boxes = end_boxes(ruleset)
        self._gains = self.outcomes.arrays.gain.astype(np.float64)
        #: Whether all of its values are exact. If not, those near the end of a game still are.
        self.exact = not estimate and can_be_exact(ruleset)
        self._whole: ExactValues | FittedValues | None = None
        self._ends = _recent_ends(self.outcomes, risk)
        #: `turn`, for what `Outcomes.read_card` gives and the saved rolls. Many games share turns.
        self.turn_at = lru_cache(32 if ruleset.saved_rolls else 1024)(self._new_turn)
        # Only the mover's card changes in a turn, and every seat's value is asked for.
        self._to_come = lru_cache(32)(self._new_to_come)

    def prepare(
        self, fresh: bool = False, progress: Progress | None = None
    ) -> ExactValues | FittedValues:
        """Load, solve or estimate the values of the whole game. It never starts a long solve."""
        outcomes, risk = self.outcomes, self._risk
        name = values_key(self.ruleset, risk, self.exact)
        whole: ExactValues | FittedValues
        if not self.exact:
            weights = cache.values(
                name, lambda: fit(outcomes, risk, progress), fresh=fresh, progress=progress
            )
            whole = FittedValues(outcomes, weights)
        elif self._size.is_quick:
            values = cache.values(
                name, lambda: solve(self.layout, risk, progress), fresh=fresh, progress=progress
            )
            whole = ExactValues(self.layout, values)
            if not self._size.is_small:
                return whole  # The cache alone holds on to these, since its memory has a limit.
        else:
            whole = StoredValues(long_solve(self.ruleset))
        self._whole = whole
        return whole

    @property
    def whole(self) -> ExactValues | FittedValues:
        """The values of the whole game, which are prepared first if need be."""
        return self._whole or self.prepare()

    @cached_property
    def layout(self) -> Layout:
        """The layout of the whole game's values."""
        return Layout(self.outcomes, self.outcomes.all_open)

    @property
    def value(self) -> float:
        """The best average score of a whole game."""
        return self.to_come(self.ruleset.blank_card())

    def is_end(self, card: Card) -> bool:
        """Whether so few boxes are open that they are solved by themselves, exactly."""
        return card.boxes.count(None) <= self._end_boxes

    def to_come(self, card: Card) -> float:
        """The points still to come at the start of a turn. An earned bonus is not among them."""
        return self._to_come(card)

    def _new_to_come(self, card: Card) -> float:
        return self.to_come_at(*self.outcomes.read_card(card), card.saved)

    def to_come_at(self, open_set: int, upper: int, saved: int) -> float:
        """`to_come`, for what `Outcomes.read_card` gives and the saved rolls."""
        # A card must keep the value that the previous turn expected of it, or a review's luck and
        # losses would not add up. So estimated rules turn exact one box later here.
        is_end = (open_set & self.outcomes.all_open).bit_count() < self._end_boxes + self.exact
        values = self._values(open_set, saved, is_end)
        return values.to_come(open_set, upper, saved) - self._earned(upper)

    def turn(self, card: Card) -> TurnValues:
        """The values of a turn on a card with an open box, this turn's points included."""
        return self.turn_at(*self.outcomes.read_card(card), card.saved)

    def _new_turn(self, open_set: int, upper: int, saved: int) -> TurnValues:
        is_end = (open_set & self.outcomes.all_open).bit_count() <= self._end_boxes
        return TurnValues(
            self.outcomes, self._after(open_set, upper, saved, is_end), self.exact or is_end
        )

    def after(self, card: Card) -> Floats:
        """The points to come if the turn ends in each outcome; minus infinity where it cannot.

        If rolls are saved, there is a row of them for each number of rolls that may be left.
        """
        return self._after(*self.outcomes.read_card(card), card.saved, self.is_end(card))

    def _after(self, open_set: int, upper: int, saved: int, is_end: bool) -> Floats:
        rules = self.ruleset
        left = np.arange(rules.rolls + saved)[:, None] if rules.saved_rolls else 0
        worth = self._values(open_set, saved, is_end).after(open_set, upper, left)
        worth += self._gains
        return np.where(self.outcomes.on_offer(open_set), worth - self._earned(upper), -np.inf)

    def _values(self, open_set: int, saved: int, is_end: bool) -> ExactValues | FittedValues:
        """The values that cover a card. Solving just its end gives the same as the whole game."""
        if not is_end:
            return self.whole
        for values in [self._whole, *self._ends]:
            if isinstance(values, ExactValues) and values.layout.covers(open_set, saved):
                return values
        # Allow for more saved rolls than the card has: a review also values moves that were not
        # made.
        layout = Layout(self.outcomes, open_set, saved + self.ruleset.most_saved(1))
        self._ends.appendleft(end := ExactValues(layout, solve(layout, self._risk)))
        return end

    def _earned(self, upper: int) -> int:
        return self.outcomes.bonus if upper >= self.outcomes.bonus_at else 0


@lru_cache(maxsize=8)
def _recent_ends(outcomes: Outcomes, risk: float) -> deque[ExactValues]:
    """The ends solved lately. A coach and its estimate of win chances ask about the same cards."""
    return deque(maxlen=16)


def solitaire(ruleset: RuleSet, fresh: bool = False, progress: Progress | None = None) -> Solitaire:
    """Solve a rule set, or load it from the cache unless `fresh`. Large rules are estimated.

    Raises RollwiseError for rules that the solver does not model: see `supports`.
    """
    solved = Solitaire(ruleset)
    solved.prepare(fresh, progress)
    return solved


def long_solve(ruleset: RuleSet) -> LongSolve:
    """The solve of rules that are not quick. This does not start it."""
    outcomes = outcomes_of(ruleset)
    return LongSolve(Layout(outcomes, outcomes.all_open))
