"""Exporting a whole history, as a backup or as a sheet of cards, one game at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rollwise.games import stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.yacht import Yacht
from rollwise.people.owners import owner_of
from rollwise.people.store import ItemKind, PeopleStore
from rollwise.people.summaries import cards_of
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.room import Room
from rollwise.tables.store import OnDamage, Selection, TableRow
from rollwise.tables.table import Table
from rollwise.transfer import backup
from rollwise.transfer.records import export_json
from rollwise.transfer.sheets import writing

Progress = Callable[[float], object]


def history_json(
    store: PeopleStore, wanted: Selection, on_damage: OnDamage, progress: Progress = lambda _: None
) -> Iterator[str]:
    """A backup, in pieces: every game that has begun, with all practice and named rules."""
    begun = wanted._replace(statuses=("person", "bot", "paused", "over"))
    tables = _tables(store, store.ids(begun)[::-1], on_damage, progress)
    owner = owner_of(wanted)

    def kept(kind: ItemKind) -> Iterable[Json]:
        return () if owner is None else store.items(kind, owner).values()

    games = map(export_json, tables)
    return backup.write(games, {"practice": kept("practice"), "named_rules": kept("rules")})


def cards_csv(
    store: PeopleStore, wanted: Selection, on_damage: OnDamage, progress: Progress = lambda _: None
) -> Iterator[str]:
    """A header, and a row for each full card of a finished game of Yacht."""
    ids, boxes = [], dict[str, None]()
    for id in reversed(store.ids(wanted._replace(statuses=("over",)))):
        progress(0)
        if (row := _row(store, id, on_damage)) and row.game == Yacht.name:
            ids.append(id)
            with suppress(UnreadableError):  # `_tables` reports the damage, below.
                boxes |= dict.fromkeys(box.name for box in _yacht(row).ruleset.printed)
    yield writing.header(boxes)
    for table in _tables(store, ids, on_damage, progress):
        row, game = table.row, _yacht(table.row)
        for seat, card in zip(row.seats, cards_of(table.match), strict=True):
            if None not in card.boxes:
                yield writing.card_row(list(boxes), row.id, row.started, game, seat.name, card)


class Download(NamedTuple):
    """A file that the page offers to save."""

    name: str
    type: str
    pieces: Callable[[PeopleStore, Selection, OnDamage, Progress], Iterator[str]]
    begins_with: str = ""

    def write(
        self,
        store: PeopleStore,
        wanted: Selection,
        out: Callable[[str], object],
        progress: Progress = lambda _: None,
    ) -> list[DamagedGameError]:
        """Pass the file to `out` in pieces, and return an error for each game that is left out."""
        left_out: list[DamagedGameError] = []
        out(self.begins_with)
        for piece in self.pieces(store, wanted, left_out.append, progress):
            out(piece)
        return left_out


HISTORY = Download("rollwise-history.json", "application/json", history_json)
# Without the byte-order mark, Excel would not read the names as UTF-8.
CARDS = Download("rollwise-cards.csv", "text/csv", cards_csv, "\ufeff")


def _yacht(row: TableRow) -> Yacht:
    game = stored_game(row.game, row.rules)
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
                yield Room(store).table(id)
        except DamagedGameError as error:
            on_damage(error)
