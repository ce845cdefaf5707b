"""Writing a finished game's text record, and saying where it is."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rollwise.tables.errors import StorageError
from rollwise.tables.table import Table
from rollwise.terminal.console import FAINT, say_unwrapped
from rollwise.terminal.streams import print_error
from rollwise.text.messages import joined, msg
from rollwise.transfer.records import write_missing_records, write_record
from rollwise.transfer.store import TransferStore


class RecordWriter(NamedTuple):
    store: TransferStore
    #: Where the records go, if not in each game's own folder.
    folder: Path | None

    def write_quietly(self, table: Table) -> None:
        """Call this before printing a move, because a closed pipe would end the program."""
        with suppress(StorageError):  # `show` tries again, and reports the failure.
            write_record(self.store, table, self.folder)

    def show(self, table: Table) -> None:
        """Write a finished game's record if it is missing, and say where it is."""
        try:
            if path := write_record(self.store, table, self.folder):
                say_unwrapped(msg("Record: {path}", path=path), style=FAINT)
        except StorageError as error:
            fix = msg("To write it elsewhere: rollwise resume {id} --records DIR", id=table.id)
            print_error(joined([error.message, fix], "\n"))

    def write_for_earlier_games(self) -> None:
        for path in write_missing_records(self.store):
            say_unwrapped(msg("Record of an earlier game: {path}", path=path), style=FAINT)
