"""Every multiset of up to so many dice, and how one more die or one fewer leads between them.

A multiset of all the dice is a roll, and a smaller one is a keep.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES


class Multisets:
    def __init__(self, dice: int) -> None:
        #: The largest come first, and within a size those with the fewest different faces.
        self.all = sorted(
            (
                some
                for size in range(dice + 1)
                for some in combinations_with_replacement(FACES, size)
            ),
            key=lambda some: (-len(some), len(set(some))),
        )
        self.index = index = {some: at for at, some in enumerate(self.all)}
        self.rolls = [some for some in self.all if len(some) == dice]
        self.keeps = self.all[len(self.rolls) :]
        self.throws: int = len(FACES) ** dice
        #: For each keep, the multisets that one more die makes of it.
        self.one_more = [
            [index[tuple(sorted((*keep, face)))] for face in FACES] for keep in self.keeps
        ]
        #: For each multiset, the keeps that are one die short of it.
        self.one_fewer = [
            sorted({index[some[:at] + some[at + 1 :]] for at in range(len(some))})
            for some in self.all
        ]
        #: In how many of the equally likely `throws` each keep becomes each roll.
        self.ways = self._ways()
        #: The chance of each multiset on a turn's first roll. It is 0 for a keep.
        self.first_roll = np.pad(self.ways[-1] / self.throws, (0, len(self.keeps))).astype(
            np.float32
        )

    def _ways(self) -> NDArray[np.float64]:
        ways: NDArray[np.float64] = np.eye(len(self.all), len(self.rolls)) * self.throws
        for keep, larger in enumerate(self.one_more, start=len(self.rolls)):
            ways[keep] = ways[larger].sum(axis=0) / len(FACES)
        return ways[len(self.rolls) :]


multisets_of = cache(Multisets)
