"""What a tournament found."""

import csv
from dataclasses import asdict, dataclass
from typing import Any, TextIO

from rollwise.coach.grades import Unit
from rollwise.coach.wording import amount
from rollwise.games.game import Game, Json
from rollwise.lab import notebook
from rollwise.lab.report import Interval, plain
from rollwise.lab.rows import cell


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
class Standing:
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


@dataclass(frozen=True)
class Results:
    game: Game[Any]
    #: For each pair.
    games: int
    seed: int
    time_limit: float
    #: Of a loss.
    unit: Unit
    #: False where perfect play is itself an estimate.
    loss_exact: bool
    #: Best first.
    standings: tuple[Standing, ...]
    notes: tuple[str, ...]

    def as_json(self) -> Json:
        standings = tuple(map(asdict, self.standings))
        game = {"game": self.game.name, "rules": self.game.rules}
        found: Json = plain({**vars(self), **game, "standings": standings})
        return found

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
        titles = "Bot", "Wins", "95% range", "Loss a game", "Forfeits"
        return notebook.table(titles, rows) + notebook.paragraphs(*faults, *self.notes)
