"""A simulation as CSV, with one row for each game."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TextIO

from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.parsing import quote, tidy

#: An open file, or the path of one to write.
Destination = TextIO | str | PathLike[str]


def cell(text: str) -> str:
    """Somebody's text, such that a spreadsheet will not take any of it for a formula.

    >>> cell("=1+1"), cell("hold-at-20")
    ("'=1+1", 'hold-at-20')
    """
    # Where the separator is a semicolon or a tab, one of those would begin a new cell.
    text = "".join(sign if sign.isprintable() and sign != ";" else " " for sign in text)
    return f"'{text}" if tidy(text).startswith(("=", "+", "-", "@")) else text


class CsvRows:
    """Writes the rows. The header waits for the first game, so a refused run writes nothing."""

    def __init__(self, file: TextIO, bots: Sequence[str]) -> None:
        self._write = csv.writer(file, lineterminator="\n").writerow
        self._bots = list(map(cell, bots))

    def add(self, number: int, first: int, scores: Sequence[int], wins: Sequence[float]) -> None:
        """One game. Scores and wins are by bot; the table counts games and bots from 1."""
        if not number:
            places = range(1, len(self._bots) + 1)
            titles = (f"{title}_{place}" for place in places for title in ("bot", "score", "win"))
            self._write(("game", "first", *titles))
        each_bot = zip(self._bots, scores, (f"{win:g}" for win in wins), strict=True)
        self._write((number + 1, first + 1, *(value for bot in each_bot for value in bot)))


@contextmanager
def rows_for(where: Destination | None, bots: Sequence[str]) -> Iterator[CsvRows | None]:
    """Rows that go to an open file, to a path or nowhere. Raises RollwiseError."""
    if not where:
        yield None
    elif isinstance(where, str | PathLike):
        with written(Path(where)) as file:
            yield CsvRows(file, bots)
    elif hasattr(where, "write"):
        yield CsvRows(where, bots)
    else:
        raise UnreadableError(f"csv is a path or an open file, not {quote(where)}.")


@contextmanager
def written(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of any older one only once it is whole."""
    if path.is_dir() or not path.parent.is_dir():
        raise UnreadableError(f"{quote(str(path))} cannot be written: check its folder.")
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        raise RollwiseError(f"{quote(str(path))} cannot be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
