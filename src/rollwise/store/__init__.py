"""The stores behind the core: SQLite or PostgreSQL with text records beside it, and memory."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwise.tables.room import Room


@contextmanager
def opened_room() -> Iterator["Room"]:
    """The user's games. The database loads only now, so that help never waits for it."""
    from rollwise.store.sql import SqlStore
    from rollwise.tables.room import Room

    with closing(SqlStore()) as store:
        yield Room(store)
