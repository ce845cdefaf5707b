"""Every seat's chance in any position of Pig, from the chances at the start of a turn."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from rollwise.games.pig import Pig
from rollwise.solvers import Progress, cache
from rollwise.solvers.finish import Floats
from rollwise.solvers.pig import cache_keys, values

#: Totals in the order of play, the mover's first. The last may be a slice of totals.
Totals = tuple[int | slice, ...]
#: Each player's chance, in the same order, as a turn starts.
Starts = Callable[[Totals], list[Floats]]

#: Chances closer than this are equal. In a game so lopsided, holding at 20 scores fastest.
TIE, USUAL_HOLD = 1e-13, 20
#: With more than this to go, NumPy is the quicker way through a turn's highest scores.
LONG_TURN = 150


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
            partial(values.two_player_wins, game.goal, progress),
            partial(values.deadline_misses, game.goal),
        )
        found = [
            cache.values(name, solve, fresh=fresh, progress=progress)
            for name, solve in zip(cache_keys(game), solvers, strict=False)
        ]
        self._starts: Starts
        if game.wipeout:
            self._starts = partial(_all_or_nothing, 1 - np.array(_busts(game.goal)))
        elif game.seats == 2:
            self._starts = partial(_two, found[0])
        else:
            self._starts = partial(_several, found[0], found[1], -np.diff(found[1]))
        self.turn = lru_cache(60_000 // (game.goal * game.seats))(self._turn)

    def _turn(self, totals: tuple[int, ...]) -> Turn:
        me, *others = totals
        *theirs, mine = self._starts((*others, slice(me, None)))
        # Six places past the goal, since a roll can overshoot it.
        onward = [mine.tolist() + [1.0] * 6, *(chances.tolist() + [0.0] * 6 for chances in theirs)]
        if self._game.wipeout:
            *busts, my_bust = map(float, self._starts((*others, 0)))
            busts.insert(0, my_bust)
        else:
            busts = [chances[0] for chances in onward]

        top = need = len(mine)
        far = [
            [(bust + 5 * chances[need]) / 6] for bust, chances in zip(busts, onward, strict=True)
        ]
        if need > LONG_TURN:
            top, far = _far_rolls([mine, *theirs], busts)
        holds = [False] * top + [True] * (need + 1 - top)
        roll = [
            _rolling(chances[: top + 6], busts[player], holds, choosing=not player) + far[player]
            for player, chances in enumerate(onward)
        ]
        hold = [chances[: need + 1] for chances in onward]
        # An estimate looking one turn ahead disagrees a little with itself. The first roll is
        # forced, so giving it the turn's own starting value keeps every choice consistent.
        for chances, start in zip(roll, self._starts(totals), strict=True):
            chances[0] = float(start)
        return Turn(roll, hold, holds)


def _far_rolls(hold: list[Floats], busts: list[float]) -> tuple[int, list[list[float]]]:
    """The turn score from which the mover always holds, and the chances of rolling from there up.

    Each of those rolls is followed by a hold, so they can all be had at once.
    """
    need = len(hold[0])
    held = np.zeros((len(hold), need + 7))
    held[:, :need], held[0, need:] = hold, 1.0
    after_dice = (held[:, die : die + need + 1] for die in (6, 5, 4, 3, 2))
    rolled = sum(after_dice, np.array(busts)[:, None]) / 6
    worth_rolling = np.flatnonzero(rolled[0, :need] - hold[0] >= TIE)
    top = max(USUAL_HOLD, int(worth_rolling.max(initial=0)) + 1)
    return top, rolled[:, top:].tolist()


def _rolling(hold: list[float], bust: float, holds: list[bool], choosing: bool) -> list[float]:
    """One player's chance if the mover rolls, by turn score, below six at which the mover holds.

    The mover's own pass is `choosing`, and fills `holds`.
    """
    v1, v2, v3, v4, v5, v6 = hold[-6:]
    roll = [0.0] * (len(hold) - 6)
    for score in reversed(range(len(roll))):
        roll[score] = value = (bust + v6 + v5 + v4 + v3 + v2) / 6
        if choosing and score:
            gain = hold[score] - value
            holds[score] = gain > TIE or (gain > -TIE and score >= USUAL_HOLD)
        v6, v5, v4, v3, v2, v1 = v5, v4, v3, v2, v1, hold[score] if holds[score] else value
    return roll


@lru_cache(128)
def _busts(goal: int) -> list[float]:
    """By total: the chance of a 1 before the goal, never holding short of it."""
    return _rolling([0.0] * (goal + 6), 1.0, [False] * goal, choosing=False)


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


def _several(wins: Floats, misses: Floats, outs: Floats, totals: Totals) -> list[Floats]:
    """An estimate: a race between deadline curves, corrected pair by pair to the exact game.

    `outs` is the chance of going out on each turn. Only the last player may have many totals, so
    the others' curves are multiplied together first.
    """
    early, last = np.array(totals[:-1]), totals[-1]
    before, after, out = misses[early, :-1], misses[early, 1:], outs[early]
    # To be first home, a player goes out while those who move sooner have missed one turn more.
    sooner, first = np.cumprod(after, axis=0), out.copy()
    first[1:] *= sooner[:-1]
    first[:-1] *= np.cumprod(before[:0:-1], axis=0)[::-1]

    pairs = wins[early[:, None], early]
    moves_first = np.less.outer(range(len(early)), range(len(early)))
    exact = np.where(moves_first, pairs, 1 - pairs.T)
    among = _correction(exact, np.where(moves_first, out @ before.T, out @ after.T))
    np.fill_diagonal(among, 1.0)

    against, count = wins[early, last], len(early)
    waiting = _products(np.vstack([first * among.prod(axis=1)[:, None], out]), misses[last, :-1])
    going = _products(np.vstack([sooner[-1], after]), outs[last])
    theirs = waiting[:count] * _correction(against, waiting[count:])
    own = going[0] * _correction(1 - against, going[1:]).prod(axis=0)
    whole = theirs.sum(axis=0) + own
    return [*theirs / whole, own / whole]


def _products(weights: Floats, curves: Floats) -> Floats:
    """In pieces too small for BLAS to start its threads, which spin when the machine is busy."""
    if curves.ndim == 1:
        return weights @ curves
    return np.vstack([curves[at : at + 96] @ weights.T for at in range(0, len(curves), 96)]).T


def _correction(exact: Floats, rough: Floats) -> Floats:
    # The margin keeps rounding noise in a lost game out of the ratio.
    return (exact + 1e-9) / (rough + 1e-9)
