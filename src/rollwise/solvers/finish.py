"""Who finishes first, when players take turns and never affect each other."""

import math
from collections.abc import Sequence

import numpy as np

from rollwise.solvers.arrays import Floats

#: A curve may be cut off below this chance. The error is its square, since the rest matters only if
#: two players both take that long.
NEGLIGIBLE = 1e-7


def first_to_finish(curves: Sequence[Floats]) -> list[Floats]:
    """Each player's chance to finish first, in the order that they move.

    A player's curve is their chance of not having finished after 0, 1, 2... turns. One of the
    players may have a row for each of several curves. Each result then has an entry for each row.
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
