"""The whole store in memory, for one thread. It lasts as long as the process."""

from pathlib import Path

from rollwise.store.memory_people import MemoryPeopleStore
from rollwise.tables.store import Change, TableRow


class MemoryStore(MemoryPeopleStore):
    def close(self) -> None:
        pass

    def write_record(self, row: TableRow, text: str, folder: Path | None) -> str | None:
        """No file is written. The row notes that the game is to have no record."""
        self.save(Change(row.id, None, fields={"record": ""}))
        return ""
