"""Win chances under equal turns, where the seat matters and a player may roll on past the goal."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwise.games.game import rotated
from rollwise.games.pig import Pig, PigState
from rollwise.solvers import Progress
from rollwise.solvers.arrays import Floats
from rollwise.solvers.pig.estimate import Estimate, TotalsIndex
from rollwise.solvers.pig.last_round import FURTHEST_PAST, OUT_OF_REACH, LastRound
from rollwise.solvers.pig.model import TurnModel
from rollwise.solvers.pig.odds import PigOdds, TurnChances, rolling


class EqualTurnsOdds(PigOdds):
    """Exact for two seats, and for any number once the last round has begun.

    >>> odds = EqualTurnsOdds(Pig(equal_turns=True))
    >>> turn, _ = odds.at(PigState((90, 90)))
    >>> turn.holds[10], turn.holds.index(True, 10)
    (False, 14)
    """

    def __init__(self, game: Pig, fresh: bool = False, progress: Progress | None = None) -> None:
        super().__init__(game, fresh, progress)
        self.last_round, self._seats = LastRound(self.model), range(game.seats)
        self._estimate = Estimate(*self._found)
        self._seated = lru_cache(60_000 // ((game.goal + 200) * game.seats))(self._seated_turn)

    def at(self, state: PigState) -> tuple[TurnChances, int]:
        totals, score, seat = state
        assert seat is not None
        # One lead that nobody can catch is as good as another, so a longer one is shortened. That
        # bounds the work.
        best = max(*totals, self.model.goal)
        if (extra := best - self.model.goal - OUT_OF_REACH) > 0:
            best, score = best - extra, max(score - extra, min(score, 1))
            totals = tuple(best if each == best + extra else min(each, best - 1) for each in totals)
        furthest = best + FURTHEST_PAST - totals[seat]
        if score > furthest:
            furthest += OUT_OF_REACH
        return self._seated(rotated(totals, seat), seat, furthest), min(score, furthest)

    def _seated_turn(self, totals: tuple[int, ...], seat: int, furthest: int) -> TurnChances:
        model, me, best = self.model, totals[0], max(totals)
        ends = self._after_turn(totals[1:], seat, me + furthest + model.gains[0] + 1)
        lost = model.after_losing(ends[:, me], ends[:, 0])
        hold, holds = ends[:, me:].tolist(), [False] * (furthest + 1)
        roll = [rolling(model, hold[0], lost.item(0), holds, choosing=True)]
        if best >= model.goal:
            # However slim the chance of passing the leader, holding has none.
            holds[: best - me] = [False] * (best - me)
        holds[-1] = True
        roll += _rolling_for_others(model, ends[1:, me:], lost[1:], holds).tolist()
        if best < model.goal:
            # The forced first roll gets the turn's own starting value, as in `PigOdds._turn`.
            for chances, start in zip(roll, self._before_goal(totals, seat), strict=True):
                chances[0] = float(start)
        return TurnChances(roll, [chances[: furthest + 1] for chances in hold], holds)

    def _after_turn(self, others: tuple[int, ...], seat: int, totals: int) -> Floats:
        """Each player's chance, the mover's first, for each total that the mover may end on."""
        goal, best, ends = self.model.goal, max(others), np.zeros((len(others) + 1, totals))
        to_come, first = others[: len(others) - seat], max(goal, best)
        leading = self.last_round.chances(to_come, range(first, totals))
        ends[: len(leading), first:] = leading
        if best < goal:
            *theirs, mine = self._before_goal((*others, slice(None)), seat + 1)
            ends[:, :goal] = mine, *theirs
        else:
            leaders = [place for place, total in enumerate(others, 1) if total == best]
            ends[1 : len(leading), :best] = leading[1:, :1]
            ends[leaders, :best] = leading[0, 0] / len(leaders)
            ends[[0, *leaders], best] = leading[0, 0] / (len(leaders) + 1)
        return ends

    def _before_goal(self, totals: TotalsIndex, seat: int) -> list[Floats]:
        """Each player's chance as a seat's turn starts, while nobody has banked the goal."""
        seats = rotated(self._seats, seat)
        if len(seats) > 2:
            return self._estimate(totals, seats)
        wins = self._found[0].reshape(2, self.model.goal, -1)[seats[0]]
        return [wins[totals], 1 - wins[totals]]


def _rolling_for_others(
    model: TurnModel, hold: Floats, after_bust: Floats, holds: list[bool]
) -> Floats:
    """`rolling` for all the players who only watch, at once. Each has a row."""
    most, throws = model.gains[0], len(model.effects)
    gains = np.bincount(model.gains)[1:] / throws
    lost, known = after_bust * (throws - len(model.gains)) / throws, hold.T.copy()
    for score in reversed(range(len(holds))):
        if not holds[score]:
            known[score] = gains.dot(known[score + 1 : score + 1 + most]) + lost
    rolled: Floats = sliding_window_view(known[1:], most, axis=0) @ gains + lost
    return rolled.T
