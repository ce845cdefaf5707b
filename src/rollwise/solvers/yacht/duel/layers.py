"""Where each win chance of a two-player game is in its array.

The mover is the player whose turn it is, and the waiter is the other. A layer holds one turn of the
game: every card that the mover may have by then, against every card that the waiter may have. Each
pair of cards has a row with the waiter's win chance at each lead that the waiter may have, from a
lead that is surely lost to one that is surely won.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.yacht.rulesets import Card
from rollwise.solvers.arrays import Ints
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: Win chances as 16-bit whole numbers, out of WIN. WIN is even so that a tie is exactly half.
Chances16 = NDArray[np.uint16]
WIN = 65534
#: A row has a lead for each point that either card can still gain, and these three more: a level
#: score, a lead that is surely lost and one that is surely won.
MARGIN = 3


class CardList(NamedTuple):
    """The cards that one player may have after some turns, and the moves that end the next turn."""

    codes: Ints
    #: The most points that each card can still gain.
    most: Ints
    #: A card's moves are starts[card] to starts[card + 1], sorted by the card they lead to.
    starts: Ints
    #: For each move: its outcome, the index of the card after it, and its points with any bonus.
    outcome: Ints
    leads_to: Ints
    gain: Ints


class Layer:
    """Where each pair of cards has its row, among the win chances of one turn."""

    def __init__(self, movers: CardList, waiters: CardList) -> None:
        self.movers, self.waiters = movers, waiters
        #: For each waiter, the sum of `most` over those before it.
        self.before: Ints = np.cumsum(waiters.most) - waiters.most
        sizes = (movers.most + MARGIN) * len(waiters.most) + waiters.most.sum()
        #: A mover's rows lie together, from starts[mover] to starts[mover + 1].
        self.starts: Ints = np.append(0, np.cumsum(sizes))
        self.size = int(self.starts[-1])

    def rows(self, mover: int) -> slice:
        return slice(self.starts[mover], self.starts[mover + 1])

    def locate(self, mover: int, waiter: Ints, lead: Ints) -> Ints:
        """Where the waiter's chance at some lead is, counted from the first of the mover's rows."""
        movers_part, most = self.movers.most[mover] + MARGIN, self.waiters.most[waiter]
        level = waiter * movers_part + self.before[waiter] + most + 1
        found: Ints = level + np.minimum(np.maximum(lead, -most - 1), movers_part - 2)
        return found

    @cached_property
    def indexes(self) -> tuple[dict[int, int], ...]:
        """The index of each mover's code, and of each waiter's."""
        sides = self.movers, self.waiters
        return tuple({code: at for at, code in enumerate(side.codes.tolist())} for side in sides)


def code_of(outcomes: Outcomes, card: Card) -> int:
    """A card's code: a number that is the same for all cards with the same future."""
    return int(_encode(outcomes, *outcomes.read_card(card)))


def decode(outcomes: Outcomes, code: int) -> tuple[int, int]:
    """A code's open set and upper subtotal."""
    return divmod(code, outcomes.bonus_at + 1)


def _encode(outcomes: Outcomes, open_set: int | Ints, upper: int | Ints) -> Ints:
    """The codes of some cards. Once the bonus is won or lost, every subtotal gets the same."""
    goal = outcomes.bonus_at
    undecided = (upper < goal) & (
        upper + outcomes.upper_most[open_set & outcomes.upper_boxes] >= goal
    )
    return np.asarray(open_set * (goal + 1) + np.where(undecided, upper, goal))


def merged(outcomes: Outcomes, codes: int | Ints) -> Ints:
    """One code for all the cards whose subtotals differ in a way that cannot matter.

    For example, with only fives open, a card that lacks 6 for the bonus needs two fives, and so
    does one that lacks 10.
    """
    open_sets, uppers = divmod(codes, outcomes.bonus_at + 1)
    return np.asarray(
        codes - uppers + _merged_subtotals(outcomes)[open_sets & outcomes.upper_boxes, uppers]
    )


@lru_cache(maxsize=32)
def _merged_subtotals(outcomes: Outcomes) -> Ints:
    """By the open upper boxes and a subtotal: the highest subtotal that needs the same throws."""
    goal, sums = outcomes.bonus_at, [{0}]
    for place in range(outcomes.upper_boxes.bit_length()):
        gains = {0, *outcomes.arrays.upper[outcomes.place == place].tolist()}
        sums += [{so_far + gain for so_far in some for gain in gains} for some in sums]
    # With one more point, each of these subtotals would reach the bonus by a sum that now fails.
    highest = (sorted({goal, *(goal - 1 - each for each in some)}) for some in sums)
    return np.array([np.take(some, np.searchsorted(some, range(goal + 1))) for some in highest])


def cards_from(outcomes: Outcomes, codes: Ints) -> list[CardList]:
    """The cards with some codes and equally many open boxes, and then those of each later turn."""
    arrays = outcomes.arrays
    open_sets, uppers = np.divmod(codes, outcomes.bonus_at + 1)
    card, outcome = np.nonzero(outcomes.on_offer(open_sets[:, None]))
    upper = uppers[card] + arrays.upper[outcome]
    earns = (uppers[card] < outcomes.bonus_at) & (upper >= outcomes.bonus_at)
    gain = arrays.gain[outcome] + earns * outcomes.bonus
    after = _encode(outcomes, open_sets[card] + arrays.step[outcome], upper)
    later_codes, leads_to = np.unique(merged(outcomes, after), return_inverse=True)
    later = cards_from(outcomes, later_codes) if open_sets[0] & outcomes.all_open else []
    starts = np.searchsorted(card, np.arange(len(codes) + 1))
    most = np.maximum.reduceat(gain + (later[0].most[leads_to] if later else 0), starts[:-1])
    order = np.argsort(card * len(later_codes) + leads_to, kind="stable")
    return [CardList(codes, most, starts, outcome[order], leads_to[order], gain[order]), *later]
