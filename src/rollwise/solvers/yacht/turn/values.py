"""The value of every move of one turn, given what each way of ending it is worth."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from rollwise.games.game import Move
from rollwise.games.yacht.moves import Keep, keeps
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.yacht.turn.multisets import Multisets
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: Values this close differ only by rounding.
SAME = 1e-9


class _Keeps:
    """The keeps that each roll allows."""

    def __init__(self, multisets: Multisets) -> None:
        self.index = {faces: index for index, faces in enumerate(multisets.keeps)}
        self.moves = [Keep(faces, len(multisets.rolls[0])) for faces in multisets.keeps]
        self.of_roll = [np.flatnonzero(column) for column in multisets.ways.T]
        longest = max(map(len, self.of_roll))
        #: The same as a column for each roll, repeated up to one length.
        self.columns = np.array([np.resize(some, longest) for some in self.of_roll]).T.copy()


keeps_of = cache(_Keeps)


class TurnValues:
    """One turn's values, in points still to come or in win chance, with best play afterwards.

    Dice may come in any order. `rolls_left` counts the rolls that remain once the dice are
    rolled, before any keep: 2, 1 or 0 where a turn has three.
    """

    def __init__(self, outcomes: Outcomes, worth: Floats, exact: bool = True) -> None:
        """`worth` has a value for each outcome, and minus infinity for those not on offer.

        If rolls are saved, it has a row of those for each number of rolls that may be left.
        """
        #: False if the values are estimates.
        self.exact = exact
        self._outcomes, self._multisets = outcomes, outcomes.multisets
        self._choices = keeps_of(outcomes.multisets)
        stops = np.maximum.reduceat(worth.take(outcomes.offered, -1), outcomes.starts[:-1], -1)
        levels = outcomes.arrays.rerolls + 1
        #: By rolls left: what each outcome is worth, and the best of each roll's.
        self._worth: list[Floats] = list(worth) if worth.ndim > 1 else [worth] * levels
        self._stops: list[Floats] = list(stops) if worth.ndim > 1 else [stops] * levels
        #: By rolls left less one, the value of each keep.
        self._keeps: list[Floats] = []
        for left in range(len(self._stops) - 1):
            self._keeps.append(self._multisets.ways.dot(self._rolls(left)) / self._multisets.throws)

    def _rolls(self, rolls_left: int) -> Floats:
        if not rolls_left:
            return self._stops[0]
        best: Floats = (
            self._keeps[rolls_left - 1].take(self._choices.columns, mode="clip").max(axis=0)
        )
        return np.maximum(best, self._stops[rolls_left], out=best)

    @cached_property
    def value(self) -> float:
        """Before the first roll."""
        first_roll = self._multisets.ways[-1]
        return float(first_roll.dot(self._rolls(len(self._keeps))) / self._multisets.throws)

    def rolled(self, dice: Iterable[int], rolls_left: int) -> float:
        """With these dice just rolled."""
        roll = self._roll(dice)
        stop: float = self._stops[rolls_left].item(roll)
        if not rolls_left:
            return stop
        return float(max(self._keeps[rolls_left - 1].take(self._choices.of_roll[roll]).max(), stop))

    def keep(self, faces: Iterable[int], rolls_left: int) -> float:
        """Of keeping some of the dice and throwing the others."""
        return float(self._keeps[rolls_left - 1][self._choices.index[tuple(sorted(faces))]])

    def score(self, dice: Iterable[int], place: int, rolls_left: int = 0) -> float:
        """Of entering the dice at a place where they may go."""
        return self._scores(self._roll(dice), rolls_left)[place]

    def moves(self, dice: Iterable[int], rolls_left: int) -> dict[Move, float]:
        """Every legal move with its value, in the game's own order."""
        dice = tuple(sorted(dice))
        values: dict[Move, float] = {}
        if rolls_left:
            keep_values, index = self._keeps[rolls_left - 1], self._choices.index
            values = {keep: keep_values.item(index[keep.faces]) for keep in keeps(dice)}
        for place, value in self._scores(self._roll(dice), rolls_left).items():
            values[self._outcomes.scores[place]] = value
        return values

    def best(self, dice: Iterable[int], rolls_left: int) -> Move:
        """A move of the highest value. It scores rather than roll again for nothing."""
        roll, outcomes = self._roll(dice), self._outcomes
        if (keep := self.best_keep(roll, rolls_left)) is not None:
            return self._choices.moves[keep]
        return outcomes.scores[outcomes.place.item(self.best_outcome(roll, rolls_left))]

    def clear_best(self, dice: Iterable[int], rolls_left: int, margin: float) -> Move | None:
        """The best move, or None unless it beats every other by more than the margin."""
        roll = self._roll(dice)
        offered, choices = self._choices_of_box(roll), self._choices.of_roll[roll]
        values = self._worth[rolls_left].take(offered).tolist()
        if rolls_left:
            values += self._keeps[rolls_left - 1].take(choices).tolist()
        second, top = sorted([-np.inf, *values])[-2:]
        if top - second <= margin + SAME:
            return None
        if (at := values.index(top)) < len(offered):
            return self._outcomes.scores[self._outcomes.place.item(offered.item(at))]
        return self._choices.moves[choices.item(at - len(offered))]

    def best_keep(self, roll: int, rolls_left: int) -> int | None:
        """For a roll's index: the index of the best keep, or None if scoring is as good."""
        if not rolls_left:
            return None
        keep_values, choices = self._keeps[rolls_left - 1], self._choices.of_roll[roll]
        keep: int = choices.item(keep_values.take(choices).argmax())
        return keep if keep_values.item(keep) > self._stops[rolls_left].item(roll) + SAME else None

    def best_outcome(self, roll: int, rolls_left: int) -> int:
        offered = self._choices_of_box(roll)
        return int(offered[self._worth[rolls_left].take(offered).argmax()])

    def _choices_of_box(self, roll: int) -> Ints:
        start, stop = self._outcomes.starts[roll : roll + 2].tolist()
        return self._outcomes.offered[start:stop]

    def endings(self, faces: Iterable[int], rolls_left: int) -> tuple[Floats, Ints, Ints, Ints]:
        """Each way that the turn can end after a keep, if every later move is the `best`.

        It gives four arrays: the chance, the place scored, the points gained (without the bonus),
        and the index of the final roll.
        """
        outcomes, columns = self._outcomes, self._choices.columns
        ways, throws = self._multisets.ways, self._multisets.throws
        rolled = ways[self._choices.index[tuple(sorted(faces))]] / throws
        chances = np.zeros(len(outcomes.offered))
        for left in reversed(range(rolls_left)):
            stops, again = self._stops[left], np.zeros(len(rolled), np.bool_)
            tops = np.flatnonzero(
                self._worth[left].take(outcomes.offered) == stops.repeat(np.diff(outcomes.starts))
            )
            best_boxes = tops[tops.searchsorted(outcomes.starts[:-1])]
            if left:
                keep_values = self._keeps[left - 1]
                keep = columns[keep_values.take(columns).argmax(axis=0), np.arange(len(rolled))]
                again = keep_values.take(keep) > stops + SAME
            chances[best_boxes] += rolled * ~again
            if left:
                rolled = np.bincount(keep, rolled * again, len(ways)).dot(ways) / throws
        ends = np.flatnonzero(chances)
        scored, rolls = outcomes.offered[ends], outcomes.starts.searchsorted(ends, "right") - 1
        return chances[ends], outcomes.place[scored], outcomes.arrays.gain[scored], rolls

    def _roll(self, dice: Iterable[int]) -> int:
        return self._multisets.index[tuple(sorted(dice))]

    def _scores(self, roll: int, rolls_left: int) -> dict[int, float]:
        offered = self._choices_of_box(roll)
        places = self._outcomes.place.take(offered).tolist()
        values = self._worth[rolls_left].take(offered).tolist()
        return {at: value for at, value in zip(places, values, strict=True) if value > -np.inf}
