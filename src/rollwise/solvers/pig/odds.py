"""Every seat's chance in any position of Pig, from the chances at the start of a turn."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from rollwise.games.game import rotated
from rollwise.games.pig import Pig, PigState
from rollwise.solvers import Progress, cache
from rollwise.solvers.arrays import Floats
from rollwise.solvers.pig import cache_keys, supported_model, values
from rollwise.solvers.pig.estimate import Estimate, TotalsIndex
from rollwise.solvers.pig.model import TurnModel

#: Each player's chance, in the order of play, as a turn starts.
StartChances = Callable[[TotalsIndex], list[Floats]]

#: Chances closer than this count as equal. That happens in a game that is all but decided, and the
#: mover then holds from the break-even score up, which scores fastest.
TIE = 1e-13
#: With more than this many points to go, `_far_rolls` is quicker than a plain loop.
LONG_TURN = 60


class TurnChances(NamedTuple):
    """Win chances within one turn, after a roll and after a hold.

    Each is indexed by player, the mover first, and then by turn score up to the one that wins.
    """

    roll: list[list[float]]
    hold: list[list[float]]
    #: Whether holding is the best move, by turn score.
    holds: list[bool]


class PigOdds:
    """Win chances under one choice of rules and seats. Raises RollwiseError unless `supports`.

    Equal turns need `EqualTurnsOdds`.

    >>> odds = PigOdds(Pig())
    >>> turn = odds.turn((41, 49))
    >>> round(turn.hold[0][22], 4), turn.holds[22], turn.holds[27]
    (0.6023, True, False)
    >>> round(odds.chance_to_gather(2), 4), round(odds.chance_to_gather(20), 4)
    (0.8333, 0.3755)
    """

    def __init__(self, game: Pig, fresh: bool = False, progress: Progress | None = None) -> None:
        self.model = model = supported_model(game)
        solvers = (
            partial(values.two_player_wins, model, progress),
            partial(values.deadline_misses, model),
        )
        found = [
            cache.values(key, solve, fresh=fresh, progress=progress)
            for key, solve in zip(cache_keys(game), solvers, strict=False)
        ]
        # By total: the chance of reaching the goal in one turn.
        at_goal = [1.0] * (model.goal + model.gains[0])
        self._reaches_goal = rolling(model, at_goal, 0.0, [False] * model.goal, choosing=False)
        self._starts: StartChances
        if model.all_or_nothing:
            self._starts = partial(_all_or_nothing, np.array(self._reaches_goal))
        elif game.seats == 2:
            self._starts = partial(_two, found[0])
        else:
            self._starts = Estimate(*found)
        self._found = found
        self.turn = lru_cache(60_000 // (game.goal * game.seats))(self._turn)

    @property
    def two_player_wins(self) -> Floats:
        """The mover's chance by both totals, for two, unless it is all or nothing."""
        return self._found[0]

    def chance_to_gather(self, points: int) -> float:
        """The chance of adding this many points, from 1 to the goal, before the turn is lost."""
        return self._reaches_goal[-points]

    def at(self, state: PigState) -> tuple[TurnChances, int]:
        """The chances of the turn that a position is in, and the position's index among them."""
        totals, turn_score, seat = state
        assert seat is not None
        turn = self.turn(rotated(totals, seat))
        return turn, min(turn_score, len(turn.holds) - 1)

    def _turn(self, totals: tuple[int, ...]) -> TurnChances:
        model, (me, *others) = self.model, totals
        *theirs, mine = self._starts((*others, slice(me, None)))
        # A roll can overshoot the goal by up to its highest gain.
        past = model.gains[0]
        onward = [mine.tolist() + [1.0] * past, *(each.tolist() + [0.0] * past for each in theirs)]
        if model.wipeouts:
            *wiped, my_wiped = map(float, self._starts((*others, 0)))
            pairs = zip(onward, (my_wiped, *wiped), strict=True)
            after_bust = [model.after_losing(chances[0], each) for chances, each in pairs]
        else:
            after_bust = [chances[0] for chances in onward]

        top = need = len(mine)
        if need > LONG_TURN:
            top, far = _far_rolls(model, [mine, *theirs], after_bust)
        else:
            scoring = len(model.gains) / len(model.effects)
            far = [[chance * (1 - scoring)] for chance in after_bust]
            far[0][0] += scoring
        holds = [False] * top + [True] * (need + 1 - top)
        roll = [
            rolling(model, chances[: top + past], after_bust[player], holds, choosing=not player)
            + far[player]
            for player, chances in enumerate(onward)
        ]
        hold = [chances[: need + 1] for chances in onward]
        # With three or more seats, the value worked out from the end of the turn differs a little
        # from the estimate for its start. The first roll is forced, so it can take the second
        # without changing any choice.
        for chances, start in zip(roll, self._starts(totals), strict=True):
            chances[0] = float(start)
        return TurnChances(roll, hold, holds)


def _far_rolls(
    model: TurnModel, hold: list[Floats], after_bust: list[float]
) -> tuple[int, list[list[float]]]:
    """The turn score from which the mover always holds, and the chances of rolling from there up.

    Each of those rolls is followed by a hold, so NumPy can value them all at once.
    """
    need = len(hold[0])
    held = np.zeros((len(hold), need + model.gains[0] + 1))
    held[:, :need], held[0, need:] = hold, 1.0
    after_gains = (held[:, gain : gain + need + 1] for gain in model.gains)
    losing_throws = np.array(after_bust)[:, None] * (model.busts + model.wipeouts)
    rolled = sum(after_gains, losing_throws) / len(model.effects)
    worth_rolling = np.flatnonzero(rolled[0, :need] - hold[0] >= TIE)
    top = min(max(math.ceil(model.break_even), int(worth_rolling.max(initial=0)) + 1), need)
    return top, rolled[:, top:].tolist()


def rolling(
    model: TurnModel, hold: list[float], after_bust: float, holds: list[bool], choosing: bool
) -> list[float]:
    """One player's chance if the mover rolls, for each turn score.

    `hold` is that player's chance if the mover holds. It is longer than the result by the highest
    gain, and in that last part the mover always holds. If the player is the mover, set `choosing`:
    `holds` is then filled with the best moves. For the others it is only read.
    """
    top, throws, break_even = len(hold) - model.gains[0], len(model.effects), model.break_even
    # The losing throws' share comes first, and then the chance at each turn score, highest first.
    known = [after_bust * (throws - len(model.gains)), *reversed(hold[top:])]
    after_throws = itemgetter(0, *(-gain for gain in model.gains))
    roll = [0.0] * top
    for score in reversed(range(top)):
        roll[score] = value = sum(after_throws(known)) / throws
        if choosing and score:
            gain = hold[score] - value
            holds[score] = gain > TIE or (gain > -TIE and score >= break_even)
        known.append(hold[score] if holds[score] else value)
    return roll


def _two(wins: Floats, totals: TotalsIndex) -> list[Floats]:
    return [wins[totals], 1 - wins[totals]]


def _all_or_nothing(reaches_goal: Floats, totals: TotalsIndex) -> list[Floats]:
    """Exact under wipeout, where nobody should hold short of the goal.

    Holding protects nothing: the same points must still be gathered with no wipeout. It only
    lets the others try first, and leaves the holder last in line if everybody fails.
    """
    first_round, all_fail = [], np.ones(())
    for total in totals:
        first_round.append(all_fail * reaches_goal[total])
        all_fail = all_fail * (1 - reaches_goal[total])
    shares = (1 - reaches_goal[0]) ** np.arange(len(totals))
    later = zip(first_round, shares / shares.sum(), strict=True)
    return [chance + all_fail * share for chance, share in later]
