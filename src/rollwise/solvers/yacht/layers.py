"""The positions of a two-player game from some pair of cards onwards, and where each is stored.

A layer is one turn: every card that the mover may have by then, against every card of the waiter.
Each pair has a row of the waiter's win chances, one for each lead that the waiter may have, from
one that is surely lost to one that is surely won.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.yacht.rulesets import BONUS_AT, Card
from rollwise.solvers import Progress
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht.outcomes import UPPER_BOXES, UPPER_MOST, Ints, Outcomes
from rollwise.solvers.yacht.turn_values import Values

#: Win chances in fixed point. A sure win is even, so that a tie is exact.
Chances = NDArray[np.uint16]
WIN = 65534
#: A row is longer than the most that both cards can gain by a level score and both decided ends.
MARGIN = 3
#: A card's code is its shape times this, plus its subtotal while the bonus is undecided.
SUBTOTALS = BONUS_AT + 1
#: The code of a card with no open box.
FULL = BONUS_AT
_VALUES_A_JOB = 10_000


class Level(NamedTuple):
    """The cards that one player may have after some turns, and the turn that each plays next."""

    codes: Ints
    #: The most that each card can still gain.
    most: Ints
    #: A card's moves are starts[card] to starts[card + 1], sorted by the card they lead to.
    starts: Ints
    outcome: Ints
    leads_to: Ints
    gain: Ints


def code_of(outcomes: Outcomes, card: Card) -> int:
    return int(_codes(*outcomes.standing(card)))


def _codes(shape: int | Ints, upper: int | Ints) -> Ints:
    undecided = (upper < BONUS_AT) & (upper + UPPER_MOST[shape & UPPER_BOXES] >= BONUS_AT)
    return np.asarray(shape * SUBTOTALS + BONUS_AT + undecided * (upper - BONUS_AT))


def _levels(outcomes: Outcomes, codes: Ints) -> list[Level]:
    """These cards, which have equally many open boxes, and all that follow until they are full."""
    moves = outcomes.moves
    shapes, uppers = np.divmod(codes, SUBTOTALS)
    card, outcome = np.nonzero(outcomes.on_offer(shapes[:, None]))
    upper = uppers[card] + moves.upper[outcome]
    earns = (uppers[card] < BONUS_AT) & (upper >= BONUS_AT)
    gain = moves.gain[outcome] + earns * outcomes.ruleset.bonus
    after = _codes(shapes[card] + moves.step[outcome], upper)
    later_codes, leads_to = np.unique(after, return_inverse=True)
    later = _levels(outcomes, later_codes) if shapes[0] & outcomes.all_open else []
    starts = np.searchsorted(card, np.arange(len(codes) + 1))
    most = np.maximum.reduceat(gain + (later[0].most[leads_to] if later else 0), starts[:-1])
    order = np.argsort(card * len(later_codes) + leads_to, kind="stable")
    return [Level(codes, most, starts, outcome[order], leads_to[order], gain[order]), *later]


class Layer:
    def __init__(self, movers: Level, waiters: Level) -> None:
        self.movers, self.waiters = movers, waiters
        #: For each waiter, the sum of `most` over those before it.
        self.before: Ints = np.cumsum(waiters.most) - waiters.most
        sizes = (movers.most + MARGIN) * len(waiters.most) + waiters.most.sum()
        #: A mover's rows lie together, from starts[mover] to starts[mover + 1].
        self.starts: Ints = np.append(0, np.cumsum(sizes))
        self.size = int(self.starts[-1])

    def rows(self, mover: int) -> slice:
        return slice(self.starts[mover], self.starts[mover + 1])

    @cached_property
    def indexes(self) -> tuple[dict[int, int], ...]:
        """The index of each mover's code, and of each waiter's."""
        levels = self.movers, self.waiters
        return tuple({code: at for at, code in enumerate(each.codes.tolist())} for each in levels)


class Spot(NamedTuple):
    """Where a pair of cards is in a plan."""

    turn: int
    mover: int
    waiter: int


def turns(mine: int, theirs: int) -> Iterator[tuple[int, int]]:
    """How many boxes the mover and the waiter have open at each turn, and at the end."""
    while mine or theirs:
        yield mine, theirs
        mine, theirs = theirs, max(mine - 1, 0)
    yield 0, 0


class Plan:
    """The layers from one pair of cards to the end of the game."""

    def __init__(self, outcomes: Outcomes, mine: int, theirs: int) -> None:
        self.outcomes = outcomes
        sides = [_levels(outcomes, np.array([code]))[::-1] for code in (mine, theirs)]
        counts = list(turns(len(sides[0]) - 1, len(sides[1]) - 1))
        self._turn_of = {count: turn for turn, count in enumerate(counts)}
        self.layers = [
            Layer(sides[turn % 2][movers], sides[1 - turn % 2][waiters])
            for turn, (movers, waiters) in enumerate(counts)
        ]
        self.size = sum(layer.size for layer in self.layers)

    def find(self, mine: int, theirs: int) -> Spot | None:
        """Where the mover's and the waiter's codes are, if the game can come to them."""
        boxes = self.outcomes.all_open * SUBTOTALS
        turn = self._turn_of.get(((mine & boxes).bit_count(), (theirs & boxes).bit_count()))
        if turn is None:
            return None
        movers, waiters = self.layers[turn].indexes
        if mine not in movers or theirs not in waiters:
            return None
        return Spot(turn, movers[mine], waiters[theirs])

    def worth(self, spot: Spot, lead: int | Ints, rows: Chances) -> Values:
        """The mover's win chance after each outcome, from the waiter's `rows` of the next layer."""
        movers, after = self.layers[spot.turn].movers, self.layers[spot.turn + 1]
        moves = slice(movers.starts[spot.mover], movers.starts[spot.mover + 1])
        cards, reach = movers.leads_to[moves], after.movers.most[spot.waiter] + MARGIN
        most = after.waiters.most[cards]
        along = np.clip(lead + movers.gain[moves] + most + 1, 0, most + reach - 1)
        worth = np.full((*along.shape[:-1], len(self.outcomes.place)), -np.inf)
        worth[..., movers.outcome[moves]] = rows[cards * reach + after.before[cards] + along] / WIN
        return worth

    def final(self, tie: int = WIN // 2) -> Chances:
        """The last layer, where both cards are full."""
        return np.tile(np.array([0, tie, WIN], np.uint16), self.layers[-1].size // MARGIN)

    def solve(self, turn: int, after: Chances | None, progress: Progress | None = None) -> Chances:
        """One layer, from the one after it."""
        layer = self.layers[turn]
        if after is None:
            return self.final()
        from rollwise.solvers.yacht import kernels

        chances, later = np.empty(layer.size, np.uint16), self.layers[turn + 1]
        moves = self.outcomes.moves
        add, scale = np.zeros_like(moves.gain, np.float32), np.ones_like(moves.gain, np.float32)
        room = kernels.room_for_lines(layer.movers, layer.waiters)

        def work(movers: tuple[int, int]) -> None:
            kernels.solve_rows(
                chances[layer.starts[movers[0]] :],
                *movers,
                layer.movers,
                layer.waiters.most,
                after,
                later.starts,
                later.waiters.most,
                later.before,
                np.empty(room, np.float32),
                kernels.desk(moves),
                moves,
                add,
                scale,
            )

        cuts = np.searchsorted(layer.starts, [*range(0, layer.size, _VALUES_A_JOB), layer.size])
        jobs = list(pairwise(np.unique(cuts).tolist()))
        on_every_core(work, jobs, (lambda done: progress(done / len(jobs))) if progress else None)
        return chances
