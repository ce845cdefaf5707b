"""The solve of two-player Pig, compiled. in_numpy.py does the same without Numba."""

import numpy as np
from numpy.typing import NDArray

from rollwise.solvers.arrays import Floats
from rollwise.solvers.jit import inner, kernel

#: The points that a throw may add, highest first. Unsigned indices compile to faster code.
Gains = NDArray[np.uint64]
#: Those points, how many throws give each, how many throws bust, and how many wipe out.
Throws = tuple[Gains, Floats, int, int]


@inner
def best_turn(
    holding: Floats, total: int, after_bust: float, wiped: float, throws: Throws, scratch: Floats
) -> tuple[float, float]:
    """The chance of losing at the start of a turn played best, and the chance that it busts.

    `holding[t]` is the chance of losing once t is banked, and `wiped` that after a wipeout.
    `scratch` gets the two chances for each total that the turn may reach.
    """
    gains, ways, busts, wipeouts = throws
    losing, busting, each_throw = scratch[0], scratch[1], 1 / (ways.sum() + busts + wipeouts)
    top, lost = len(holding) - np.int64(gains[0]), after_bust * busts + wiped * wipeouts
    for place in range(top, len(holding)):
        losing[place], busting[place] = holding[place], 0.0
    for place in range(top - 1, total - 1, -1):
        reached, loses = np.uint64(place), lost
        for at in range(len(gains)):
            loses += ways[at] * losing[reached + gains[at]]
        loses *= each_throw
        if holding[reached] <= loses and place > total:
            losing[reached], busting[reached] = holding[reached], 0.0
        else:
            bust_chance = float(busts)
            for at in range(len(gains)):
                bust_chance += ways[at] * busting[reached + gains[at]]
            losing[reached], busting[reached] = loses, bust_chance * each_throw
    return losing[total], busting[total]


@kernel
def solve_pairs(
    wins: Floats, wiped: Floats, both: int, first: int, last: int, throws: Throws, again: bool
) -> None:
    """Fill `wins[0, me, them]` and `wins[-1, them, me]` for totals that add up to `both`.

    Each of the two is a piecewise linear function of the other, so Newton's method finds them in a
    few steps. A shrinking range keeps it from going round in circles. With `again`, an earlier pass
    has filled `wins`, and its values are the first guess.
    """
    mover, other, goal = wins[0], wins[-1], wins.shape[1]
    scratch = np.empty((2, wins.shape[2]))
    for me in range(first, last):
        them = both - me
        low, high = 0.0, 1.0
        theirs = other[them, me + 1] if me + 1 < goal else 0.5
        if again:
            theirs = other[them, me]
        elif max(me, them) + 1 < goal:
            # A first guess that continues the slope of three neighbours often saves a step.
            theirs = min(max(theirs + other[them + 1, me] - other[them + 1, me + 1], 0.0), 1.0)
        while True:
            loses, my_busts = best_turn(other[them], me, theirs, wiped[-1, them], throws, scratch)
            mine = 1.0 - loses
            loses, their_busts = best_turn(mover[me], them, mine, wiped[0, me], throws, scratch)
            gap = 1.0 - loses - theirs
            low, high = (theirs, high) if gap > 0 else (low, theirs)
            if abs(gap) < 2e-15 or high - low < 2e-15:
                break
            theirs += gap / (1.0 - my_busts * their_busts)
            if not low < theirs < high:
                theirs = (low + high) / 2
        mover[me, them], other[them, me] = mine, 1.0 - loses
