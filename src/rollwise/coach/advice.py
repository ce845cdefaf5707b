"""What a coach answers: ranked moves, win chances and a solved game, each ready to show."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rollwise.coach.grades import Unit as Unit
from rollwise.coach.grades import grade, severity
from rollwise.games.game import Json, Move
from rollwise.text.messages import figure, joined, msg

_TINY = joined(["<", figure(0.01, ".2f")], "")
#: A chance this close to 0 or to 1 leaves little but points to play for.
ALL_BUT_DECIDED = 0.01


def percent(chance: float, decimals: int = 1) -> str:
    """A chance that rounds to certain or to impossible only if it is.

    >>> percent(0.6023), percent(0.99999), percent(0.001, decimals=0), percent(1)
    ('60.2%', '>99.9%', '<1%', '100%')
    """
    step = 10**-decimals
    if min(chance, 1 - chance) < 1e-12:
        return figure(abs(chance), ".0%")
    if 100 * min(chance, 1 - chance) < step:
        sign, bound = ("<", step / 100) if chance < 0.5 else (">", 1 - step / 100)
        return joined([sign, figure(bound, f".{decimals}%")], "")
    return figure(chance, f".{decimals}%")


def stated(chance: float, exact: bool, decimals: int = 1) -> str:
    """A chance as a sentence gives it, with a word of doubt if it is an estimate.

    >>> stated(0.6023, exact=False), stated(0.0001, exact=False), stated(0.0001, exact=True)
    ('about 60.2%', 'probably under 0.1%', '<0.1%')
    """
    step, form = 10 ** -(decimals + 2), f".{decimals}%"
    if exact:
        return percent(chance, decimals)
    if chance < step:
        return msg("probably under {chance}", chance=figure(step, form))
    if chance > 1 - step:
        return msg("probably over {chance}", chance=figure(1 - step, form))
    return msg("about {chance}", chance=figure(chance, form))


def tabled(chance: float, exact: bool, decimals: int = 0) -> str:
    """A chance whose estimates are marked elsewhere, by an "about" that "<" cannot follow.

    >>> tabled(0.001, exact=True), tabled(0.001, exact=False)
    ('<1%', '1%')
    """
    if exact or chance in (0, 1):
        return percent(chance, decimals)
    step = 10 ** -(decimals + 2)  # Rounding to 0% would say that there is no chance.
    return figure(min(max(chance, step), 1 - step), f".{decimals}%")


def shown(unit: Unit, value: float) -> str:
    """A value as a column of figures shows it.

    >>> shown("win", 0.6023), shown("points", 167.681)
    ('60.2%', '167.68')
    """
    return figure(value, ".2f") if unit == "points" else percent(value)


def shown_cost(unit: Unit, cost: float) -> str:
    """What a move gives up, which reads as 0 only for one that is as good as the best.

    >>> shown_cost("points", 1e-6), shown_cost("points", 0.002), shown_cost("points", 1.847)
    ('0.00', '<0.01', '1.85')
    """
    if grade(unit, cost) == "best":
        return shown(unit, 0)
    return _TINY if unit == "points" and cost < 0.005 else shown(unit, cost)


def amount(unit: Unit, value: float, exact: bool = True) -> str:
    """A gain or a cost as a sentence gives it.

    >>> amount("win", 0.023), amount("points", 1.847), amount("win", 0.023, exact=False)
    ('2.3% win chance', '1.85 points', 'about 2.3% win chance')
    >>> amount("points", 1.847, exact=False)
    'about 1.85 points'
    """
    # A figure like "<0.1%" is already approximate, so it needs no "about".
    tiny = 0 < value < (0.005 if unit == "points" else 0.001)
    if unit == "points" and (exact or tiny):
        return msg("{points} points", points=_TINY if tiny else shown(unit, value))
    if unit == "points":
        return msg("about {points} points", points=shown(unit, value))
    if unit == "chance":
        return msg("{chance} chance of the target", chance=stated(value, exact or tiny))
    return msg("{chance} win chance", chance=stated(value, exact or tiny))


def choice_loss(move_values: Mapping[Move, Sequence[float]], move: Move, seat: int) -> float:
    """What a seat gives up by a move, from `Coach.move_values`, whose first move is the best."""
    best = next(iter(move_values.values()))
    return max(best[seat] - move_values[move][seat], 0.0)


class Ranked(NamedTuple):
    """One legal move."""

    move: Move
    value: float
    #: What it gives up against the best move.
    loss: float
    #: Beside a win chance in a game of points: the points still to come.
    points: float | None = None


class Cost(NamedTuple):
    """What a move gives up against the hint, in the unit that it is graded in."""

    unit: Unit
    size: float
    exact: bool

    @property
    def words(self) -> str:
        return amount(*self)


class Advice(NamedTuple):
    """Every legal move in one position, best first."""

    unit: Unit
    exact: bool
    moves: tuple[Ranked, ...]
    #: What the values are, and whether they are estimates.
    note: str
    #: Once a target is reached or out of reach: a sentence that says so.
    settled: str = ""
    #: Whether the moves' `points` are exact.
    exact_points: bool = True

    @property
    def best(self) -> Move:
        return self.moves[0].move

    def of(self, move: str) -> Ranked:
        """The entry for a legal move."""
        return next(each for each in self.moves if each.move == move)

    def cost(self, move: str) -> Cost:
        """What a legal move is graded on.

        That is the points that it throws away if its chance ties with the hint's. In a game that is
        all but decided, it is the points or the chance, whichever earns the worse grade.
        """
        made, best = self.of(move), self.moves[0]
        if made.points is not None and best.points is not None:
            fewer = best.points - made.points
            points_count = not made.loss or min(best.value, 1 - best.value) < ALL_BUT_DECIDED
            if points_count and severity("points", fewer) > severity(self.unit, made.loss):
                return Cost("points", fewer, self.exact_points)
        return Cost(self.unit, made.loss, self.exact)

    @property
    def sentence(self) -> str:
        """The hint in one line."""
        move, (best, *others) = self.best.words, self.moves
        if self.settled:
            worth = _worth("points", best.points or 0.0, self.exact_points)
        else:
            worth = _worth(self.unit, best.value, self.exact)
        if others:
            said = msg("Best is {move}: {worth}.", move=move, worth=worth)
        else:
            said = msg("The only move is {move}: {worth}.", move=move, worth=worth)
        if self.settled:
            return joined([self.settled, said])
        if others and best.points is not None and not others[-1].loss:
            return joined([said, msg("Every move has that chance, so points decide.")])
        return said

    def _shown_loss(self, move: Move) -> str:
        cost = self.cost(move)
        return shown_cost(cost.unit, cost.size) if cost.unit == self.unit else cost.words

    def as_json(self) -> Json:
        moves = [
            {
                "move": str(move),
                "words": move.words,
                "value": value,
                "loss": loss,
                **({} if points is None else {"points": points}),
                "shown": shown(self.unit, value),
                "shown_loss": self._shown_loss(move),
            }
            for move, value, loss, points in self.moves
        ]
        words = {"note": self.note, "sentence": self.sentence}
        return {"unit": self.unit, "exact": self.exact, "moves": moves, **words}


def _worth(unit: Unit, value: float, exact: bool) -> str:
    if unit == "chance":
        return msg("{chance} to reach the target", chance=stated(value, exact))
    if unit == "win":
        return msg("{chance} to win", chance=stated(value, exact))
    if exact:
        return msg("{points} points to come, on average", points=shown(unit, value))
    return msg("an estimated {points} points to come", points=shown(unit, value))


def ranked(
    values: Mapping[Move, float], points: Mapping[Move, float] | None = None
) -> tuple[Ranked, ...]:
    """Moves that are already in order, each with what it gives up."""
    top = next(iter(values.values()))
    return tuple(
        Ranked(move, value, max(top - value, 0.0), points[move] if points else None)
        for move, value in values.items()
    )


class Chances(NamedTuple):
    """Each seat's chance of winning."""

    seats: tuple[float, ...]
    exact: bool
    #: Once a target is reached or out of reach: a sentence that says so.
    settled: str = ""

    def as_json(self) -> Json:
        settled = {"settled": self.settled} if self.settled else {}
        return {"seats": list(self.seats), "exact": self.exact, **settled}


class Distribution(NamedTuple):
    """The chance of each total under perfect play for the average, by total from 0."""

    chances: Sequence[float]
    exact: bool

    def percentile(self, total: int) -> float:
        """The share of perfect games that score less, from 0 to 100."""
        return min(100 * math.fsum(self.chances[:total]), 100.0)

    def sentence(self, total: int, name: str | None = None) -> str:
        """How good a total is. It is said to the player, unless they are named."""
        percentile = self.percentile(total)
        if percentile < 1 and name is None:
            return msg("Almost all perfect games score at least that.")
        if percentile < 1:
            return msg(
                "Almost all perfect games score at least {player}'s {total}.",
                player=name,
                total=total,
            )
        if percentile > 99 and name is None:
            return msg("That is better than almost all perfect games.")
        if percentile > 99:
            return msg(
                "{player}'s {total} is better than almost all perfect games.",
                player=name,
                total=total,
            )
        share = percent(percentile / 100, decimals=0)
        share = share if self.exact else msg("an estimated {share}", share=share)
        if name is None:
            return msg("That is better than {share} of perfect games.", share=share)
        return msg(
            "{player}'s {total} is better than {share} of perfect games.",
            share=share,
            player=name,
            total=total,
        )

    def as_json(self) -> Json:
        return {str(total): chance for total, chance in enumerate(self.chances) if chance > 0}


class Solution(NamedTuple):
    """A game's value at the start, with perfect play."""

    value: float
    #: The solve alone, or the load if the values were stored.
    seconds: float
    exact: bool
    sentence: str
    #: More figures, by their JSON keys.
    details: Json

    def as_json(self) -> Json:
        return {"value": self.value, "seconds": self.seconds, "exact": self.exact, **self.details}
