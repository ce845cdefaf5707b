"""The exact result of a two-player match-up: how often each turn is played, on average.

That number is called the turn's flow. The first turn has a flow of 1, and each turn passes its flow
on to those that it leads to. Holding raises the sum of the totals and a bust keeps it, so one sweep
from the lowest sum to the highest is enough.

A wipeout leads back down, but only to turns where one total is 0. There are few of those, so a
small linear system gives their flows first.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.pig import PigState
from rollwise.lab.bots import UserBot, bot_name
from rollwise.lab.games.adapter import Endings
from rollwise.match.log import MOST_EVENTS
from rollwise.solvers import Progress
from rollwise.solvers.pig.model import TurnModel
from rollwise.solvers.pig.turns import TurnAt, TurnEndings
from rollwise.text.messages import listed

#: The start of a turn: the mover's total, the other's total and the mover's seat.
Start = tuple[int, int, int]
#: How often something happens on average: a number, or an array of them for several sources.
Flow = Any

_OPENING: Start = (0, 0, 0)
#: Rounding would swallow a way out of the linear system that is narrower than this.
_NO_CHANCE = 1e-13


def endings(
    model: TurnModel,
    bots: Sequence[str | UserBot[PigState]],
    by_seat: Sequence[TurnAt],
    progress: Progress,
) -> Endings[PigState]:
    """Raises UnreadableError if the game might never end."""

    def turn_at(start: Start) -> TurnEndings:
        return by_seat[start[2]](*start)

    names = listed(map(bot_name, bots))
    sweep = _Sweep(model, cache(turn_at) if model.wipeouts else turn_at, names)
    entering = sweep.restarts() if model.wipeouts else {_OPENING: 1.0}
    turns = 0.0
    last_turns: defaultdict[Start, float] = defaultdict(float)
    for (mine, theirs, seat), turn, times in sweep.turns(entering):
        if (turns := turns + abs(times)) > MOST_EVENTS:
            raise UnreadableError(
                f"A game between {names} would as good as never end: it averages over "
                f"{MOST_EVENTS:,} turns.\nMake one of them hold sooner."
            )
        if isinstance(bot := bots[seat], UserBot):
            bot.count(times * turn.decisions, times * turn.loss)
        for score, chance in turn.banks:
            if mine + score < model.goal:
                continue
            if model.equal_turns and not seat:
                last_turns[theirs, mine + score, 1] += times * chance
            else:
                totals = (theirs, mine + score) if seat else (mine + score, theirs)
                yield PigState(totals, 0, None), times * chance
        if mine == theirs:
            # The share of all pairs of totals whose sum is below this one.
            half = mine / model.goal
            progress(2 * half**2 if half < 0.5 else 1 - 2 * (1 - half) ** 2)
    # Under equal turns, the second seat replies once the first has banked the goal.
    for (mine, theirs, seat), times in last_turns.items():
        turn = by_seat[seat](mine, theirs, seat)
        if isinstance(bot := bots[seat], UserBot):
            bot.count(times * turn.decisions, times * turn.loss)
        for total, chance in turn.totals(model, mine):
            yield PigState((theirs, total), 0, None), times * chance


class _Sweep:
    def __init__(
        self, model: TurnModel, turn_at: Callable[[Start], TurnEndings], names: str
    ) -> None:
        self._model, self._turn_at, self._names = model, turn_at, names
        self._wiped = model.wipeout_share

    def turns(self, entering: dict[Start, Flow]) -> Iterator[tuple[Start, TurnEndings, Flow]]:
        """Each turn that can be reached and how often it is played, up to the next wipeout."""
        goal = self._model.goal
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

    def _take(self, layer: dict[Start, Flow]) -> list[tuple[Start, TurnEndings, Flow]]:
        """Take one pair of totals out of a layer, with both players' turns at those totals.

        The die goes to and fro between the two until somebody holds, so each is played more than
        once.
        """
        start, flow = layer.popitem()
        turn = self._turn_at(start)
        if self._wiped == 1:
            return [(start, turn, flow)]
        other = start[1], start[0], 1 - start[2]
        reply, other_flow = self._turn_at(other), layer.pop(other, 0.0)
        # The chance that each turn changes the totals, by a hold or a wipeout.
        mine, theirs = (each.holds + (1 - each.holds) * self._wiped for each in (turn, reply))
        if not (leaves := mine + theirs - mine * theirs):
            raise self._endless(start)
        times = (flow + other_flow * (1 - theirs)) / leaves
        return [(start, turn, times), (other, reply, other_flow + times * (1 - mine))]

    def restarts(self) -> dict[Start, float]:
        """How often each turn is played that opens the game or follows a wipeout."""
        import numpy as np

        goal = self._model.goal
        starts = [(total, 0, seat) for total in self._model.totals for seat in (0, 1)]
        places = {start: place for place, start in enumerate(starts)}
        # From each of those, the chance of each as the next, and of the game ending first.
        ones = np.eye(len(starts))
        onward, ends = np.zeros_like(ones), np.zeros(len(starts))
        sources = {start: ones[place].copy() for start, place in places.items()}
        for (mine, theirs, seat), turn, times in self.turns(sources):
            onward[:, places[theirs, 0, 1 - seat]] += times * (1 - turn.holds) * self._wiped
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
            f"{start[1]}, neither ever banks {self._model.goal}.\nMake one of them hold to win."
        )
