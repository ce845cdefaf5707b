"""The hot loops: one turn for sixteen positions at once, and the solves that are made of it.

The sixteen differ only in the upper subtotal (solitaire) or in the lead (two players), so what
an outcome is worth to them lies side by side in the table. All the hands fit the first-level cache.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.reading import FACES
from rollwise.games.yacht.rulesets import BONUS_AT
from rollwise.solvers.jit import kernel
from rollwise.solvers.yacht.hands import HANDS, ONE_FEWER, ONE_MORE, ROLLS, THROWS, WAYS
from rollwise.solvers.yacht.lanes import LANES, every, larger, load, plus, store, times
from rollwise.solvers.yacht.outcomes import LOWER_OPEN, Ints, Moves

Floats = NDArray[np.float32]

_FACES, _ROLLS, _HANDS = len(FACES), len(ROLLS), len(HANDS)
_MORE = np.array(ONE_MORE, np.uint16) * LANES
_FEWER = np.array([keep for some in ONE_FEWER for keep in some], np.uint16) * LANES
_FEWER_STARTS = np.cumsum([0, *map(len, ONE_FEWER)], dtype=np.uint16)
_CHANCE = np.pad(WAYS[-1] / THROWS, (0, _HANDS - _ROLLS)).astype(np.float32)
_NEVER = -np.inf


class Desk(NamedTuple):
    """One thread's working space."""

    #: LANES values for each hand.
    hands: Floats
    #: The outcomes on offer, and where in the source the values after each begin.
    outcome: Ints
    source: Ints


def desk(moves: Moves) -> Desk:
    room = np.empty((_HANDS + 1) * LANES, np.float32)
    aligned = room[-room.ctypes.data // room.itemsize % LANES :]
    return Desk(aligned, np.empty_like(moves.gain), np.empty_like(moves.gain))


@kernel
def play_turn(
    desk: Desk, count: int, moves: Moves, add: Floats, scale: Floats, source: Floats, at: int
) -> None:
    """Leave in desk.hands[:LANES] the value before the roll, with the best play.

    Each of the first `count` outcomes on the desk is worth `add + scale * source[its source + at]`.
    """
    hands, starts, rolls = desk.hands, moves.starts, moves.rolls
    floor = every(_NEVER)
    for offer in range(count):
        outcome = desk.outcome[offer]
        if starts[outcome] == starts[outcome + 1]:
            after = times(every(scale[outcome]), load(source, desk.source[offer] + at))
            floor = larger(floor, plus(every(add[outcome]), after))
    for roll in range(_ROLLS):
        store(hands, roll * LANES, floor if roll >= _FACES else every(_NEVER))
    for offer in range(count):
        outcome = desk.outcome[offer]
        after = times(every(scale[outcome]), load(source, desk.source[offer] + at))
        worth = plus(every(add[outcome]), after)
        for fit in range(starts[outcome], starts[outcome + 1]):
            spot = rolls[fit] * LANES
            store(hands, spot, larger(worth, load(hands, spot)))

    for _ in range(2):
        # A keep is worth the mean over one more die.
        for keep in range(_HANDS - _ROLLS):
            total = load(hands, _MORE[keep, 0])
            for face in range(1, _FACES):
                total = plus(total, load(hands, _MORE[keep, face]))
            store(hands, (_ROLLS + keep) * LANES, times(total, every(1 / _FACES)))
        # A hand is worth the best of itself and of what can be kept from it.
        total = every(0)
        for hand in range(_HANDS - 1, -1, -1):
            best = load(hands, hand * LANES)
            for edge in range(_FEWER_STARTS[hand], _FEWER_STARTS[hand + 1]):
                best = larger(best, load(hands, _FEWER[edge]))
            store(hands, hand * LANES, best)
            total = plus(total, times(best, every(_CHANCE[hand])))
    store(hands, 0, total)


@kernel
def solve_shapes(
    table: Floats,
    width: int,
    shapes: Ints,
    lower_boxes: int,
    desk: Desk,
    moves: Moves,
    add: Floats,
    scale: Floats,
) -> None:
    """Fill the solitaire table's row for each (shape, first subtotal, last subtotal).

    At and below the first subtotal the bonus is out of reach. The last entry of `add` and
    `scale` is what the bonus does to a value.
    """
    for job in range(len(shapes)):
        shape, first, last = shapes[job, 0], shapes[job, 1], shapes[job, 2]
        situation = shape | LOWER_OPEN if shape & lower_boxes else shape
        count = 0
        for outcome in range(len(moves.asks)):
            if situation & moves.asks[outcome] == moves.needs[outcome]:
                desk.outcome[count] = outcome
                desk.source[count] = (shape + moves.step[outcome]) * width + moves.upper[outcome]
                count += 1
        row = shape * width
        for upper in range(first, last + 1, LANES):
            play_turn(desk, count, moves, add, scale, table, upper)
            store(table, row + upper, load(desk.hands, 0))
        hopeless = table[row + first]
        for upper in range(width):
            if upper >= BONUS_AT:
                table[row + upper] = add[-1] + scale[-1] * hopeless
            elif not first <= upper <= last:
                table[row + upper] = hopeless
