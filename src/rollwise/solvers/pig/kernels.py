"""Pig's hot loop, compiled. `sweep.py` is its NumPy twin."""

import numpy as np
from numpy.typing import NDArray

from rollwise.solvers.finish import Floats
from rollwise.solvers.jit import inner, kernel

#: The points of each throw that scores, highest first. Unsigned indices compile to faster code.
Gains = NDArray[np.uint64]


@inner
def best_turn(
    holding: Floats, total: int, after_bust: float, gains: Gains, busts: int, scratch: Floats
) -> tuple[float, float]:
    """The chance of losing at the start of a turn played best, and the chance that it busts.

    `holding[t]` is the chance of losing once t is banked. `scratch` gets the two chances for each
    total that the turn may reach, and must be 0 from the goal up.
    """
    losing, busting, each_throw = scratch[0], scratch[1], 1 / (len(gains) + busts)
    for place in range(len(holding) - 1, total - 1, -1):
        reached = np.uint64(place)
        loses = after_bust * busts
        for gain in gains:
            loses += losing[reached + gain]
        loses *= each_throw
        if holding[reached] <= loses and place > total:
            losing[reached], busting[reached] = holding[reached], 0.0
        else:
            bust_chance = float(busts)
            for gain in gains:
                bust_chance += busting[reached + gain]
            losing[reached], busting[reached] = loses, bust_chance * each_throw
    return losing[total], busting[total]


@kernel
def solve_pairs(
    wins: Floats, both: int, first: int, last: int, gains: Gains, busts: int, scratch: Floats
) -> None:
    """Fill `wins[me, them]` and `wins[them, me]` for totals that add up to `both`.

    Each is a piecewise linear function of the other, so Newton's method (here the same as policy
    iteration) ends in a few steps. A bracket keeps it from going round in circles.
    """
    for me in range(first, last):
        them = both - me
        low, high = 0.0, 1.0
        theirs = wins[them, me + 1] if me + 1 < len(wins) else 0.5
        if max(me, them) + 1 < len(wins):
            # A first guess that continues the slope of three neighbours often saves a step.
            theirs = min(max(theirs + wins[them + 1, me] - wins[them + 1, me + 1], 0.0), 1.0)
        while True:
            loses, my_busts = best_turn(wins[them], me, theirs, gains, busts, scratch)
            mine = 1.0 - loses
            loses, their_busts = best_turn(wins[me], them, mine, gains, busts, scratch)
            gap = 1.0 - loses - theirs
            low, high = (theirs, high) if gap > 0 else (low, theirs)
            if abs(gap) < 2e-15 or high - low < 2e-15:
                break
            theirs += gap / (1.0 - my_busts * their_busts)
            if not low < theirs < high:
                theirs = (low + high) / 2
        wins[me, them], wins[them, me] = mine, 1.0 - loses
