"""What a simulation found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

from rollwise.coach.grades import Unit
from rollwise.coach.wording import amount
from rollwise.games.game import Game, Json
from rollwise.lab import notebook

#: Where the true figure lies, with 95% confidence.
Interval = tuple[float, float]


class BotChoiceView(TypedDict):
    position: str
    move: str
    best: str
    loss: float
    reason: str


class BotResultView(TypedDict):
    """A BotResult. The last five keys are its Regret, if it has one."""

    bot: str
    win_rate: float | None
    win_interval: list[float] | None
    win_rate_by_seat: list[float | None] | None
    mean_score: float
    score_interval: list[float] | None
    score_deviation: float
    #: Each score, with the share of games that ended on it.
    histogram: list[list[float]]
    unit: NotRequired[Unit]
    exact: NotRequired[bool]
    loss_per_decision: NotRequired[float]
    loss_per_game: NotRequired[float]
    worst: NotRequired[list[BotChoiceView]]


class SimulationView(TypedDict):
    game: str
    rules: Json
    games: int
    seed: int | None
    exact: bool
    fixed_seats: bool
    seats: list[BotResultView]
    notes: list[str]


@dataclass(frozen=True)
class CostlyChoice:
    """One of the worst choices that a user's bot made."""

    position: str
    move: str
    best: str
    loss: float
    reason: str

    def as_json(self) -> BotChoiceView:
        return {
            "position": str(self.position),
            "move": str(self.move),
            "best": str(self.best),
            "loss": self.loss,
            "reason": str(self.reason),
        }


@dataclass(frozen=True)
class Regret:
    """What a user's bot gives up against perfect play. A forced move is not a decision."""

    unit: Unit
    #: False where perfect play is itself an estimate.
    exact: bool
    loss_per_decision: float
    loss_per_game: float
    worst: tuple[CostlyChoice, ...]


@dataclass(frozen=True)
class BotResult:
    """How one bot did."""

    bot: str
    #: A shared win counts as its share. None for a lone player, as the next two are.
    win_rate: float | None
    win_interval: Interval | None
    #: The win rate when it moved first, second and so on; None for a seat that it never had.
    win_rate_by_seat: tuple[float | None, ...] | None
    mean_score: float
    #: None after a single game.
    score_interval: Interval | None
    score_deviation: float
    #: The share of games that ended on each score, lowest first.
    histogram: Mapping[int, float] = field(repr=False)
    #: Only for a user's bot that had choices, in a game with a solver.
    regret: Regret | None

    def as_json(self) -> BotResultView:
        found: BotResultView = {
            "bot": self.bot,
            "win_rate": self.win_rate,
            "win_interval": list(self.win_interval) if self.win_interval else None,
            "win_rate_by_seat": list(self.win_rate_by_seat) if self.win_rate_by_seat else None,
            "mean_score": self.mean_score,
            "score_interval": list(self.score_interval) if self.score_interval else None,
            "score_deviation": self.score_deviation,
            "histogram": [[score, share] for score, share in self.histogram.items()],
        }
        if not (regret := self.regret):
            return found
        return {
            **found,
            "unit": regret.unit,
            "exact": regret.exact,
            "loss_per_decision": regret.loss_per_decision,
            "loss_per_game": regret.loss_per_game,
            "worst": [choice.as_json() for choice in regret.worst],
        }


@dataclass(frozen=True)
class Report:
    game: Game[Any]
    #: How many were played: 0 for an exact match-up.
    games: int
    #: It repeats the run. None for an exact match-up.
    seed: int | None
    exact: bool
    fixed_seats: bool
    #: In the order that the bots were given.
    seats: tuple[BotResult, ...]
    notes: tuple[str, ...]

    def as_json(self) -> SimulationView:
        return {
            "game": self.game.name,
            "rules": self.game.rules,
            "games": self.games,
            "seed": self.seed,
            "exact": self.exact,
            "fixed_seats": self.fixed_seats,
            "seats": [seat.as_json() for seat in self.seats],
            "notes": list(self.notes),
        }

    def _repr_html_(self) -> str:
        def cells(seat: BotResult) -> tuple[str, ...]:
            wins = "" if seat.win_rate is None else f"{seat.win_rate:.2%}"
            loss = amount(seat.regret.unit, seat.regret.loss_per_game) if seat.regret else ""
            return (
                *(seat.bot, wins, "" if self.exact else notebook.between(seat.win_interval, ".2%")),
                f"{seat.mean_score:.2f}",
                "" if self.exact else notebook.between(seat.score_interval, ".2f"),
                loss,
            )

        titles = "Bot", "Wins", "95% range", "Mean score", "95% range", "Loss per game"
        columns = zip(titles, *map(cells, self.seats), strict=True)
        header, *rows = zip(*(each for each in columns if any(each[1:])), strict=True)
        how = "Worked out exactly." if self.exact else f"Games: {self.games:,}. Seed: {self.seed}."
        scores = [(seat.bot, seat.histogram) for seat in self.seats]
        return (
            notebook.table(header, rows)
            + notebook.plot(scores, "Score", "Share of games", ".1%")
            + notebook.paragraphs(how, *self.notes)
        )
