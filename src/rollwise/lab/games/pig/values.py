"""Two-player Pig's values and best moves, as arrays."""

from functools import lru_cache

import numpy as np

from rollwise.coach.bots.pig import Plan
from rollwise.coach.pig import PigCoach
from rollwise.games.pig import PigState
from rollwise.solvers.arrays import Flags, Floats, Ints


class _Table:
    """By the mover's total, the other's and the turn score. A turn is filled in at first need."""

    def __init__(self, goal: int) -> None:
        self.values = np.zeros((goal, goal, goal + 1, 2))
        self.known = np.zeros((goal, goal), np.bool_)


@lru_cache(2)
def _table(coach: PigCoach) -> _Table:
    return _Table(coach.game.goal)


def move_values(coach: PigCoach, seen: Ints) -> Floats:
    """The mover's chance after a roll and after a hold. It is not for equal turns."""
    table, (mine, theirs, score, _) = _table(coach), seen.T
    new = ~table.known[mine, theirs]
    for totals in set(zip(mine[new].tolist(), theirs[new].tolist(), strict=True)):
        turn, _ = coach.solver.solved.at(PigState(totals))
        values, last = table.values[totals], len(turn.holds) - 1
        values[: last + 1] = np.transpose([turn.roll[0], turn.hold[0]])
        values[last:], values[0, 1] = values[last], np.nan
        table.known[totals] = True
    found: Floats = table.values[mine, theirs, score]
    return found


def policy(plan: Plan, goal: int, highest_score: int) -> Flags:
    """Whether a plan holds, by the mover's total, the other's and the turn score."""
    holds = np.ones((goal, goal, highest_score + 1), np.bool_)
    for totals in np.ndindex(goal, goal):
        planned = np.frombuffer(plan(totals)[: highest_score + 1], np.bool_)
        holds[totals][: len(planned)] = planned
    return holds
