"""Many games of Pig as arrays. What a throw does comes from the turn model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollwise.coach.bots.pig import Plan
from rollwise.games.parsing import FACES
from rollwise.games.pig import PigState
from rollwise.lab.games.batch import OVER, Batch, DiceRows, Observations
from rollwise.solvers.arrays import Ints
from rollwise.solvers.pig.model import WIPEOUT, TurnModel

#: A bot's turn is played so many rolls at a time. Few turns are longer.
_ROLLS_AT_ONCE = 10


class PigBatch(Batch[PigState]):
    def __init__(self, model: TurnModel, seats: int, size: int, highest: Sequence[int]) -> None:
        self._model, self._seats, self._highest = model, seats, np.array(highest, np.float32)
        self._effects = np.array(model.effects)
        self._totals = np.zeros((size, seats), np.intp)
        self._turn_score = np.zeros(size, np.intp)
        self.to_move = np.zeros(size, np.intp)

    def put(self, rows: Ints, state: PigState) -> None:
        self._totals[rows], self._turn_score[rows] = state.totals, state.turn_score
        self.to_move[rows] = state.to_move or 0

    def state(self, row: int) -> PigState:
        totals, seat = tuple(self._totals[row].tolist()), self.to_move.item(row)
        return PigState(totals, self._turn_score.item(row), None if seat == OVER else seat)

    def fields(self, rows: Ints) -> Sequence[Sequence[Any]]:
        totals = list(zip(*self._totals[rows].T.tolist(), strict=True))
        return totals, self._turn_score[rows].tolist(), self.to_move[rows].tolist()

    def play(self, rows: Ints, actions: Ints, dice: DiceRows) -> None:
        rolling = rows[actions == 0]
        effects = self._next_effects(rolling, dice, 1)[:, 0]
        dice.use(rolling, self._model.dice)
        self._turn_score[rolling] += effects
        self._lose(rolling, effects)
        self._end_turn(np.concatenate([rows[actions != 0], rolling[effects <= 0]]))

    def play_turns(self, rows: Ints, seat: int, plan: Plan, dice: DiceRows) -> None:
        """Play out the turn of a seat that is to move in each of these games."""
        totals = self._totals[rows].T.tolist()
        plans = list(map(plan, zip(*totals[seat:], *totals[:seat], strict=True)))
        # The plans end to end, each followed by the hold that comes past its end.
        holds = np.frombuffer(b"\1".join([*plans, b""]), np.bool_)
        lengths = np.fromiter(map(len, plans), np.intp, len(plans))
        ends = (lengths + 1).cumsum() - 1
        going, starts = rows, ends - lengths
        while len(going):
            effects = self._next_effects(going, dice, _ROLLS_AT_ONCE)
            # Column n has the turn score after n rolls, and whether the turn stops there.
            scores = np.column_stack([self._turn_score[going], effects]).cumsum(axis=1)
            stops = holds.take(np.minimum(starts[:, None] + scores, ends[:, None]), mode="clip")
            stops[:, 0] &= scores[:, 0] > 0
            stops[:, 1:] |= effects <= 0
            each, rolls = np.arange(len(going)), stops.argmax(axis=1)
            more = ~stops[each, rolls]
            rolls[more] = _ROLLS_AT_ONCE
            dice.use(going, rolls * self._model.dice)
            self._turn_score[going] = scores[each, rolls]
            self._lose(going, np.where(rolls, effects[each, rolls - 1], 1))
            going, starts, ends = going[more], starts[more], ends[more]
        self._end_turn(rows)

    def _next_effects(self, rows: Ints, dice: DiceRows, rolls: int) -> Ints:
        count = self._model.dice
        faces = dice.peek(rows, rolls * count) - FACES.start
        throws = faces[:, ::count]
        for die in range(1, count):
            throws = throws * len(FACES) + faces[:, die::count]
        return self._effects.take(throws)

    def _lose(self, rows: Ints, effects: Ints) -> None:
        """Take away what these last throws lose, if anything."""
        self._turn_score[rows[effects <= 0]] = 0
        if self._model.wipeouts:
            wiped = rows[effects == WIPEOUT]
            self._totals[wiped, self.to_move[wiped]] = 0

    def _end_turn(self, rows: Ints) -> None:
        seats = self.to_move[rows]
        totals = self._totals[rows, seats] + self._turn_score[rows]
        self._totals[rows, seats], self._turn_score[rows] = totals, 0
        if self._model.equal_turns:
            totals = self._totals[rows].max(axis=1) * (seats == self._seats - 1)
        self.to_move[rows] = np.where(totals >= self._model.goal, OVER, (seats + 1) % self._seats)

    def masks(self) -> NDArray[np.int8]:
        return np.column_stack([self.to_move != OVER, self._turn_score > 0]).view(np.int8)

    def observe(self, rows: Ints, seat: int) -> Observations:
        seats, seen = self._seats, np.empty((len(rows), len(self._highest)), np.float32)
        for place in range(seats):
            seen[:, place] = self._totals[:, (seat + place) % seats].take(rows)
        seen[:, seats], seen[:, -1] = self._turn_score[rows], self.to_move[rows] == seat
        if self._model.equal_turns:
            seen[:, -2] = seats - 1 - seat
        return np.minimum(seen, self._highest, out=seen)

    def scores(self) -> Ints:
        return self._totals
