"""The hot loops: one turn for sixteen positions at once, and the solves that are made of it.

The sixteen differ only in the upper subtotal (solitaire) or in the lead (two players), so what
an outcome is worth to them lies side by side in the table. All the hands fit the first-level cache.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES
from rollwise.games.yacht.boxes import DICE
from rollwise.games.yacht.rulesets import BONUS_AT
from rollwise.solvers.jit import inner, kernel
from rollwise.solvers.yacht.lanes import LANES, every, larger, load, minus, plus, store, times
from rollwise.solvers.yacht.layers import MARGIN, WIN, Chances, Level
from rollwise.solvers.yacht.multisets import ALL_ROLLS, HANDS, ONE_FEWER, ONE_MORE, THROWS, WAYS
from rollwise.solvers.yacht.outcomes import LOWER_OPEN, Ints, Moves

Floats = NDArray[np.float32]

_FACES, _ROLLS, _HANDS = len(FACES), len(ALL_ROLLS), len(HANDS)
_MORE = np.array(ONE_MORE, np.uint16) * LANES
#: Repeated up to one length: a loop of varying length costs more than the extra loads.
_FEWER = np.array([(some * DICE)[:DICE] for some in ONE_FEWER[:-1]], np.uint16) * LANES
_CHANCE = np.pad(WAYS[-1] / THROWS, (0, _HANDS - _ROLLS)).astype(np.float32)
_NEVER = -np.inf


class Desk(NamedTuple):
    """One thread's working space."""

    #: LANES values for each hand.
    hands: Floats
    #: The outcomes on offer, and where in the source the values after each begin.
    outcome: NDArray[np.uint16]
    source: Ints


def desk(moves: Moves) -> Desk:
    room = np.empty((_HANDS + 1) * LANES, np.float32)
    aligned = room[-room.ctypes.data // room.itemsize % LANES :]
    return Desk(aligned, np.empty_like(moves.gain, np.uint16), np.empty_like(moves.gain))


@inner
def play_turn(
    desk: Desk, count: np.int64, moves: Moves, add: Floats, scale: Floats, source: Floats, at: int
) -> None:
    """Leave in desk.hands[:LANES] the value before the roll, with the best play.

    Each of the first `count` outcomes on the desk is worth `add + scale * source[its source + at]`.
    """
    hands, starts, rolls = desk.hands, moves.starts, moves.rolls
    # Sums are taken of differences from one outcome, which float32 holds more finely.
    base = load(source, desk.source[0] + at)
    floor = every(_NEVER)
    for offer in range(count):
        outcome = desk.outcome[offer]
        if starts[outcome] == starts[outcome + 1]:
            after = times(every(scale[outcome]), load(source, desk.source[offer] + at))
            floor = larger(floor, plus(every(add[outcome]), minus(after, base)))
    for roll in range(_ROLLS):
        store(hands, roll * LANES, floor if roll >= _FACES else every(_NEVER))
    for offer in range(count):
        outcome = desk.outcome[offer]
        after = times(every(scale[outcome]), load(source, desk.source[offer] + at))
        worth = plus(every(add[outcome]), minus(after, base))
        for fit in range(starts[outcome], starts[outcome + 1]):
            spot = rolls[fit] * LANES
            store(hands, spot, larger(worth, load(hands, spot)))

    mean = every(0)
    for _ in range(2):
        # A keep is worth the mean over one more die.
        for keep in range(_HANDS - _ROLLS):
            total = load(hands, _MORE[keep, 0])
            for face in range(1, _FACES):
                total = plus(total, load(hands, _MORE[keep, face]))
            store(hands, (_ROLLS + keep) * LANES, times(total, every(1 / _FACES)))
        # A hand is worth the best of itself and of what can be kept from it.
        gain = every(0)
        for hand in range(_HANDS - 2, -1, -1):
            best = larger(load(hands, hand * LANES), load(hands, _FEWER[hand, 0]))
            best = larger(best, larger(load(hands, _FEWER[hand, 1]), load(hands, _FEWER[hand, 2])))
            if _FEWER[hand, 3] > _FEWER[hand, 2] > _FEWER[hand, 1]:
                best = larger(best, load(hands, _FEWER[hand, 3]))
                best = larger(best, load(hands, _FEWER[hand, 4]))
            store(hands, hand * LANES, best)
            gain = plus(gain, times(minus(best, mean), every(_CHANCE[hand])))
        mean = plus(mean, gain)
    store(hands, 0, plus(mean, base))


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
        count = np.int64(0)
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


def room_for_lines(movers: Level, waiters: Level) -> int:
    """How long `solve_rows` needs its `lines` to be."""
    line = 2 * movers.most.max() + waiters.most.max() + MARGIN + 2 * LANES
    return int(line * np.diff(movers.starts).max())


@kernel
def solve_rows(
    rows: Chances,
    first_mover: int,
    stop_mover: int,
    movers: Level,
    waiters_most: Ints,
    after: Chances,
    after_starts: Ints,
    later_most: Ints,
    later_before: Ints,
    lines: Floats,
    desk: Desk,
    moves: Moves,
    add: Floats,
    scale: Floats,
) -> None:
    """Fill some movers' rows of a two-player layer, from the layer `after` it.

    The `later` cards are those that the movers' turns lead to. `lines` is working space.
    """
    end, waiters = 0, len(waiters_most)
    for pair in range(first_mover * waiters, stop_mover * waiters):
        mover, waiter = pair // waiters, pair % waiters
        first, stop, most = movers.starts[mover], movers.starts[mover + 1], movers.most[mover]
        reach = waiters_most[waiter] + MARGIN
        length = most + reach
        # Copy the row of each card that the turn may lead to, as floats and with the leads that
        # are already decided written out at both ends.
        line = line_end = 0
        for move in range(first, stop):
            card = movers.leads_to[move]
            if move == first or card != movers.leads_to[move - 1]:
                row = after_starts[waiter] + card * reach + later_before[card]
                lost = most - later_most[card]
                line, line_end = line_end, line_end + lost + length + LANES
                for at in range(line, line + lost, LANES):
                    store(lines, at, every(0))
                for at in range(length - lost):
                    lines[np.uint64(line + lost + at)] = after[np.uint64(row + at)]
                for at in range(line + length, line_end, LANES):
                    store(lines, at, every(WIN))
            desk.outcome[move - first] = movers.outcome[move]
            desk.source[move - first] = line + movers.gain[move]
        # The mover's win is the waiter's loss, and the mover's lead the waiter's deficit.
        end += length
        won = np.int64(0)
        for lead in range(length):
            if lead % LANES == 0 and most:
                play_turn(desk, stop - first, moves, add, scale, lines, lead)
            elif lead % LANES == 0:
                # With nothing left to gain, the turn changes nothing.
                store(desk.hands, 0, load(lines, lead))
            # Rounding must not let a longer lead be worth less.
            rounded = np.int64(desk.hands[lead % LANES] + 0.5)
            won = rounded if rounded > won else won
            rows[np.uint64(end - 1 - lead)] = WIN - won
