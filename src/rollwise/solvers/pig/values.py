"""Pig's stored values. Numba loads only if one has to be solved."""

import math

import numpy as np

from rollwise.solvers import Progress
from rollwise.solvers.cores import core_count, on_every_core
from rollwise.solvers.finish import NEGLIGIBLE, Floats

#: Below this many steps of a turn, starting a thread costs more than it saves.
WORTH_SHARING = 50_000


def warm_up() -> None:
    """Compile the kernels, or load them."""
    two_player_wins(2)


def two_player_wins(goal: int, progress: Progress | None = None) -> Floats:
    """The mover's chance at the start of a turn, by their total and the other's.

    Holding raises the sum of the totals and a 1 keeps it, so the solve goes down by that sum.
    """
    from rollwise.solvers.pig.kernels import solve_pairs

    def share_out(both: int, first: int, last: int) -> None:
        size = math.ceil((last - first) / core_count())
        starts = range(first, last, size)
        on_every_core(lambda start: solve_pairs(wins, both, start, min(start + size, last)), starts)

    wins, steps_done = np.zeros((goal, goal)), 0
    for both in reversed(range(2 * goal - 1)):
        first, last = max(0, both - goal + 1), both // 2 + 1
        steps = (last - first) * (2 * goal - both)
        if steps < WORTH_SHARING:
            solve_pairs(wins, both, first, last)
        else:
            share_out(both, first, last)
        steps_done += steps
        if progress:
            progress(steps_done / (goal * (goal + 1) ** 2 / 2))
    return wins


def deadline_misses(goal: int) -> Floats:
    """By total: the chance of not going out within 0, 1, 2... turns, playing for that deadline."""
    from rollwise.solvers.pig.kernels import one_more_turn

    misses = [np.ones(goal)]
    while (later := misses[-1])[0] > NEGLIGIBLE:
        misses.append(np.empty(goal))
        one_more_turn(later, misses[-1])
    return np.column_stack(misses)
