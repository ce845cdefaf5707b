"""The last turns of a two-player game, solved when they are reached and remembered for a while."""

import sys
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import chain
from math import comb
from operator import call, or_
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from rollwise.solvers import Job, PutOff, jit, may_put_off
from rollwise.solvers.arrays import Floats
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht.duel.layers import Chances16, decode
from rollwise.solvers.yacht.duel.preload import add_demand
from rollwise.solvers.yacht.duel.rest_of_game import (
    PairIndex,
    RestOfGame,
    backend_for,
    open_boxes_by_turn,
)
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: An endgame is solved if it has at most this many pairs of cards. Six open boxes each make that
#: many when there is no bonus.
MOST_PAIRS = 1_716
#: Rules with a bonus are never solved whole, so their endgames start earlier: they are also solved
#: if they have at most about this many values.
MOST_VALUES = 1_500_000
#: The same two limits for a browser that cannot run the kernel: about four boxes each.
_WITHOUT_KERNEL = 126, 20_000
#: An endgame is always solved if neither card has more open boxes than this.
SURE_BOXES = 3
#: An endgame with no more values is never put off: nobody would notice the wait.
_VALUES_AT_ONCE = 30_000
#: The bytes counted for each endgame on top of its arrays. This limits how many small ones are
#: kept, which matters because `find` looks through them all.
_OVERHEAD = 2**18


class Endgame(NamedTuple):
    """A solved endgame, and the pair of cards in it that was asked about."""

    rest: RestOfGame
    layers: list[Chances16]
    pair: PairIndex

    def worth(self, lead: int) -> Floats:
        """The mover's win chance after each outcome."""
        turn = self.pair.turn + 1
        rows = self.layers[turn][self.rest.layers[turn].rows(self.pair.waiter)]
        return self.rest.worth(self.pair, lead, rows)

    def size(self) -> int:
        """About how many bytes it takes to keep."""
        moves = sum(array.nbytes for layer in self.rest.layers for array in layer.movers)
        return sum(layer.nbytes for layer in self.layers) + moves + _OVERHEAD


class Endgames:
    """The endgames solved most recently, up to so many bytes. Each covers all later positions."""

    def __init__(self, memory: int) -> None:
        self._solved: LRUCache[RestOfGame, Endgame] = LRUCache(
            memory, getsizeof=lambda endgame: min(endgame.size(), memory)
        )
        self._lock = Lock()

    def find(self, outcomes: Outcomes, mine: int, theirs: int) -> Endgame | None:
        """The endgame from two cards' codes, if one that is kept covers them."""
        with self._lock:
            for rest in reversed(list(self._solved)):
                if rest.outcomes is outcomes and (pair := rest.find(mine, theirs)):
                    return self._solved[rest]._replace(pair=pair)
        return None

    def solved(self, outcomes: Outcomes, mine: int, theirs: int) -> Endgame:
        """The endgame from two cards' codes, solved now if need be. It may raise PutOff."""
        if found := self.find(outcomes, mine, theirs):
            return found
        rest = RestOfGame(outcomes, mine, theirs)
        endgame = Endgame(rest, [rest.final()], PairIndex(0, 0, 0))
        if may_put_off.get() and rest.size > _VALUES_AT_ONCE:
            raise PutOff(chain.from_iterable(self._jobs_by_layer(endgame)))
        for jobs in self._jobs_by_layer(endgame):
            on_every_core(call, jobs)
        return endgame

    def _jobs_by_layer(self, endgame: Endgame) -> Iterator[list[Job]]:
        """The jobs that fill an endgame, from its last turn back. It is kept once all are done."""
        rest, layers, _ = endgame
        backend = backend_for(rest.size * rest.outcomes.effort)
        for turn in reversed(range(len(rest.layers) - 1)):
            chances, jobs = rest.jobs(turn, layers[0], backend)
            yield jobs
            layers.insert(0, chances)
        add_demand(rest.size)
        with self._lock:
            self._solved[rest] = endgame


def is_in_reach(outcomes: Outcomes, mine: int, theirs: int) -> bool:
    """Whether the endgame from two cards' codes is quick to solve.

    It ignores which endgames are in memory, so that a bot always makes the same move.
    """
    if outcomes.ruleset.saved_rolls:
        return False
    sides = _cards_ahead(outcomes, mine), _cards_ahead(outcomes, theirs)
    open_boxes = [len(side) - 1 for side in sides]
    pairs = sum(
        sides[turn % 2][movers] * sides[1 - turn % 2][waiters]
        for turn, (movers, waiters) in enumerate(open_boxes_by_turn(*open_boxes))
    )
    pairs = round(pairs * max(outcomes.effort, 1))
    is_slow = sys.platform == "emscripten" and not jit.prebuilt
    most_pairs, most_values = _WITHOUT_KERNEL if is_slow else (MOST_PAIRS, MOST_VALUES)
    if pairs <= most_pairs or max(open_boxes) <= SURE_BOXES:
        return True
    # Rows shorten as boxes are filled, to about half of the first one's length on average.
    first_row = _most_to_gain(outcomes, mine) + _most_to_gain(outcomes, theirs)
    return outcomes.bonus > 0 and pairs * first_row // 2 <= most_values


def _most_to_gain(outcomes: Outcomes, code: int) -> int:
    """An upper limit on the points that a card with this code can still gain."""
    open_set, upper = decode(outcomes, code)
    most = sum(best for place, best in enumerate(outcomes.best_gains) if open_set >> place & 1)
    return most + outcomes.bonus * (upper < outcomes.bonus_at)


@lru_cache(maxsize=1024)
def _cards_ahead(outcomes: Outcomes, code: int) -> list[int]:
    """How many different cards this one can become, by their number of open boxes.

    Counting is far quicker than listing them. The count may be too high, but never too low.
    """
    open_set, upper = decode(outcomes, code)
    by_upper = _upper_sections_ahead(outcomes, open_set & outcomes.upper_boxes, upper)
    lower = (open_set & outcomes.lower_boxes).bit_count()
    # Filling the five-alike box gives two different cards: extra five alike pay on one of them.
    splits = outcomes.extra_pays and open_set & outcomes.five_alike
    cards = [0] * (len(by_upper) + lower)
    for lower_open in range(lower + 1):
        ways = comb(lower, lower_open) + (comb(lower - 1, lower_open) if splits else 0)
        for upper_open, count in enumerate(by_upper):
            cards[upper_open + lower_open] += count * ways
    return cards


@lru_cache(maxsize=4096)
def _upper_sections_ahead(outcomes: Outcomes, open_now: int, upper: int) -> list[int]:
    """The same count for the upper boxes and their subtotal alone."""
    # For each set of upper boxes that may be left open: the possible subtotals, as the bits of a
    # number.
    subtotals, goal = {open_now: 1 << upper}, outcomes.bonus_at
    for place in range(outcomes.upper_boxes.bit_length()):
        gains = set(outcomes.arrays.upper[outcomes.place == place].tolist())
        for boxes, bits in list(subtotals.items()):
            if boxes >> place & 1:
                subtotals[boxes ^ 1 << place] = reduce(or_, [bits << gain for gain in gains])
    counts = [0] * (open_now.bit_count() + 1)
    for boxes, bits in subtotals.items():
        # Subtotals that have earned the bonus or cannot reach it all count as one card.
        lowest = max(goal - outcomes.upper_most.item(boxes), 0)
        undecided = bits & (1 << goal) - (1 << lowest)
        counts[boxes.bit_count()] += undecided.bit_count() + (undecided != bits)
    return counts
