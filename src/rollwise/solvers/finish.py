"""Who finishes first, when players take turns and never affect each other."""

import math
from collections.abc import Sequence

import numpy as np

from rollwise.solvers.arrays import Floats

#: A curve may end below this: two players must both outlast it for the rest to matter.
NEGLIGIBLE = 1e-7


def first_to_finish(curves: Sequence[Floats]) -> list[Floats]:
    """Each player's chance to finish first, in the order that they move.

    A curve is the chance of still going after 0, 1, 2... turns. One player may bring a stack of
    curves, and each chance then has an entry for each of them.
    """
    chances = []
    for place, own in enumerate(curves):
        factors = [
            *(curve[..., 1:] for curve in curves[:place]),
            own[..., :-1] - own[..., 1:],
            *(curve[..., :-1] for curve in curves[place + 1 :]),
        ]
        first, *others, stack = sorted(factors, key=np.ndim)
        chances.append(stack @ math.prod(others, start=first))
    return chances
