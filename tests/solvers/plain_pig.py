"""Pig by plain value iteration, for any number of seats: slow, and plainly right."""

import numpy as np


def start_chances(goal, seats, wipeout=False, sweeps=2000):
    """By totals in the order of play, mover first: each player's chance as the turn starts."""
    chances = np.full((goal,) * seats + (seats,), 1 / seats)
    won = np.zeros_like(chances[0])
    won[..., 0] = 1
    for _ in range(sweeps):
        before = chances.copy()
        passed = np.roll(np.moveaxis(before, seats - 1, 0), 1, axis=-1)
        for total in range(goal):
            at = dict.fromkeys(range(goal, goal + 7), won)
            for reached in reversed(range(total, goal)):
                bust = passed[0 if wipeout else total]
                roll = (bust + sum(at[reached + die] for die in range(2, 7))) / 6
                at[reached] = np.where(
                    roll[..., :1] > passed[reached][..., :1], roll, passed[reached]
                )
            chances[total] = roll
        if abs(chances - before).max() < 1e-13:
            break
    return chances
