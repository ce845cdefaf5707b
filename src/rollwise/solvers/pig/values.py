"""The values of Pig that are stored: those at the start of a turn. odds.py works out the rest."""

import math
from collections import Counter

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwise.solvers import Progress, part_of
from rollwise.solvers.arrays import Floats
from rollwise.solvers.cores import core_count, on_every_core
from rollwise.solvers.finish import NEGLIGIBLE
from rollwise.solvers.jit import worth_compiling
from rollwise.solvers.pig import effort, in_numpy, passes
from rollwise.solvers.pig.model import TurnModel

#: Below this many steps of a turn, starting a thread costs more than it saves.
WORTH_SHARING = 50_000


def _uses_kernel(model: TurnModel) -> bool:
    numpy_seconds = 0.06 * (model.goal / 100) ** 3 * effort(model)
    return worth_compiling(numpy_seconds, "solve_pairs")


def warm_up(model: TurnModel) -> None:
    """Compile the kernel or load it, if this game will be solved with it."""
    if _uses_kernel(model):
        compiled_wins(TurnModel(2, model.dice, model.effects), lambda _: None)


def two_player_wins(model: TurnModel, progress: Progress | None = None) -> Floats:
    """The mover's chance at the start of a turn, by their total and the other's.

    Holding raises the sum of the totals and a bust keeps it, so the solve goes down by that sum.
    Under equal turns the seats differ, and the second's rows follow the first's.
    """
    solve = compiled_wins if _uses_kernel(model) else in_numpy.two_player_wins
    return solve(model, part_of(progress, 0, 1))


def compiled_wins(model: TurnModel, progress: Progress) -> Floats:
    """`two_player_wins` by the kernel, on every core. It needs Numba."""
    from rollwise.solvers.pig.kernels import solve_pairs

    goal, ways = model.goal, Counter(model.gains)
    gains = np.array(list(ways), np.uint64), np.array(list(ways.values()), float)
    throws = *gains, model.busts, model.wipeouts

    def one_pass(wins: Floats, wiped: Floats, again: bool, progress: Progress) -> None:
        def solve(both: int, pairs: range) -> None:
            solve_pairs(wins, wiped, both, pairs.start, pairs.stop, throws, again)

        def share_out(both: int, pairs: range) -> None:
            size = math.ceil(len(pairs) / core_count())
            on_every_core(lambda at: solve(both, pairs[at : at + size]), range(0, len(pairs), size))

        steps_done = 0
        for both in reversed(range(2 * goal - 1)):
            # Where the seats are alike, a pair of totals stands for its mirror image too.
            highest = min(both, goal - 1) if model.equal_turns else both // 2
            pairs = range(max(0, both - goal + 1), highest + 1)
            steps = len(pairs) * (2 * goal - both)
            (solve if steps < WORTH_SHARING else share_out)(both, pairs)
            steps_done += steps
            progress(steps_done / (len(wins) * goal * (goal + 1) ** 2 / 2))

    past_goal = passes.furthest(model) - goal + model.gains[0]
    return passes.solved(model, one_pass, past_goal, progress)


def deadline_misses(model: TurnModel) -> Floats:
    """For each total, the chance of not reaching the goal within 0, 1, 2... turns.

    Each entry is for a player who plays alone, and as well as possible for just that deadline.
    """
    turns, misses = in_numpy.BestTurns(model), [np.ones(model.goal)]
    past_goal = np.zeros(turns.rows(model.goal) - 1)
    while (later := misses[-1])[0] > NEGLIGIBLE:
        lost = model.after_losing(later, later[0])
        leads = lost - sliding_window_view(np.concatenate([later, past_goal]), model.goal)
        turns.improve(leads)
        misses.append(lost - leads[0])
    return np.column_stack(misses)
