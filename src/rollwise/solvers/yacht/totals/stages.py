"""Every card that can follow from one, grouped into a stage for each number of open boxes.

A card here is an open set and an upper subtotal, and is known by its index in its stage.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.yacht.rulesets import Card
from rollwise.solvers.arrays import Flags, Ints
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn.outcomes import Outcomes


class Moves(NamedTuple):
    """The ways that some cards' turns can end."""

    #: The outcomes that any of the cards allows. The other fields are by those, and then by card.
    used: Ints
    offered: Flags
    #: The card of the next stage, and the points gained with any bonus.
    leads_to: NDArray[np.int32]
    gain: NDArray[np.int32]


class Stage:
    """The cards with so many open boxes.

    Each open set has one card for all the subtotals where the bonus is already won or lost, and
    then one for each subtotal where it is still undecided.
    """

    def __init__(self, layout: Layout, open_boxes: int, root: tuple[int, int]) -> None:
        self.layout, self.open_boxes = layout, open_boxes
        outcomes, goal = layout.outcomes, layout.outcomes.bonus_at
        root_open_set, root_upper = root
        rows = np.diff(layout.starts)
        self.numbers: Ints = np.flatnonzero((layout.open_boxes == open_boxes) & (rows > 0))
        #: How many counts of saved rolls each card has.
        self.depth = int(rows[self.numbers[0]])
        open_sets, most = layout.open_sets[self.numbers], outcomes.upper_most
        self._low = np.maximum(goal - most[open_sets & outcomes.upper_boxes], root_upper)
        self._high = np.minimum(
            root_upper + most[root_open_set & ~open_sets & outcomes.upper_boxes], goal - 1
        )
        #: An open set's cards are starts[its place in `numbers`] up to the next.
        self.starts: Ints = np.append(0, np.cumsum(np.maximum(self._high - self._low + 1, 0) + 1))
        self.size = int(self.starts[-1])

    def find(self, numbers: Ints, uppers: Ints) -> Ints:
        """The indexes of some cards of this stage, from their open sets' numbers and subtotals."""
        at = self.numbers.searchsorted(numbers).clip(max=len(self.numbers) - 1)
        undecided = (self._low[at] <= uppers) & (uppers <= self._high[at])
        cards: Ints = self.starts[at] + undecided * (uppers - self._low[at] + 1)
        return cards

    def card_of(self, card: Card) -> Ints:
        open_set, upper = self.layout.outcomes.read_card(card)
        return self.find(np.array([self.layout.number(open_set)]), np.array([upper]))

    def moves(self, cards: Ints, later: "Stage") -> Moves:
        """The moves of the cards with some indexes, which must be ascending."""
        layout, outcomes = self.layout, self.layout.outcomes
        arrays, goal = outcomes.arrays, outcomes.bonus_at
        at = self.starts.searchsorted(cards, "right") - 1
        nth = cards - self.starts[at]
        upper = np.where(nth > 0, self._low[at] + nth - 1, goal)
        # What depends on the open set alone is worked out once for each.
        numbers, counts = self.numbers[at[0] : at[-1] + 1], np.bincount(at - at[0])
        offered = outcomes.on_offer(layout.open_sets[numbers, None]).T
        used = np.flatnonzero(offered.any(axis=1))
        after = later.numbers.searchsorted(numbers + layout.steps[used, None])
        low, first = (
            each.take(after, mode="clip").astype(np.int32).repeat(counts, axis=1)
            for each in (later._low, later.starts)
        )
        offered = offered[used].repeat(counts, axis=1)
        uppers = np.add(upper, arrays.upper[used, None], dtype=np.int32)
        earns = uppers >= goal
        first += (uppers - low + 1) * ((low <= uppers) & ~earns & offered)
        gain = (earns & (upper < goal)) * np.int32(outcomes.bonus)
        gain += arrays.gain[used, None].astype(np.int32)
        return Moves(used, offered, first.clip(max=later.size - 1), gain)


def stages_from(outcomes: Outcomes, card: Card, saved: int = 0, most_open: int = 0) -> list[Stage]:
    """By the number of open boxes, from the full card up to this one with so many saved rolls.

    With `most_open`, they stop at that many open boxes.
    """
    root = outcomes.read_card(card)
    layout = Layout(outcomes, root[0], saved)
    return [
        Stage(layout, count, root) for count in range((most_open or card.boxes.count(None)) + 1)
    ]
