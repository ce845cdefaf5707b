"""The stores behind the core: SQLite or PostgreSQL with text records beside it, and memory."""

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
