"""A coach's answers about one position: the moves in order, and each seat's chance of winning."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, NotRequired, TypedDict

from rollwise.coach.grades import Unit, severity
from rollwise.coach.wording import amount, hedged_percent, shown, shown_cost
from rollwise.games.game import Move
from rollwise.text.messages import joined, msg

#: With a chance this close to 0 or to 1, moves are graded by their points too.
ALL_BUT_DECIDED = 0.01

#: One number for each seat: its chance of winning, or its final total on average.
SeatValues = tuple[float, ...]


class RankedMoveView(TypedDict):
    move: str
    #: The move as a sentence gives it.
    words: str
    value: float
    loss: float
    #: Beside a chance in a game of points: the points still to come.
    points: NotRequired[float]
    #: `value` and `loss`, written for a table.
    shown: str
    shown_loss: str


class AdviceView(TypedDict):
    """Every legal move in one position, best first."""

    unit: Unit
    exact: bool
    moves: list[RankedMoveView]
    note: str
    sentence: str


class ChancesView(TypedDict):
    """Each seat's chance of winning, or a lone player's chance of reaching their target."""

    seats: list[float]
    exact: bool
    #: A sentence, once the target is reached or out of reach.
    settled: NotRequired[str]


class Choice(NamedTuple):
    """One legal move beside the best, by the values that a game's account is in."""

    best: Move
    #: Whether there was no other legal move.
    is_forced: bool
    #: Each seat's value after the best move and after this one, before any dice fall.
    after_best: SeatValues
    after_move: SeatValues
    #: What the mover gives up.
    loss: float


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
        """What a legal move is graded on: usually its `loss`.

        Where moves have both a chance and points, the points count in two cases: the move's chance
        ties with the best, or the game is nearly decided. The worse of the two grades then stands.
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

    def as_json(self) -> AdviceView:
        return {
            "unit": self.unit,
            "exact": self.exact,
            "moves": [self._move_view(each) for each in self.moves],
            "note": self.note,
            "sentence": self.sentence,
        }

    def _move_view(self, ranked: Ranked) -> RankedMoveView:
        cost = self.cost(ranked.move)
        in_the_same_unit = cost.unit == self.unit
        view: RankedMoveView = {
            "move": str(ranked.move),
            "words": ranked.move.words,
            "value": ranked.value,
            "loss": ranked.loss,
            "shown": shown(self.unit, ranked.value),
            "shown_loss": shown_cost(cost.unit, cost.size) if in_the_same_unit else cost.words,
        }
        if ranked.points is not None:
            view["points"] = ranked.points
        return view


def _worth(unit: Unit, value: float, exact: bool) -> str:
    if unit == "chance":
        return msg("{chance} to reach the target", chance=hedged_percent(value, exact))
    if unit == "win":
        return msg("{chance} to win", chance=hedged_percent(value, exact))
    if exact:
        return msg("{points} points to come, on average", points=shown(unit, value))
    return msg("an estimated {points} points to come", points=shown(unit, value))


def ranked(
    values: Mapping[Move, float],
    points: Mapping[Move, float] | None = None,
    to_grade: Move | None = None,
) -> tuple[Ranked, ...]:
    """Each move with what it gives up. `values` must have the best move first.

    With a move `to_grade`, the only others are the best and those with the most `points`.
    """
    best, top = next(iter(values.items()))
    moves: Iterable[Move] = values
    if to_grade and points:
        most = max(points.values())
        moves = [move for move in values if points[move] == most or move in (best, to_grade)]
    elif to_grade:
        moves = dict.fromkeys((best, to_grade))
    return tuple(
        Ranked(move, values[move], max(top - values[move], 0.0), points[move] if points else None)
        for move in moves
    )


class Chances(NamedTuple):
    """Each seat's chance of winning."""

    seats: SeatValues
    exact: bool
    #: Once a target is reached or out of reach: a sentence that says so.
    settled: str = ""

    def as_json(self) -> ChancesView:
        view: ChancesView = {"seats": list(self.seats), "exact": self.exact}
        if self.settled:
            view["settled"] = self.settled
        return view
