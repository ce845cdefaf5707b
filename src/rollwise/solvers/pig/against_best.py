"""The exact share of games that a bot wins against perfect play, for two without equal turns.

The lab's exact match-ups give the same figure for any two bots and any rules. This is kept apart
because a player's statistics wait for it, and its dense arrays are 4 to 11 times as fast.
"""

from collections.abc import Callable

import numpy as np

from rollwise.solvers.arrays import Flags, Floats
from rollwise.solvers.pig.model import TurnModel

#: Whether to hold, indexed by the total that it would bank, the mover's total and the other's.
Holds = Flags

_SETTLED = 1e-6


def share_against_best(
    model: TurnModel, wins: Floats, plan: Callable[[tuple[int, ...]], bytes]
) -> float:
    """The bot's share of wins if it goes first half the time.

    `plan` says, for both totals, at which turn scores the bot holds. `wins` is the mover's chance
    at each pair of totals, with perfect play.
    """
    goal = model.goal
    holds = np.ones((goal, goal, goal), bool)
    for me, them in np.ndindex(goal, goal):
        planned = np.frombuffer(plan((me, them)), bool)[: goal - me]
        holds[me : me + len(planned), me, them] = planned
    endings = [_endings(model, each) for each in (holds, _best_holds(model, wins[:goal, :goal]))]
    chances, change = [np.full((goal, goal), 0.5)] * 2, 1.0
    while change > _SETTLED:
        before = chances[0]
        for mover, ends in enumerate(endings):
            chances[mover] = 1 - np.einsum("ijk,jk->ij", ends, chances[1 - mover])
        change = np.abs(chances[0] - before).max()
    return float(chances[0][0, 0] + 1 - chances[1][0, 0]) / 2


def _best_holds(model: TurnModel, wins: Floats) -> Holds:
    goal, held = model.goal, 1 - wins
    losing = model.busts * held.T + model.wipeouts * held[:, 0]
    value = np.ones((goal + model.gains[0], goal, goal))
    holds = np.empty((goal, goal, goal), bool)
    for total in reversed(range(goal)):
        roll = sum((value[total + gain] for gain in model.gains), losing) / len(model.effects)
        holds[total] = held[:, total] > roll
        value[total] = np.maximum(held[:, total], roll)
    return holds


def _endings(model: TurnModel, holds: Holds) -> Floats:
    """By both totals: the chance that the mover's turn ends on each total short of the goal."""
    goal, each = model.goal, np.arange(model.goal)
    reach, ends = np.zeros((goal + model.gains[0], goal, goal)), np.zeros((goal, goal, goal))
    reach[each, each] = 1
    throws = np.zeros((goal, goal))
    for total in range(goal):
        ends[..., total] = reach[total] * (holds[total] & (each < total)[:, None])
        throw = (reach[total] - ends[..., total]) / len(model.effects)
        throws += throw
        for gain in model.gains:
            reach[total + gain] += throw
    ends[each, :, each] += throws * model.busts
    ends[..., 0] += throws * model.wipeouts
    return ends
