"""Reaching the games that are kept, in the database or in a file."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rollwise.match import export

if TYPE_CHECKING:
    from rollwise.tables.room import Room


@contextmanager
def opened_room() -> Iterator["Room"]:
    """The user's games. The database loads only now, so that help never waits for it."""
    from rollwise.tables.room import Room

    room = Room()
    with closing(room.database):
        yield room


def names_a_file(text: str) -> bool:
    """Whether "ID or FILE" was given a file. An id has only letters and digits."""
    return not text.isalnum() or (text != "last" and Path(text[:200]).is_file())


def read_file(path: str) -> export.Document:
    """An exported game from a file, or from standard input for "-"."""
    if path == "-":
        return export.parse(sys.stdin.buffer.read(export.LARGEST_FILE + 1))
    return export.read(path)
