"""The protocol of a store that games can be imported into and exported from."""

from pathlib import Path
from typing import Protocol

from rollwise.people.store import PeopleStore
from rollwise.tables.store import TableRow


class TransferStore(PeopleStore, Protocol):
    def write_record(self, row: TableRow, text: str, folder: Path | None) -> str | None:
        """Write a finished game's text record unless it has one, and return the row's `record`."""
