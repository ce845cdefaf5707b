"""Many solitaire games of Yacht as arrays. The rule set supplies all the points."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rollwise.games.game import Move
from rollwise.games.parsing import FACES, Dice
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Keep, keeps
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.lab.games.batch import OVER, Batch, DiceRows, Observations
from rollwise.solvers.arrays import Ints
from rollwise.solvers.yacht.turn.multisets import multisets_of

#: A code for some dice is a number in base 7, with a digit for how many show each face.
FACE_CODES = 7 ** np.arange(len(FACES))
_DIE_CODES = np.array([0, *FACE_CODES])


def _dice_code(dice: Dice) -> int:
    return int(_DIE_CODES[list(dice)].sum())


def roll_numbers(rolls: Sequence[Dice]) -> Ints:
    """By the code of some dice, their place among the rolls; or -1."""
    numbers = np.full(7 ** len(FACES), -1)
    numbers[list(map(_dice_code, rolls))] = range(len(rolls))
    return numbers


class YachtBatch(Batch[YachtState]):
    """It does not keep the order of the dice, so its states have them ascending."""

    def __init__(
        self, rules: RuleSet, moves: Sequence[Move], size: int, highest: Sequence[int]
    ) -> None:
        self._rules, self._highest = rules, np.array(highest, np.float32)
        boxes, actions = len(rules.boxes), {move: at for at, move in enumerate(moves)}
        self._first_box = len(moves) - boxes
        #: The first stands for no dice on the table.
        self._rolls: list[Dice] = [(), *multisets_of(rules.dice).rolls]
        self._roll_numbers = roll_numbers(self._rolls)
        self._counts = np.array([list(map(dice.count, FACES)) for dice in self._rolls], np.float32)
        self._points = np.array([(0,) * boxes, *map(rules.points, self._rolls[1:])])
        self._may_be_extra = np.array([False, *map(rules.may_be_extra, self._rolls[1:])])
        kept = [move.faces if isinstance(move, Keep) else () for move in moves]
        self._kept_codes = np.array(list(map(_dice_code, kept)))
        self._thrown = np.array([rules.dice - len(faces) for faces in kept])
        #: By roll, the actions that throw dice. The last row is for when no rolls are left.
        self._throws = np.zeros((len(self._rolls) + 1, len(moves)), np.int8)
        self._throws[0, 0] = 1
        for roll, dice in enumerate(self._rolls[1:], 1):
            self._throws[roll, [actions[keep] for keep in keeps(dice)]] = 1

        self._boxes, self._open = np.zeros((size, boxes), np.intp), np.ones((size, boxes), np.bool_)
        self._roll, self._rolls_left, self._saved, self.to_move = np.zeros((4, size), np.intp)
        #: The points in the upper boxes, in all the boxes, and from extra five alike.
        self._upper, self._sum, self._extra = np.zeros((3, size), np.intp)

    def put(self, rows: Ints, state: YachtState) -> None:
        card = state.card
        self._boxes[rows] = points = [each or 0 for each in card.boxes]
        self._open[rows] = [each is None for each in card.boxes]
        self._upper[rows], self._sum[rows] = self._rules.upper(card), sum(points)
        self._extra[rows], self._saved[rows] = card.extra, card.saved
        self._roll[rows] = self._roll_numbers[_dice_code(state.dice)]
        self._rolls_left[rows], self.to_move[rows] = state.rolls_left, 0

    def state(self, row: int) -> YachtState:
        boxes = zip(self._boxes[row].tolist(), self._open[row].tolist(), strict=True)
        card = Card(tuple(None if empty else each for each, empty in boxes), self._extra.item(row))
        return YachtState(
            (card._replace(saved=self._saved.item(row)),),
            self._rolls[self._roll[row]],
            self._rolls_left.item(row),
            None if self.to_move[row] == OVER else 0,
        )

    def play(self, rows: Ints, actions: Ints, dice: DiceRows) -> None:
        scoring = actions >= self._first_box
        self._throw(rows[~scoring], actions[~scoring], dice)
        self._score(rows[scoring], actions[scoring] - self._first_box)

    def _throw(self, rows: Ints, actions: Ints, dice: DiceRows) -> None:
        thrown, codes = self._thrown[actions], self._kept_codes[actions]
        for die, faces in enumerate(dice.peek(rows, self._rules.dice).T):
            codes += _DIE_CODES.take(faces) * (die < thrown)
        dice.use(rows, thrown)
        self._roll[rows] = self._roll_numbers[codes]
        self._rolls_left[rows] -= 1

    def _score(self, rows: Ints, places: Ints) -> None:
        rules, points = self._rules, self._points[self._roll[rows], places]
        for at in self._extras(rows):
            state = self.state(row := rows[at])
            card = rules.scored(state.card, state.dice, places.item(at))
            points[at], self._extra[row] = card.boxes[places[at]], card.extra
        self._boxes[rows, places], self._open[rows, places] = points, False
        self._sum[rows] += points
        self._upper[rows] += points * (places < len(rules.upper_places))
        self._saved[rows] = saved = self._rolls_left[rows] * rules.saved_rolls
        goes_on = self._open[rows].any(axis=1)
        self._roll[rows], self._rolls_left[rows] = 0, rules.rolls + saved * goes_on
        self.to_move[rows[~goes_on]] = OVER

    def _extras(self, rows: Ints) -> list[int]:
        """Which of these games show an extra five alike. That is rare, so the rules are asked."""
        if (place := self._rules.five_alike_place) is None:
            return []
        extra = self._may_be_extra[self._roll[rows]] & ~self._open[rows, place]
        return np.flatnonzero(extra).tolist()

    def masks(self) -> NDArray[np.int8]:
        may_throw = (self._rolls_left > 0) & (self.to_move != OVER)
        masks = self._throws.take(np.where(may_throw, self._roll, -1), axis=0)
        boxes = self._open & (self._roll > 0)[:, None]
        if self._rules.in_order:
            printed = list(self._rules.printed_places)
            boxes[:, printed] &= boxes[:, printed].cumsum(axis=1) == 1
        for row in self._extras(np.arange(len(boxes))):
            state, boxes[row] = self.state(row), False
            boxes[row, list(self._rules.offers(state.card, state.dice))] = True
        masks[:, self._first_box :] = boxes
        return masks

    def observe(self, rows: Ints, seat: int) -> Observations:
        rules, seen = self._rules, np.zeros((len(rows), len(self._highest)), np.float32)
        card = len(FACES) + 1
        upper = card + len(rules.boxes)
        seen[:, : len(FACES)] = self._counts.take(self._roll[rows], axis=0)
        seen[:, card - 1] = self._rolls_left[rows]
        seen[:, card:upper] = self._open.take(rows, axis=0)
        seen[:, upper] = np.minimum(self._upper[rows], rules.bonus_at)
        if rules.five_alike_place is not None:
            seen[:, upper + 1] = self._boxes[rows, rules.five_alike_place] > 0
        seen[:, upper + 2] = np.minimum(self.scores()[rows, 0], self._highest[upper + 2])
        if rules.saved_rolls:
            seen[:, upper + 3] = self._saved[rows]
        seen[:, -1] = self.to_move[rows] == seat
        return seen

    def scores(self) -> Ints:
        bonus = self._rules.bonus * (self._upper >= self._rules.bonus_at)
        totals: Ints = self._sum + self._extra + bonus
        return totals[:, None]
