"""Every multiset of up to five dice, and how one more die or one fewer leads between them.

A multiset of all the dice is a roll, and a smaller one is a keep.
"""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES
from rollwise.games.yacht.boxes import DICE

#: The largest come first, and within a size those with the fewest different faces.
MULTISETS = sorted(
    (dice for size in range(DICE + 1) for dice in combinations_with_replacement(FACES, size)),
    key=lambda dice: (-len(dice), len(set(dice))),
)
INDEX = {dice: index for index, dice in enumerate(MULTISETS)}
ALL_ROLLS = [dice for dice in MULTISETS if len(dice) == DICE]
ALL_KEEPS = MULTISETS[len(ALL_ROLLS) :]
THROWS = len(FACES) ** DICE

#: For each keep, the multisets that one more die makes of it.
ONE_MORE = [[INDEX[tuple(sorted((*keep, face)))] for face in FACES] for keep in ALL_KEEPS]
#: For each multiset, the keeps that are one die short of it.
ONE_FEWER = [
    sorted({INDEX[dice[:at] + dice[at + 1 :]] for at in range(len(dice))}) for dice in MULTISETS
]


def _ways() -> NDArray[np.float64]:
    ways: NDArray[np.float64] = np.eye(len(MULTISETS), len(ALL_ROLLS)) * THROWS
    for keep, larger in enumerate(ONE_MORE, start=len(ALL_ROLLS)):
        ways[keep] = ways[larger].sum(axis=0) / len(FACES)
    return ways[len(ALL_ROLLS) :]


#: In how many of THROWS equally likely throws each keep becomes each roll.
WAYS = _ways()
#: The chance of each multiset on a turn's first roll. It is 0 for a keep.
FIRST_ROLL = np.pad(WAYS[-1] / THROWS, (0, len(ALL_KEEPS))).astype(np.float32)
