"""What a tournament found."""

import csv
from dataclasses import dataclass
from typing import Any, TextIO, TypedDict

from rollwise.coach.grades import Unit
from rollwise.coach.wording import amount
from rollwise.games.game import Game, Json
from rollwise.lab import notebook
from rollwise.lab.report import Interval
from rollwise.lab.rows import cell


class ForfeitView(TypedDict):
    cause: str
    position: str | None
    games: int


class TournamentStandingView(TypedDict):
    bot: str
    win_rate: float
    win_interval: list[float]
    games: int
    forfeits: int
    loss_per_decision: float | None
    loss_per_game: float | None
    faults: list[ForfeitView]


class TournamentView(TypedDict):
    game: str
    games: int
    seed: int
    time_limit: float
    unit: Unit
    loss_exact: bool
    standings: list[TournamentStandingView]
    notes: list[str]
    rules: Json


@dataclass(frozen=True)
class Fault:
    """One reason for which a bot forfeited games."""

    cause: str
    #: Where it first happened. None for the games of a bot that was out.
    position: str | None
    games: int

    def __str__(self) -> str:
        return f"At [{self.position}]: {self.cause}" if self.position else self.cause


@dataclass(frozen=True)
class TournamentStanding:
    bot: str
    #: A tie counts as half a win, and an opponent's forfeit as a whole one.
    win_rate: float
    win_interval: Interval
    games: int
    #: How many of its games it forfeited.
    forfeits: int
    #: Against perfect play, in a sample of its games. None without a solver or a decision.
    loss_per_decision: float | None
    loss_per_game: float | None
    #: The first few causes of its forfeits.
    faults: tuple[Fault, ...]

    def as_json(self) -> TournamentStandingView:
        return {
            "bot": self.bot,
            "win_rate": self.win_rate,
            "win_interval": list(self.win_interval),
            "games": self.games,
            "forfeits": self.forfeits,
            "loss_per_decision": self.loss_per_decision,
            "loss_per_game": self.loss_per_game,
            "faults": [
                {"cause": fault.cause, "position": fault.position, "games": fault.games}
                for fault in self.faults
            ],
        }


@dataclass(frozen=True)
class Results:
    game: Game[Any]
    #: How many games each pair played.
    games: int
    seed: int
    time_limit: float
    #: What a loss is measured in.
    unit: Unit
    #: False where perfect play is itself an estimate.
    loss_exact: bool
    #: Best first.
    standings: tuple[TournamentStanding, ...]
    notes: tuple[str, ...]

    def as_json(self) -> TournamentView:
        return {
            "game": self.game.name,
            "games": self.games,
            "seed": self.seed,
            "time_limit": self.time_limit,
            "unit": self.unit,
            "loss_exact": self.loss_exact,
            "standings": [each.as_json() for each in self.standings],
            "notes": list(self.notes),
            "rules": self.game.rules,
        }

    def write_csv(self, file: TextIO) -> None:
        """A row a bot, best first."""
        write = csv.writer(file, lineterminator="\n").writerow
        figures = "games", "forfeits", "loss_per_decision", "loss_per_game"
        write(("place", "bot", "win_rate", "win_low", "win_high", *figures, "first_fault"))
        for place, each in enumerate(self.standings, 1):
            wins = each.win_rate, *each.win_interval
            fault = cell(str(each.faults[0])) if each.faults else ""
            write((place, cell(each.bot), *wins, *(getattr(each, key) for key in figures), fault))

    def _repr_html_(self) -> str:
        rows = (
            (
                each.bot,
                f"{each.win_rate:.1%}",
                notebook.between(each.win_interval, ".1%"),
                "" if each.loss_per_game is None else amount(self.unit, each.loss_per_game, False),
                each.forfeits,
            )
            for each in self.standings
        )
        faults = (f"{each.bot}: {fault}" for each in self.standings for fault in each.faults)
        titles = "Bot", "Wins", "95% range", "Loss per game", "Forfeits"
        return notebook.table(titles, rows) + notebook.paragraphs(*faults, *self.notes)
