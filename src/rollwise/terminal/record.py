"""Saying where a finished game's text record is."""

from pathlib import Path

from rollwise.tables.errors import StorageError
from rollwise.tables.table import Table
from rollwise.terminal.console import FAINT, say_unwrapped
from rollwise.terminal.streams import print_error
from rollwise.text.messages import joined, msg
from rollwise.transfer.records import write_record


def show_record(table: Table, folder: Path | None = None) -> None:
    """Write a finished game's record if that is yet to be done, and say where it is."""
    try:
        if path := write_record(table.store, table, folder):
            say_unwrapped(msg("Record: {path}", path=path), style=FAINT)
    except StorageError as error:
        fix = msg("To write it elsewhere: rollwise resume {id} --records DIR", id=table.id)
        print_error(joined([error.message, fix], "\n"))
