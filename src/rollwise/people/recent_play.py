"""A player's level, and the kinds of error that cost them most, from their recent games.

docs/reference/training.md says which games count, and why.
"""

from collections import Counter, deque
from itertools import accumulate, pairwise
from statistics import fmean
from typing import Any, NamedTuple, TypedDict

from rollwise.coach.grades import Unit
from rollwise.coach.training.assessment import Assessment, ErrorTally, WorstError
from rollwise.coach.training.level import RECENT, LevelView, level, sample_of
from rollwise.coach.training.trainer import is_slip, trainer_for
from rollwise.coach.wording import amount
from rollwise.games.game import Game
from rollwise.people.left_out import LeftOut, LeftOutView, why_left_out
from rollwise.people.puzzles import BoardView, board
from rollwise.people.store import SeatSummary
from rollwise.text.messages import joined, msg, plural


class ErrorExample(WorstError, BoardView):
    """The player's worst error of one kind."""

    #: The id of the game, and when it began.
    table: str
    started: float
    words: str
    best_words: str
    sentence: str


class ErrorCostView(TypedDict):
    """What one kind of error has cost in the recent games."""

    kind: str
    title: str
    advice: str
    count: int
    games: int
    per_game: float
    #: The average per game.
    cost: float
    unit: Unit
    exact: bool
    sentence: str
    example: ErrorExample


class RecentPlayView(TypedDict):
    level: LevelView | None
    #: The costliest kind first.
    leaks: list[ErrorCostView]
    leaks_note: str
    #: The games that the level leaves out, by the reason, and all their sentences as one.
    level_left_out: list[LeftOutView]
    level_note: str


class _Assessed(NamedTuple):
    seat: SeatSummary
    assessment: Assessment

    def tally(self, kind: str) -> ErrorTally | None:
        return self.assessment["errors"].get(kind)


class RecentPlay:
    """Games must be added oldest first, and all have the same rules."""

    def __init__(self) -> None:
        # The level uses `RECENT` games, and its trend looks twice as far back.
        self._games = deque[_Assessed](maxlen=2 * RECENT)
        self._left_out = LeftOut()

    def add(self, seat: SeatSummary) -> None:
        reason = why_left_out(seat)
        if reason:
            self._left_out.add(reason, seat)
        if (assessment := seat.summary["study"]) and reason in (None, "crowded", "head-start"):
            self._games.append(_Assessed(seat, assessment))

    def as_json(self, game: Game[Any]) -> RecentPlayView:
        found = self._level()
        costs = self._error_costs(game, found)
        left_out = self._left_out.as_json() if game.has_choices else []
        return {
            "level": found,
            "leaks": costs,
            "leaks_note": _total_cost_sentence(found) if found and costs else "",
            "level_left_out": left_out,
            "level_note": joined(each["sentence"] for each in left_out),
        }

    def weakest(self) -> list[str]:
        """The kinds of error in the recent games, the costliest first."""
        return [kind for kind in self._leaks() if not is_slip(kind)]

    def _leaks(self) -> list[str]:
        """The costliest first, with the slips after the errors."""
        costs = Counter[str]()
        for _, assessment in self._games_for_errors():
            costs.update({kind: tally["cost"] for kind, tally in assessment["errors"].items()})
        return sorted(costs, key=lambda kind: (is_slip(kind), -costs[kind]))

    def _games_for_level(self) -> list[_Assessed]:
        return [each for each in self._games if not why_left_out(each.seat)]

    def _games_for_errors(self) -> list[_Assessed]:
        """The same games as the level if it has any, so that the errors add up to it."""
        return (self._games_for_level() or list(self._games))[-RECENT:]

    def _level(self) -> LevelView | None:
        if not (games := self._games_for_level()):
            return None
        latest = games[-1].seat.summary
        perfect = (latest["expected"] or 0.0) if latest["unit"] == "points" else 0.5
        exact = all(seat.summary["exact"] for seat, _ in games)
        samples = [sample_of(assessment, seat.started) for seat, assessment in games]
        return level(latest["unit"], perfect, exact, samples)

    def _error_costs(self, game: Game[Any], level: LevelView | None) -> list[ErrorCostView]:
        games, kinds = self._games_for_errors(), self._leaks()
        costs = shown = [
            fmean(tally["cost"] if (tally := each.tally(kind)) else 0.0 for each in games)
            for kind in kinds
        ]
        if level and level["unit"] == "win" and costs:
            # The level is adjusted for weak opponents, so these costs get the same adjustment.
            scale = (level["perfect"] - level["value"]) / sum(costs)
            costs = [cost * scale for cost in costs]
            shown = _rounded_to_add_up(costs)
        return [_error_cost(game, games, *each) for each in zip(kinds, costs, shown, strict=True)]


def _error_cost(
    game: Game[Any], games: list[_Assessed], kind: str, cost: float, shown: float
) -> ErrorCostView:
    """`shown` is the cost as the sentence gives it."""
    unit = games[-1].seat.summary["unit"]
    made = [(each.seat, tally) for each in games if (tally := each.tally(kind))]
    exact = all(seat.summary["exact"] for seat, _ in made)
    count = sum(tally["count"] for _, tally in made)
    seat, tally = max(made, key=lambda each: each[1]["worst"]["loss"])
    about = trainer_for(game).leaks[kind]
    return {
        "kind": kind,
        "title": about.title,
        "advice": about.advice,
        "count": count,
        "games": len(games),
        "per_game": count / len(games),
        "cost": cost,
        "unit": unit,
        "exact": exact,
        "sentence": plural(
            "{count} time, costing {cost} a game.",
            "{count} times, costing {cost} a game.",
            count,
            cost=amount(unit, shown, exact),
        ),
        "example": _example(game, seat, tally["worst"]),
    }


def _rounded_to_add_up(chances: list[float]) -> list[float]:
    """Round each to 0.1% in such a way that they add up to their rounded sum.

    One that would round to 0 is left as it is.
    """
    sums = (round(each, 3) for each in accumulate(chances, initial=0.0))
    steps = (round(after - before, 3) for before, after in pairwise(sums))
    return [step or chance for step, chance in zip(steps, chances, strict=True)]


def _total_cost_sentence(level: LevelView) -> str:
    return msg(
        "All the errors and slips cost {cost} a game, the gap between this level and perfect play.",
        cost=amount(level["unit"], level["perfect"] - level["value"], level["exact"]),
    )


def _example(game: Game[Any], seat: SeatSummary, worst: WorstError) -> ErrorExample:
    seated, state = trainer_for(game).read(worst["puzzle"])
    moves = [seated.check(state, move) for move in (worst["move"], worst["best"])]
    words, best_words = (move.words for move in seated.worded(state, moves))
    cost = amount(seat.summary["unit"], worst["loss"], seat.summary["exact"])
    return {
        **worst,
        "table": seat.id,
        "started": seat.started,
        "words": words,
        "best_words": best_words,
        "sentence": msg(
            "{name} chose {move}, but {best} was better by {cost}.",
            name=seat.name,
            move=words,
            best=best_words,
            cost=cost,
        ),
        **board(seated, state, seat.name),
    }
