"""The value of every move of one turn, given what each way of ending it is worth."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from rollwise.games.game import Move
from rollwise.games.parsing import Dice
from rollwise.games.yacht.moves import Keep, Score, keeps
from rollwise.solvers.arrays import Flags, Floats, Ints
from rollwise.solvers.yacht.turn.multisets import Multisets
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: Values this close differ only by rounding.
SAME = 1e-9
_NEVER = -np.inf


class _Keeps:
    """The keeps that each roll allows."""

    def __init__(self, multisets: Multisets) -> None:
        self.index = {faces: index for index, faces in enumerate(multisets.keeps)}
        self.moves = [Keep(faces, len(multisets.rolls[0])) for faces in multisets.keeps]
        self.of_roll = [np.flatnonzero(column) for column in multisets.ways.T]
        longest = max(map(len, self.of_roll))
        #: `of_roll` as a table, with each roll's list repeated to fill its row; and its transpose.
        self.rows = np.array([np.resize(some, longest) for some in self.of_roll])
        self.columns = self.rows.T.copy()
        self.row_starts = np.arange(0, self.rows.size, longest)


keeps_of = cache(_Keeps)


class _Throw(NamedTuple):
    """The moves that some dice allow on any card, in the game's own order."""

    #: The dice's index in `Multisets.rolls`.
    roll: int
    #: The keeps, and the index of each.
    keeps: tuple[Keep, ...]
    kept: Ints
    #: The boxes, and the outcome of each. With jokers a box has several, and a card offers one.
    scores: list[Score]
    scored: Ints


@lru_cache(maxsize=2048)
def _throw(outcomes: Outcomes, dice: Dice) -> _Throw:
    roll, index = outcomes.multisets.index[dice], keeps_of(outcomes.multisets).index
    kept = np.array([index[keep.faces] for keep in keeps(dice)])
    scored = outcomes.offered[outcomes.starts[roll] : outcomes.starts[roll + 1]]
    scores = [outcomes.scores[place] for place in outcomes.place[scored].tolist()]
    return _Throw(roll, keeps(dice), kept, scores, scored)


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
        offers = worth.take(outcomes.offered, -1, mode="clip")
        stops = np.maximum.reduceat(offers, outcomes.starts[:-1], -1)
        levels = outcomes.arrays.rerolls + 1
        #: By rolls left: what each outcome is worth, and the best of each roll's.
        self._worth: list[Floats] = list(worth) if worth.ndim > 1 else [worth] * levels
        self._stops: list[Floats] = list(stops) if worth.ndim > 1 else [stops] * levels
        #: By rolls left less one, the value of each keep.
        self._keeps: list[Floats] = []
        for left in range(len(self._stops) - 1):
            self._keeps.append(self._multisets.ways.dot(self._rolls(left)) / self._multisets.throws)
        # A reason compares the `endings` of two moves, which play on in the same way.
        self._known_keeps: dict[int, tuple[Ints, Flags]] = {}
        self._known_boxes: dict[int, Ints] = {}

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
        throw = self._throw(dice)
        stop: float = self._stops[rolls_left].item(throw.roll)
        if not rolls_left:
            return stop
        return float(max(stop, *self._keeps[rolls_left - 1].take(throw.kept).tolist()))

    def moves(self, dice: Iterable[int], rolls_left: int) -> dict[Move, float]:
        """Every legal move with its value, in the game's own order."""
        throw = self._throw(dice)
        values: dict[Move, float] = {}
        if rolls_left:
            keep_values = self._keeps[rolls_left - 1].take(throw.kept).tolist()
            values.update(zip(throw.keeps, keep_values, strict=True))
        worth = self._worth[rolls_left].take(throw.scored).tolist()
        for score, value in zip(throw.scores, worth, strict=True):
            if value > _NEVER:
                values[score] = value
        return values

    def best(self, dice: Iterable[int], rolls_left: int) -> Move:
        """A move of the highest value. It scores rather than roll again for nothing."""
        throw = self._throw(dice)
        if (keep := self.best_keep(throw.roll, rolls_left)) is not None:
            return self._choices.moves[keep]
        return throw.scores[self._worth[rolls_left].take(throw.scored).argmax()]

    def clear_best(self, dice: Iterable[int], rolls_left: int, margin: float) -> Move | None:
        """The best move, or None unless it beats every other by more than the margin."""
        values = self.moves(dice, rolls_left)
        second, top = sorted([_NEVER, *values.values()])[-2:]
        return max(values, key=values.__getitem__) if top - second > margin + SAME else None

    def best_keep(self, roll: int, rolls_left: int) -> int | None:
        """For a roll's index: the index of the best keep, or None if scoring is as good."""
        if not rolls_left:
            return None
        keep_values, choices = self._keeps[rolls_left - 1], self._choices.of_roll[roll]
        keep: int = choices.item(keep_values.take(choices).argmax())
        return keep if keep_values.item(keep) > self._stops[rolls_left].item(roll) + SAME else None

    def best_outcome(self, roll: int, rolls_left: int) -> int:
        scored = self._throw(self._multisets.rolls[roll]).scored
        return int(scored[self._worth[rolls_left].take(scored).argmax()])

    def endings(self, faces: Iterable[int], rolls_left: int) -> tuple[Floats, Ints, Ints, Ints]:
        """Each way that the turn can end after a keep, if every later move is the `best`.

        It gives four arrays: the chance, the place scored, the points gained (without the bonus),
        and the index of the final roll.
        """
        outcomes, ways, throws = self._outcomes, self._multisets.ways, self._multisets.throws
        rolled = ways[self._choices.index[tuple(sorted(faces))]] / throws
        chances = np.zeros(len(outcomes.offered))
        for left in range(rolls_left - 1, 0, -1):
            keep, again = self._best_keeps(left)
            chances[self._best_boxes(left)] += rolled * ~again
            rolled = np.bincount(keep, rolled * again, len(ways)).dot(ways) / throws
        chances[self._best_boxes(0)] += rolled
        [ends] = (chances > 0).nonzero()
        scored, rolls = outcomes.offered[ends], outcomes.offered_to[ends]
        return chances[ends], outcomes.place[scored], outcomes.arrays.gain[scored], rolls

    def _best_keeps(self, rolls_left: int) -> tuple[Ints, Flags]:
        """For every roll: the index of its best keep, and whether that beats scoring."""
        if rolls_left not in self._known_keeps:
            keep_values, rows = self._keeps[rolls_left - 1], self._choices.rows
            best = keep_values.take(rows, mode="clip").argmax(axis=1)
            keep = rows.take(best + self._choices.row_starts)
            again = keep_values.take(keep) > self._stops[rolls_left] + SAME
            self._known_keeps[rolls_left] = keep, again
        return self._known_keeps[rolls_left]

    def _best_boxes(self, rolls_left: int) -> Ints:
        """For every roll: the place of its best outcome in `Outcomes.offered`."""
        outcomes = self._outcomes
        left = rolls_left if outcomes.ruleset.saved_rolls else 0
        if left not in self._known_boxes:
            stops = self._stops[left].take(outcomes.offered_to, mode="clip")
            [tops] = (self._worth[left].take(outcomes.offered, mode="clip") == stops).nonzero()
            self._known_boxes[left] = tops[tops.searchsorted(outcomes.starts[:-1])]
        return self._known_boxes[left]

    def _throw(self, dice: Iterable[int]) -> _Throw:
        return _throw(self._outcomes, tuple(sorted(dice)))
