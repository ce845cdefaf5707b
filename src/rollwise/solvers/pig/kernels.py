"""Pig's hot loops. Only values at the start of a turn are stored: one pass gives the rest."""

from rollwise.solvers.finish import Floats
from rollwise.solvers.jit import kernel

SIXTH = 1 / 6


@kernel
def best_turn(holding: Floats, total: int, bust: float) -> tuple[float, float]:
    """The chance of losing at the start of a turn played best, and the chance that it ends in a 1.

    `holding[t]` is the chance of losing once t is banked, and `bust` that after a 1.
    """
    # The two chances with one to six more points in hand. At the goal both are 0.
    v1 = v2 = v3 = v4 = v5 = v6 = b1 = b2 = b3 = b4 = b5 = b6 = 0.0
    for reached in range(len(holding) - 1, total - 1, -1):
        # The newest term comes last, so that the other additions need not wait for it.
        value = (bust + v6 + v5 + v4 + v3 + v2) * SIXTH
        busts = (1.0 + b6 + b5 + b4 + b3 + b2) * SIXTH
        if holding[reached] <= value and reached > total:
            value, busts = holding[reached], 0.0
        v6, v5, v4, v3, v2, v1 = v5, v4, v3, v2, v1, value
        b6, b5, b4, b3, b2, b1 = b5, b4, b3, b2, b1, busts
    return v1, b1


@kernel
def one_more_turn(later: Floats, misses: Floats) -> None:
    """By total: the chance of missing a deadline, from that with one turn less to go."""
    for total in range(len(later)):
        misses[total] = best_turn(later, total, later[total])[0]


@kernel
def solve_pairs(wins: Floats, both: int, first: int, last: int) -> None:
    """Fill `wins[me, them]` and `wins[them, me]` for totals that add up to `both`.

    Each is a piecewise linear function of the other, so Newton's method (here the same as policy
    iteration) ends in a few steps. A bracket keeps it from going round in circles.
    """
    for me in range(first, last):
        them = both - me
        low, high = 0.0, 1.0
        theirs = wins[them, me + 1] if me + 1 < len(wins) else 0.5
        if max(me, them) + 1 < len(wins):
            # Carrying on the slope from three neighbours often saves a step.
            theirs = min(max(theirs + wins[them + 1, me] - wins[them + 1, me + 1], 0.0), 1.0)
        while True:
            loses, my_busts = best_turn(wins[them], me, theirs)
            mine = 1.0 - loses
            loses, their_busts = best_turn(wins[me], them, mine)
            gap = 1.0 - loses - theirs
            low, high = (theirs, high) if gap > 0 else (low, theirs)
            if abs(gap) < 2e-15 or high - low < 2e-15:
                break
            theirs += gap / (1.0 - my_busts * their_busts)
            if not low < theirs < high:
                theirs = (low + high) / 2
        wins[me, them], wins[them, me] = mine, 1.0 - loses
