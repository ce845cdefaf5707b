"""The turns of a two-player game from some pair of cards onwards, and the solve of each."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from operator import call
from types import ModuleType
from typing import NamedTuple

import numpy as np

from rollwise.solvers import Job, Progress, jit
from rollwise.solvers.arrays import Floats
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht.duel.layers import (
    MARGIN,
    WIN,
    Chances16,
    Layer,
    cards_from,
    decode,
    merged,
)
from rollwise.solvers.yacht.turn.in_numpy import SECONDS_A_POSITION
from rollwise.solvers.yacht.turn.outcomes import Outcomes

#: Jobs are short, because in the app a move waits for the one that is under way.
_VALUES_A_JOB = 10_000


class PairIndex(NamedTuple):
    """Where a pair of cards is: its turn, and each card's index in that turn's layer."""

    turn: int
    mover: int
    waiter: int


def backend_for(positions: float) -> ModuleType:
    """The module that would solve so many two-player positions sooner."""
    return jit.backend(__name__, positions * SECONDS_A_POSITION, "solve_rows")


def open_boxes_by_turn(mine: int, theirs: int) -> Iterator[tuple[int, int]]:
    """How many boxes the mover and the waiter have open at each turn, and at the end."""
    while mine or theirs:
        yield mine, theirs
        mine, theirs = theirs, max(mine - 1, 0)
    yield 0, 0


@lru_cache(maxsize=64)  # Every endgame that is kept is asked about the same two codes.
def _merged(outcomes: Outcomes, code: int) -> int:
    return int(merged(outcomes, code))


class RestOfGame:
    """The layers from one pair of cards to the end of the game. It keeps no win chances itself."""

    def __init__(self, outcomes: Outcomes, mine: int, theirs: int) -> None:
        self.outcomes = outcomes
        sides = [
            cards_from(outcomes, np.array([_merged(outcomes, code)]))[::-1]
            for code in (mine, theirs)
        ]
        counts = list(open_boxes_by_turn(len(sides[0]) - 1, len(sides[1]) - 1))
        self._turn_of = {count: turn for turn, count in enumerate(counts)}
        self.layers = [
            Layer(sides[turn % 2][movers], sides[1 - turn % 2][waiters])
            for turn, (movers, waiters) in enumerate(counts)
        ]
        self.size = sum(layer.size for layer in self.layers)

    def find(self, mine: int, theirs: int) -> PairIndex | None:
        """Where the mover's and the waiter's codes are, if the game can come to them."""
        turn = self._turn_of.get((self._open_boxes(mine), self._open_boxes(theirs)))
        if turn is None:
            return None
        movers, waiters = self.layers[turn].indexes
        mine, theirs = _merged(self.outcomes, mine), _merged(self.outcomes, theirs)
        if mine not in movers or theirs not in waiters:
            return None
        return PairIndex(turn, movers[mine], waiters[theirs])

    def _open_boxes(self, code: int) -> int:
        return (decode(self.outcomes, code)[0] & self.outcomes.all_open).bit_count()

    def worth(self, pair: PairIndex, lead: int, rows: Chances16) -> Floats:
        """The mover's win chance after each outcome, from the waiter's `rows` of the next layer."""
        movers, later = self.layers[pair.turn].movers, self.layers[pair.turn + 1]
        moves = slice(movers.starts[pair.mover], movers.starts[pair.mover + 1])
        # In the next layer the two players have changed places.
        found = later.locate(pair.waiter, movers.leads_to[moves], lead + movers.gain[moves])
        worth = np.full(len(self.outcomes.place), -np.inf)
        worth[movers.outcome[moves]] = rows[found] / WIN
        return worth

    def final(self) -> Chances16:
        """The win chances of the last layer, where both cards are full."""
        return np.tile(np.array([0, WIN // 2, WIN], np.uint16), self.layers[-1].size // MARGIN)

    def solve(
        self, turn: int, after: Chances16, backend: ModuleType, progress: Progress | None = None
    ) -> Chances16:
        """The win chances of one layer, from those of the layer after it."""
        chances, jobs = self.jobs(turn, after, backend)
        on_every_core(call, jobs, (lambda done: progress(done / len(jobs))) if progress else None)
        return chances

    def jobs(self, turn: int, after: Chances16, backend: ModuleType) -> tuple[Chances16, list[Job]]:
        """An array for one layer's win chances, and the jobs that fill it, in any order."""
        layer, later = self.layers[turn : turn + 2]
        chances = np.empty(layer.size, np.uint16)

        def work(movers: range) -> None:
            rows = chances[layer.starts[movers.start] : layer.starts[movers.stop]]
            backend.fill_rows(rows, movers, layer, later, after, self.outcomes)

        cuts = np.searchsorted(layer.starts, [*range(0, layer.size, _VALUES_A_JOB), layer.size])
        ends = pairwise(sorted(set(cuts.tolist())))
        return chances, [partial(work, range(first, stop)) for first, stop in ends]
