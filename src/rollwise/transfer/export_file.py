"""Exporting a whole history, as a backup or as a sheet of cards, one game at a time."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.yacht import Yacht
from rollwise.match.cards import cards_of
from rollwise.match.export import GameExport
from rollwise.people.attempts import attempts_of
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons
from rollwise.people.store import PeopleStore
from rollwise.solvers import Progress
from rollwise.tables.courses import counted
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.room import Room
from rollwise.tables.store import OnDamage, Selection, TableRow
from rollwise.tables.table import Table
from rollwise.transfer import backup
from rollwise.transfer.deleting import empty_old
from rollwise.transfer.records import export_json
from rollwise.transfer.sheets import writing


def history_json(
    store: PeopleStore, wanted: Selection, on_damage: OnDamage, progress: Progress = lambda _: None
) -> Iterator[str]:
    """A backup, in pieces: every game that has begun, and all else that a history holds."""
    empty_old(store, wanted)
    begun = wanted._replace(statuses=("person", "bot", "paused", "over"))
    persons = Persons.of(store, owner := owner_of(wanted))

    def games(deleted: bool, on_damage: OnDamage, progress: Progress) -> Iterator[GameExport]:
        ids = store.ids(begun._replace(deleted=deleted))[::-1]
        return (
            export_json(table, persons, owner) for table in _tables(store, ids, on_damage, progress)
        )

    return backup.write(
        games(False, on_damage, progress),
        {
            "bin": games(True, lambda _: None, lambda _: progress(1)),
            "deleted": store.items("deleted", owner).values(),
            "persons": store.items("person", owner).values(),
            "practice": (each._asdict() for each in attempts_of(store, owner)),
            "named_rules": store.items("rules", owner).values(),
        },
    )


def card_rows(
    store: PeopleStore, wanted: Selection, on_damage: OnDamage, progress: Progress = lambda _: None
) -> Iterator[writing.Cells]:
    """A header, and a row for each full card or total of a finished game of Yacht."""
    ids, boxes = [], dict[str, None]()
    for id in reversed(store.ids(counted(store, wanted))):
        progress(0)
        if (row := _row(store, id, on_damage)) and row.game == Yacht.name:
            ids.append(id)
            with suppress(UnreadableError):  # `_tables` reports the damage, below.
                boxes |= dict.fromkeys(box.name for box in _yacht(row).ruleset.printed)
    yield writing.header(boxes)
    for table in _tables(store, ids, on_damage, progress):
        row, game, id = table.row, _yacht(table.row), table.row.id_for(wanted.held_by)
        cards = {
            seat: card
            for seat, card in enumerate(cards_of(table.match) or [None] * len(row.seats))
            if row.scores[seat] is not None and not (card and None in card.boxes)
        }
        written = game.for_seats(list(cards))
        for seat, card in cards.items():
            yield writing.card_row(list(boxes), id, row, written, seat, card)


class Download(NamedTuple):
    """A file that the page offers to save: what it holds, and how that is written."""

    #: Its name, in which `strftime` fills in the date.
    pattern: str
    content: Callable[[PeopleStore, Selection, OnDamage, Progress], Iterable[Any]]
    save: Callable[[Iterable[Any], IO[bytes]], object]

    @property
    def name(self) -> str:
        return time.strftime(self.pattern)

    def write(
        self, store: PeopleStore, wanted: Selection, file: IO[bytes], progress: Progress
    ) -> list[DamagedGameError]:
        """Returns an error for each game that is left out."""
        left_out: list[DamagedGameError] = []
        self.save(self.content(store, wanted, left_out.append, progress), file)
        return left_out


def _write_text(pieces: Iterable[str], file: IO[bytes]) -> None:
    file.writelines(map(str.encode, pieces))


HISTORY = Download("rollwise-history-%Y-%m-%d.json", history_json, _write_text)
CARDS = Download("rollwise-cards.csv", card_rows, writing.write_csv)
WORKBOOK = Download("rollwise-cards.xlsx", card_rows, writing.write_workbook)


def _yacht(row: TableRow) -> Yacht:
    game = row.read_game()
    assert isinstance(game, Yacht)
    return game


def _row(store: PeopleStore, id: str, on_damage: OnDamage) -> TableRow | None:
    try:
        with suppress(NoSuchTableError):
            return Room(store).row(id)
    except DamagedGameError as error:
        on_damage(error)
    return None


def _tables(
    store: PeopleStore, ids: list[str], on_damage: OnDamage, progress: Progress
) -> Iterator[Table]:
    for done, id in enumerate(ids):
        progress(done / len(ids))
        try:
            with suppress(NoSuchTableError):
                yield Table(store, store.row(id))
        except DamagedGameError as error:
            on_damage(error)
