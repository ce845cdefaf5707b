"""How much a choice must cost to earn each grade."""

from bisect import bisect_right
from typing import Literal, get_args

#: What a value measures: the chance of winning, points, or the chance of reaching a target.
Unit = Literal["win", "points", "chance"]
Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

GRADES: tuple[Grade, ...] = get_args(Grade)
#: The grades that mark a move as an error, to be explained and tried again.
ERRORS = GRADES[2:]

#: The cost at which each grade after "best" begins. A cost below the first is rounding error.
THRESHOLDS: dict[Unit, tuple[float, ...]] = {
    "win": (1e-9, 0.005, 0.015, 0.04),
    "chance": (1e-9, 0.005, 0.015, 0.04),
    "points": (5e-4, 0.5, 2, 5),
}


def grade(unit: Unit, cost: float) -> Grade:
    """The grade of a move that gives up this much.

    >>> grade("points", 0), grade("points", 1.847), grade("win", 0.05)
    ('best', 'inaccuracy', 'blunder')
    """
    return GRADES[severity(unit, cost)]


def severity(unit: Unit, cost: float) -> int:
    """The grade as a number, from 0 for the best."""
    return bisect_right(THRESHOLDS[unit], cost)
