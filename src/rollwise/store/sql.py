"""The whole store in SQLite or PostgreSQL. Any number of threads and processes may use it."""

from pathlib import Path

from rollwise.folders import records_folder
from rollwise.store import saving
from rollwise.store.database import Database
from rollwise.store.privacy import hide
from rollwise.store.records import write_record_file
from rollwise.store.schema import (
    tables,
)
from rollwise.store.sql_people import SqlPeopleStore
from rollwise.tables.store import (
    TableRow,
)


class SqlStore(SqlPeopleStore):
    """The database at a URL, with text records in files. See `Database` for the default URL."""

    def __init__(self, url: str | None = None) -> None:
        super().__init__(Database(url))
        hide(records_folder())

    def close(self) -> None:
        self.database.close()

    def write_record(self, row: TableRow, text: str, folder: Path | None) -> str | None:
        with self.database.writing() as connection:
            # The lock lets only one process write the record.
            now = saving.locked_row(connection, row.id)
            if now.record is not None or not now.over or now.scores != row.scores:
                return now.record
            folder = folder or Path(row.records_folder or records_folder())
            path = str(write_record_file(text, row.updated, folder))
            connection.execute(tables.update().filter_by(id=row.id).values(record=path))
        return path
