"""Copies of one game for a player to keep: its export, and its text record once it is over.

Programs read the record too, so it is never translated.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from rollwise.match import Match, export
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons
from rollwise.tables.errors import NoSuchTableError, NotAllowedError, StorageError
from rollwise.tables.player import Player
from rollwise.tables.room import Room
from rollwise.tables.store import Selection
from rollwise.tables.table import Table
from rollwise.text.messages import msg
from rollwise.transfer.store import TransferStore


def export_game(store: TransferStore, player: Player, table: Table) -> str:
    """Anybody with a game's link may have its moves. The rest is for those who have it listed."""
    row = table.row
    if player.is_owner or player.seats(table):
        return export.as_text(
            export_json(table, Persons.of(store, owner := owner_of(player.games)), owner)
        )
    match = table.match.copy()
    match.reseat([seat._replace(person="", changed=0) for seat in row.seats])
    return export.as_text(export.as_json(match, row.id, row.started, row.updated, row.coaching))


def export_json(table: Table, persons: Persons, owner: str | None) -> export.GameExport:
    row, match = table.row, table.match.copy()
    match.reseat(persons.up_to_date(row.seats, row.scores))
    id = row.id_for(owner)
    return export.as_json(match, id, row.started, row.updated, row.coaching, row.details)


def record_text(match: Match[Any]) -> str:
    """For each seat: the name, the game's own figures, and the result."""
    winners, scores = match.winners, match.listed_scores(match.state)
    names = {seat: name for seat, name in enumerate(match.names) if scores[seat] is not None}
    won = "Finished" if len(names) == 1 else "Tied" if len(winners) > 1 else "Won"
    blocks = []
    for seat, name in names.items():
        figures = [f"{what} {number}" for what, number in match.game.figures(match.steps, seat)]
        if head_start := match.game.head_starts[seat]:
            figures.insert(0, f"Head start {head_start}")
        blocks.append([name, *figures, f"{won if seat in winners else 'Lost'} the game"])
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks)


def record_name(ended: float, number: int = 1) -> str:
    """The file's name: the local time, and a number for a later game of that minute."""
    minute = f"{datetime.fromtimestamp(ended):%Y_%m_%d_%H_%M}"
    return f"{minute}.txt" if number == 1 else f"{minute}_{number}.txt"


def text_record(table: Table) -> tuple[str, str]:
    """The file name and the text of a finished game's record."""
    if not table.row.over:
        raise NotAllowedError(msg("The record is written when the game ends."))
    # An imported game does not say when it ended.
    played = table.row.started if table.row.record == "" else table.row.updated
    return record_name(played), record_text(table.match)


def write_record(store: TransferStore, table: Table, folder: Path | None = None) -> Path | None:
    """The path of a game's text record, which is written now if need be. Raises StorageError.

    None for a game that is unfinished, or that was finished elsewhere and imported.
    """
    if table.row.over and table.row.record is None:
        record = store.write_record(table.row, record_text(table.match), folder)
        table.row = table.row._replace(record=record)
    return Path(table.row.record) if table.row.record else None


def write_missing_records(store: TransferStore) -> list[Path]:
    """Try again to write the records that a crash or a full disk prevented."""
    written = []
    for id in store.ids(Selection(("over",), without_record=True), limit=20):
        with suppress(StorageError, NoSuchTableError):
            written.append(write_record(store, Room(store).table(id)))
    return list(filter(None, written))
