"""The 462 hands of up to five dice, and how one more die or one fewer leads between them.

A hand of five is a roll, and a smaller one is a keep.
"""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES
from rollwise.games.yacht.boxes import DICE

#: Largest first, and five alike before the other rolls.
HANDS = sorted(
    (hand for size in range(DICE + 1) for hand in combinations_with_replacement(FACES, size)),
    key=lambda hand: (-len(hand), len(set(hand))),
)
INDEX = {hand: index for index, hand in enumerate(HANDS)}
ALL_ROLLS = [hand for hand in HANDS if len(hand) == DICE]
KEEPS = HANDS[len(ALL_ROLLS) :]
THROWS = len(FACES) ** DICE

#: For each keep, the hands that one more die makes of it.
ONE_MORE = [[INDEX[tuple(sorted((*keep, face)))] for face in FACES] for keep in KEEPS]
#: For each hand, the keeps that are one die short of it.
ONE_FEWER = [
    sorted({INDEX[hand[:at] + hand[at + 1 :]] for at in range(len(hand))}) for hand in HANDS
]


def _ways() -> NDArray[np.float64]:
    ways: NDArray[np.float64] = np.eye(len(HANDS), len(ALL_ROLLS)) * THROWS
    for keep, larger in enumerate(ONE_MORE, start=len(ALL_ROLLS)):
        ways[keep] = ways[larger].sum(axis=0) / len(FACES)
    return ways[len(ALL_ROLLS) :]


#: In how many of THROWS equally likely throws each keep becomes each roll.
WAYS = _ways()
