"""Estimates for three or more players, from the exact chances of every pair of them."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from rollwise.solvers.arrays import Floats
from rollwise.solvers.pig.model import Chance

#: Totals in the order of play, the mover's first. The last may be a slice of totals.
TotalsIndex = tuple[int | slice, ...]


class Estimate:
    """Each player's chance as a turn starts, from `two_player_wins` and `deadline_misses`."""

    def __init__(self, wins: Floats, misses: Floats | None = None) -> None:
        self._wins = wins
        self._curves = None if misses is None else (misses, -np.diff(misses))

    def __call__(self, totals: TotalsIndex, seats: Sequence[int] = ()) -> list[Floats]:
        """`seats` has each player's seat, and is for equal turns alone."""
        if self._curves is None:
            estimated = _from_pairs(self._wins, totals, seats)
        elif seats:
            # The race counts a later seat's advantage once for each opponent, which is too often.
            # Pairs alone make too little of a lead. Their geometric mean does better than either.
            race = np.maximum(_race(self._wins, *self._curves, totals, seats), 0)
            estimated = np.sqrt(race * _from_pairs(self._wins, totals, seats))
        else:
            return _race(self._wins, *self._curves, totals)
        return list(estimated / estimated.sum(axis=0))


def _from_pairs(wins: Floats, totals: TotalsIndex, seats: Sequence[int]) -> Floats:
    """A first estimate for each player: add up the odds against them in each pair.

    That is exact for players who are as likely to reach the goal on one turn as on any other.
    """
    by_seat = wins.reshape(-1, wins.shape[1], wins.shape[1])
    against: list[Chance] = [1.0] * len(totals)
    for first, second in combinations(range(len(totals)), 2):
        is_later = bool(seats) and seats[first] > seats[second]
        chance = by_seat[int(is_later), totals[first], totals[second]]
        odds = (chance + 1e-12) / (1 - chance + 1e-12)
        against[first], against[second] = against[first] + 1 / odds, against[second] + odds
    chances: Floats = 1 / np.array(against)
    return chances


def _race(
    wins: Floats, misses: Floats, finishes: Floats, totals: TotalsIndex, seats: Sequence[int] = ()
) -> list[Floats]:
    """Estimate who reaches the goal first if each plays alone, then correct that pair by pair.

    `misses` is `deadline_misses`, and `finishes` is the chance of reaching the goal on each turn.
    The correction makes the result exact for any two players. Only the last player may have a slice
    of totals, so the others' curves are multiplied together first. `seats` is for equal turns.
    """
    early, last = np.array(totals[:-1]), totals[-1]
    before, after, out = misses[early, :-1], misses[early, 1:], finishes[early]
    # To finish first, a player reaches the goal on some turn. Those who move sooner must have
    # missed on that turn too, and those who move later on the turns before it.
    sooner, first = np.cumprod(after, axis=0), out.copy()
    first[1:] *= sooner[:-1]
    first[:-1] *= np.cumprod(before[:0:-1], axis=0)[::-1]

    # Of two under equal turns, the one in the later seat has the second half of the rows.
    rows = np.repeat(early[:, None], len(totals), axis=1)
    if seats:
        rows += np.greater.outer(seats[:-1], seats) * wins.shape[1]
    pairs = wins[rows[:, :-1], early]
    moves_first = np.less.outer(range(len(early)), range(len(early)))
    exact = np.where(moves_first, pairs, 1 - pairs.T)
    among = _correction(exact, np.where(moves_first, out @ before.T, out @ after.T))
    np.fill_diagonal(among, 1.0)

    against, count = wins[rows[:, -1], last], len(early)
    waiting = _products(np.vstack([first * among.prod(axis=1)[:, None], out]), misses[last, :-1])
    going = _products(np.vstack([sooner[-1], after]), finishes[last])
    theirs = waiting[:count] * _correction(against, waiting[count:])
    own = going[0] * _correction(1 - against, going[1:]).prod(axis=0)
    whole = theirs.sum(axis=0) + own
    return [*theirs / whole, own / whole]


def _products(weights: Floats, curves: Floats) -> Floats:
    """A matrix product, in pieces too small for BLAS to start threads, which waste busy cores."""
    if curves.ndim == 1:
        return weights @ curves
    return np.vstack([curves[at : at + 96] @ weights.T for at in range(0, len(curves), 96)]).T


def _correction(exact: Floats, estimated: Floats) -> Floats:
    """The factor that takes an estimated chance between two players to the exact one."""
    # The margin keeps rounding noise in a lost game out of the ratio.
    return (exact + 1e-9) / (estimated + 1e-9)
