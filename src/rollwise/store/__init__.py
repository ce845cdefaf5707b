"""Where games are kept: `SqlStore` in SQLite or PostgreSQL, and `MemoryStore` in memory.

Each is built up in three files, one for each protocol: `TableStore`, then `PeopleStore`, then
`TransferStore`.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwise.store.sql import SqlStore
    from rollwise.tables.room import Room


def opened_store() -> closing["SqlStore"]:
    """The user's database. SQLAlchemy is imported only now, so that `--help` never waits for it."""
    from rollwise.store.sql import SqlStore

    return closing(SqlStore())


@contextmanager
def opened_room() -> Iterator["Room"]:
    """The tables in the user's database."""
    from rollwise.tables.room import Room

    with opened_store() as store:
        yield Room(store)
