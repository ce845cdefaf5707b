"""The value of every move of one turn, given what each way of ending it is worth."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rollwise.games.game import Move
from rollwise.games.yacht.moves import Keep, keeps
from rollwise.solvers.yacht.multisets import ALL_KEEPS, ALL_ROLLS, THROWS, WAYS
from rollwise.solvers.yacht.outcomes import Ints, Outcomes

Values = NDArray[np.float64]

_ROLL = {dice: index for index, dice in enumerate(ALL_ROLLS)}
_KEEP = {faces: index for index, faces in enumerate(ALL_KEEPS)}
_KEEP_MOVES = [Keep(faces) for faces in ALL_KEEPS]
#: The keeps of each roll, and the same as columns, repeated up to one length.
_CHOICES = [np.flatnonzero(column) for column in WAYS.T]
_COLUMNS = np.array([np.resize(some, max(map(len, _CHOICES))) for some in _CHOICES]).T.copy()
#: Values this close differ only by rounding.
_SAME = 1e-9


class TurnValues:
    """One turn's values, in points still to come or in win chance, with best play afterwards.

    Dice may come in any order. `rolls_left` counts the rolls that remain once the dice are
    rolled, before any keep: 2, 1 or 0 where a turn has three.
    """

    def __init__(self, outcomes: Outcomes, worth: Values, exact: bool = True) -> None:
        """`worth` has a value for each outcome, and minus infinity for those not on offer."""
        #: False if the values are estimates.
        self.exact = exact
        self._outcomes = outcomes
        self._worth = worth.take(outcomes.offered)
        #: By rolls left, the value of each roll. That of a turn's first roll is seldom needed.
        self._rolls = [np.maximum.reduceat(self._worth, outcomes.starts[:-1])]
        #: By rolls left less one, the value of each keep.
        self._keeps: list[Values] = []
        for _ in range(outcomes.arrays.rerolls):
            if self._keeps:
                self._rolls.append(self._with_a_choice(self._keeps[-1]))
            self._keeps.append(WAYS.dot(self._rolls[-1]) / THROWS)

    def _with_a_choice(self, keep_values: Values) -> Values:
        best: Values = keep_values.take(_COLUMNS, mode="clip").max(axis=0)
        return np.maximum(best, self._rolls[0], out=best)

    @cached_property
    def value(self) -> float:
        """Before the first roll."""
        rolls = self._with_a_choice(self._keeps[-1]) if self._keeps else self._rolls[0]
        return float(WAYS[_KEEP[()]].dot(rolls) / THROWS)

    def rolled(self, dice: Iterable[int], rolls_left: int) -> float:
        """With these dice just rolled."""
        roll = _ROLL[tuple(sorted(dice))]
        if rolls_left < len(self._rolls):
            return float(self._rolls[rolls_left][roll])
        best_keep = self._keeps[rolls_left - 1].take(_CHOICES[roll]).max()
        return float(max(best_keep, self._rolls[0][roll]))

    def keep(self, faces: Iterable[int], rolls_left: int) -> float:
        """Of keeping up to four dice and throwing the others."""
        return float(self._keeps[rolls_left - 1][_KEEP[tuple(sorted(faces))]])

    def score(self, dice: Iterable[int], place: int) -> float:
        """Of entering the dice at a place where they may go."""
        return self._scores(_ROLL[tuple(sorted(dice))])[place]

    def moves(self, dice: Iterable[int], rolls_left: int) -> dict[Move, float]:
        """Every legal move with its value, in the game's own order."""
        dice = tuple(sorted(dice))
        values: dict[Move, float] = {}
        if rolls_left:
            keep_values = self._keeps[rolls_left - 1]
            values = {keep: keep_values.item(_KEEP[keep.faces]) for keep in keeps(dice)}
        for place, value in self._scores(_ROLL[dice]).items():
            values[self._outcomes.scores[place]] = value
        return values

    def best(self, dice: Iterable[int], rolls_left: int) -> Move:
        """A move of the highest value. It scores rather than roll again for nothing."""
        roll, outcomes = _ROLL[tuple(sorted(dice))], self._outcomes
        if rolls_left:
            keep_values, choices = self._keeps[rolls_left - 1], _CHOICES[roll]
            keep = choices.item(keep_values.take(choices).argmax())
            if keep_values.item(keep) > self._rolls[0].item(roll) + _SAME:
                return _KEEP_MOVES[keep]
        start, stop = outcomes.starts[roll : roll + 2].tolist()
        outcome = outcomes.offered.item(start + self._worth[start:stop].argmax())
        return outcomes.scores[outcomes.place.item(outcome)]

    def endings(self, faces: Iterable[int], rolls_left: int) -> tuple[Values, Ints, Ints, Ints]:
        """Each way that the turn ends after a keep, if every later move is the `best`.

        The columns are its chance, the place scored, the points gained (the bonus aside) and
        the roll.
        """
        rolled, stopped = WAYS[_KEEP[tuple(sorted(faces))]] / THROWS, np.zeros(len(ALL_ROLLS))
        for keep_values in reversed(self._keeps[: rolls_left - 1]):
            keep = _COLUMNS[keep_values.take(_COLUMNS).argmax(axis=0), np.arange(len(ALL_ROLLS))]
            again = keep_values.take(keep) > self._rolls[0] + _SAME
            stopped += rolled * ~again
            rolled = np.bincount(keep, rolled * again, len(ALL_KEEPS)).dot(WAYS) / THROWS
        chances = stopped + rolled
        outcomes, rolls = self._outcomes, np.flatnonzero(chances)
        tops = np.flatnonzero(self._worth == self._rolls[0].repeat(np.diff(outcomes.starts)))
        scored = outcomes.offered[tops[tops.searchsorted(outcomes.starts[rolls])]]
        return chances[rolls], outcomes.place[scored], outcomes.arrays.gain[scored], rolls

    def _scores(self, roll: int) -> dict[int, float]:
        start, stop = self._outcomes.starts[roll : roll + 2].tolist()
        places = self._outcomes.place.take(self._outcomes.offered[start:stop]).tolist()
        values = self._worth[start:stop].tolist()
        return {at: value for at, value in zip(places, values, strict=True) if value > -np.inf}
