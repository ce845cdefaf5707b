"""Reaching the games that are kept."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwise.tables.room import Room


@contextmanager
def opened_room() -> Iterator["Room"]:
    """The user's games. The database loads only now, so that help never waits for it."""
    from rollwise.tables.room import Room

    room = Room()
    with closing(room.database):
        yield room
