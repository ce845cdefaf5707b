"""A two-player match-up with no sampling: chance flows from the start to every ending.

Holding raises the sum of the totals and a bust keeps it, so one sweep up that sum is enough.
Wipeout also sends chance back down, but only to positions where one total is 0. There are few of
those, so a small linear system says how often each is played.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.pig import Pig, PigState
from rollwise.lab.games.adapter import Endings
from rollwise.lab.games.pig.turns import Player, Turn
from rollwise.match.log import MOST_EVENTS
from rollwise.solvers import Progress

#: The start of a turn: the mover's total, the other's total and the mover's seat.
Start = tuple[int, int, int]
#: How often something happens on average: a number, or an array of them for several sources.
Flow = Any

_OPENING: Start = (0, 0, 0)
#: Rounding would swallow a way out of the linear system that is narrower than this.
_NO_CHANCE = 1e-13


def endings(game: Pig, players: Sequence[Player], progress: Progress) -> Endings[PigState]:
    """Raises UnreadableError if the game might never end."""

    def turn_at(start: Start) -> Turn:
        return players[start[2]].turn(*start)

    names = " and ".join(player.name for player in players)
    sweep = _Sweep(game, cache(turn_at) if game.wipeout else turn_at, names)
    entering = sweep.restarts() if game.wipeout else {_OPENING: 1.0}
    turns = 0.0
    for (mine, theirs, seat), turn, times in sweep.turns(entering):
        if (turns := turns + abs(times)) > MOST_EVENTS:
            raise UnreadableError(
                f"A game between {names} would as good as never end: it averages over "
                f"{MOST_EVENTS:,} turns.\nMake one of them hold sooner."
            )
        if own := players[seat].own:
            own.count(times * turn.decisions, times * turn.loss)
        for score, chance in turn.banks:
            if mine + score >= game.goal:
                totals = (theirs, mine + score) if seat else (mine + score, theirs)
                yield PigState(totals, 0, None), times * chance
        if mine == theirs:
            half = mine / game.goal
            progress(2 * half**2 if half < 0.5 else 1 - 2 * (1 - half) ** 2)


class _Sweep:
    def __init__(self, game: Pig, turn_at: Callable[[Start], Turn], names: str) -> None:
        self._game, self._turn_at, self._names = game, turn_at, names

    def turns(self, entering: dict[Start, Flow]) -> Iterator[tuple[Start, Turn, Flow]]:
        """Each turn that can be reached and how often it is played, up to the next wipeout."""
        goal = self._game.goal
        layers: list[defaultdict[Start, Flow]] = [defaultdict(float) for _ in range(2 * goal)]
        for start, flow in entering.items():
            layers[start[0] + start[1]][start] = flow
        for layer in layers:
            while layer:
                for start, turn, times in self._take(layer):
                    yield start, turn, times
                    mine, theirs, seat = start
                    for score, chance in turn.banks:
                        if (total := mine + score) < goal:
                            layers[total + theirs][theirs, total, 1 - seat] += times * chance

    def _take(self, layer: dict[Start, Flow]) -> list[tuple[Start, Turn, Flow]]:
        """Take out one pair of totals, at which the die goes to and fro until somebody holds."""
        start, flow = layer.popitem()
        turn = self._turn_at(start)
        if self._game.wipeout:
            return [(start, turn, flow)]
        other = start[1], start[0], 1 - start[2]
        reply, other_flow = self._turn_at(other), layer.pop(other, 0.0)
        leaves = turn.holds + reply.holds - turn.holds * reply.holds
        if not leaves:
            raise self._endless(start)
        times = (flow + other_flow * (1 - reply.holds)) / leaves
        return [(start, turn, times), (other, reply, other_flow + times * (1 - turn.holds))]

    def restarts(self) -> dict[Start, float]:
        """How often each turn is played that opens the game or follows a wipeout."""
        import numpy as np

        goal = self._game.goal
        starts = [(total, 0, seat) for total in range(goal) for seat in (0, 1) if total != 1]
        places = {start: place for place, start in enumerate(starts)}
        # From each of those, the chance of each as the next, and of the game ending first.
        ones = np.eye(len(starts))
        onward, ends = np.zeros_like(ones), np.zeros(len(starts))
        sources = {start: ones[place].copy() for start, place in places.items()}
        for (mine, theirs, seat), turn, times in self.turns(sources):
            onward[:, places[theirs, 0, 1 - seat]] += times * (1 - turn.holds)
            ends += times * sum(chance for score, chance in turn.banks if mine + score >= goal)

        leads_to = np.sign(ones + onward)
        for _ in range(len(starts).bit_length()):
            leads_to = np.sign(leads_to @ leads_to)
        reached = np.flatnonzero(leads_to[places[_OPENING]])
        for place in reached:
            if leads_to[place] @ ends < _NO_CHANCE:
                raise self._endless(starts[place])
        within = np.ix_(reached, reached)
        times = np.linalg.solve((ones - onward)[within].T, ones[places[_OPENING], reached])
        return {starts[place]: float(each) for place, each in zip(reached, times, strict=True)}

    def _endless(self, start: Start) -> UnreadableError:
        return UnreadableError(
            f"A game between {self._names} could never end: from totals of {start[0]} and "
            f"{start[1]}, neither ever banks {self._game.goal}.\nMake one of them hold to win."
        )
