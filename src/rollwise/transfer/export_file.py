"""The whole history on its way out, a game at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rollwise.games import stored_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.yacht import Yacht
from rollwise.people.attempts import owner_of
from rollwise.people.store import ItemKind
from rollwise.people.summaries import cards_of
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.room import Room
from rollwise.tables.store import OnDamage, Selection, TableRow
from rollwise.tables.table import Table
from rollwise.transfer import backup as history
from rollwise.transfer.records import export_game
from rollwise.transfer.sheets import writing

Progress = Callable[[float], object]


def history_json(
    room: Room, wanted: Selection, on_damage: OnDamage, progress: Progress = lambda _: None
) -> Iterator[str]:
    """Every game that has begun, all practice and all named rules, as one document in pieces."""
    begun = wanted._replace(statuses=("person", "bot", "paused", "over"))
    tables = _tables(room, room.store.ids(begun)[::-1], on_damage, progress)
    owner = owner_of(wanted)

    def kept(shelf: ItemKind) -> Iterable[Json]:
        return () if owner is None else room.store.items(shelf, owner).values()

    games = (export_game(table) for table in tables)
    return history.write(games, {"practice": kept("practice"), "named_rules": kept("rules")})


def cards_csv(
    room: Room, wanted: Selection, on_damage: OnDamage, progress: Progress = lambda _: None
) -> Iterator[str]:
    """A header, and a row for each full card of a finished game of Yacht."""
    ids, boxes = [], dict[str, None]()
    for id in reversed(room.store.ids(wanted._replace(statuses=("over",)))):
        progress(0)
        if (row := _row(room, id, on_damage)) and row.game == Yacht.name:
            ids.append(id)
            with suppress(UnreadableError):  # It is named when it fails to open, below.
                boxes |= dict.fromkeys(box.name for box in _yacht(row).ruleset.printed)
    yield writing.header(boxes)
    for table in _tables(room, ids, on_damage, progress):
        row, game = table.row, _yacht(table.row)
        for seat, card in zip(row.seats, cards_of(table.match), strict=True):
            if None not in card.boxes:
                yield writing.card_row(list(boxes), row.id, row.started, game, seat.name, card)


class Download(NamedTuple):
    """A file that the page saves, from a server and in the app alike."""

    name: str
    type: str
    pieces: Callable[[Room, Selection, OnDamage, Progress], Iterator[str]]
    begins_with: str = ""

    def write(
        self,
        room: Room,
        wanted: Selection,
        out: Callable[[str], object],
        progress: Progress = lambda _: None,
    ) -> list[DamagedGameError]:
        """Give `out` the file in pieces, and say which games it lacks."""
        left_out: list[DamagedGameError] = []
        out(self.begins_with)
        for piece in self.pieces(room, wanted, left_out.append, progress):
            out(piece)
        return left_out


HISTORY = Download("rollwise-history.json", "application/json", history_json)
# Without the byte-order mark, Excel would not take the names for UTF-8.
CARDS = Download("rollwise-cards.csv", "text/csv", cards_csv, "\ufeff")


def _yacht(row: TableRow) -> Yacht:
    game = stored_game(row.game, row.rules)
    assert isinstance(game, Yacht)
    return game


def _row(room: Room, id: str, on_damage: OnDamage) -> TableRow | None:
    try:
        with suppress(NoSuchTableError):
            return room.row(id)
    except DamagedGameError as error:
        on_damage(error)
    return None


def _tables(room: Room, ids: list[str], on_damage: OnDamage, progress: Progress) -> Iterator[Table]:
    for done, id in enumerate(ids):
        progress(done / len(ids))
        try:
            with suppress(NoSuchTableError):
                yield room.table(id)
        except DamagedGameError as error:
            on_damage(error)
