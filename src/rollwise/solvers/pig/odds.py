"""Every seat's chance in any position of Pig, from the chances at the start of a turn."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rollwise.games.pig import Pig
from rollwise.solvers import Progress, cache
from rollwise.solvers.finish import Floats, first_home
from rollwise.solvers.pig import table_names, tables

#: Totals in the order of play, the mover's first. One of them may be a slice of totals.
Totals = tuple[int | slice, ...]
#: Each player's chance, in the same order, as a turn starts.
Starts = Callable[[Totals], list[Floats]]

#: Chances closer than this are equal. In a game so lopsided, holding at 20 scores fastest.
TIE, USUAL_HOLD = 1e-13, 20


class Turn(NamedTuple):
    """One turn. Chances are by player, the mover first, and then by turn score up to a win."""

    roll: list[list[float]]
    hold: list[list[float]]
    #: Whether holding is the best move, by turn score.
    holds: list[bool]


class PigOdds:
    """Win chances under one choice of rules and seats.

    >>> turn = PigOdds(Pig()).turn((41, 49))
    >>> round(turn.hold[0][22], 4), turn.holds[22], turn.holds[27]
    (0.6023, True, False)
    """

    def __init__(self, game: Pig, fresh: bool = False, progress: Progress | None = None) -> None:
        self._game = game
        solvers = (
            partial(tables.two_player_wins, game.goal, progress),
            partial(tables.deadline_misses, game.goal),
        )
        found = [
            cache.table(name, solve, fresh=fresh, progress=progress)
            for name, solve in zip(table_names(game), solvers, strict=False)
        ]
        self._starts: Starts
        if game.wipeout:
            self._starts = partial(_all_or_nothing, 1 - np.array(_busts(game.goal)))
        elif game.seats == 2:
            self._starts = partial(_two, found[0])
        else:
            self._starts = partial(_several, found[0], found[1])
        self.turn = lru_cache(60_000 // (game.goal * game.seats))(self._turn)

    def _turn(self, totals: tuple[int, ...]) -> Turn:
        me, *others = totals
        *theirs, mine = self._starts((*others, slice(me, None)))
        hold = [[*mine.tolist(), 1.0], *([*chances.tolist(), 0.0] for chances in theirs)]
        if self._game.wipeout:
            *bust, my_bust = map(float, self._starts((*others, 0)))
            bust.insert(0, my_bust)
        else:
            bust = [chances[0] for chances in hold]

        holds: list[bool] = []
        roll = [_rolling(*player, holds) for player in zip(hold, bust, strict=True)]
        # An estimate looking one turn ahead disagrees a little with itself. The first roll is
        # forced, so giving it the turn's own starting value keeps every choice consistent.
        for chances, start in zip(roll, self._starts(totals), strict=True):
            chances[0] = float(start)
        return Turn(roll, hold, holds)


def _rolling(hold: list[float], bust: float, holds: list[bool]) -> list[float]:
    """One player's chance if the mover rolls, by turn score. The mover's pass fills `holds`."""
    need, choosing = len(hold) - 1, not holds
    if choosing:
        holds += [False] * need + [True]
    v1 = v2 = v3 = v4 = v5 = v6 = hold[need]
    roll = [(bust + 5 * v1) / 6] * (need + 1)
    for score in reversed(range(need)):
        roll[score] = value = (bust + v6 + v5 + v4 + v3 + v2) / 6
        if choosing and score:
            gain = hold[score] - value
            holds[score] = gain > TIE or (gain > -TIE and score >= USUAL_HOLD)
        v6, v5, v4, v3, v2, v1 = v5, v4, v3, v2, v1, hold[score] if holds[score] else value
    return roll


@lru_cache(128)
def _busts(goal: int) -> list[float]:
    """By total: the chance of a 1 before the goal, never holding short of it."""
    return _rolling([0.0] * (goal + 1), 1.0, [False] * goal + [True])[:goal]


def chance_to_gather(points: int) -> float:
    """The chance of adding this many points to a turn score before a 1 comes.

    >>> round(chance_to_gather(2), 4), round(chance_to_gather(20), 4)
    (0.8333, 0.3755)
    """
    return 1 - _busts(points)[0]


def _two(wins: Floats, totals: Totals) -> list[Floats]:
    return [wins[totals], 1 - wins[totals]]


def _all_or_nothing(goes_out: Floats, totals: Totals) -> list[Floats]:
    """Exact under wipeout, where nobody should hold short of the goal.

    Holding protects nothing: the same points must still be gathered with no 1. It only lets the
    others try first, and leaves the holder last in line if everybody fails.
    """
    first_round, all_fail = [], np.ones(())
    for total in totals:
        first_round.append(all_fail * goes_out[total])
        all_fail = all_fail * (1 - goes_out[total])
    shares = (1 - goes_out[0]) ** np.arange(len(totals))
    later = zip(first_round, shares / shares.sum(), strict=True)
    return [chance + all_fail * share for chance, share in later]


def _several(wins: Floats, misses: Floats, totals: Totals) -> list[Floats]:
    """An estimate: a race between deadline curves, corrected pair by pair to the exact game."""
    curves = [misses[total] for total in totals]
    chances = first_home(curves)
    for one, other in combinations(range(len(totals)), 2):
        exact = _two(wins, (totals[one], totals[other]))
        rough = first_home([curves[one], curves[other]])
        for player, right, guess in zip((one, other), exact, rough, strict=True):
            # The margin keeps rounding noise in a lost game out of the ratio.
            chances[player] = chances[player] * (right + 1e-9) / (guess + 1e-9)
    whole = sum(chances)
    return [chance / whole for chance in chances]
