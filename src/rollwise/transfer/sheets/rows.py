"""Splitting a CSV file into rows of cells."""

import csv
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.text.messages import msg

DELIMITERS = ",;\t|"
_LONGEST_LINE = 2**17


class SheetRow(NamedTuple):
    #: Counted from 1, as a spreadsheet does.
    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        """The cell in a column, or empty text if the row has no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def rows_of(
    text: IO[str], delimiter: str, on_progress: Callable[[], object] = lambda: None
) -> Iterator[SheetRow]:
    """The rows that are not empty, from the start of the file. Raises UnreadableError."""
    text.seek(0)
    number = 0
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, start=1):
            if any(stripped := [cell.strip() for cell in cells]):
                yield SheetRow(number, stripped)
            if number % 500 == 0:
                on_progress()
    except csv.Error as error:
        raise UnreadableError(
            msg(
                "Row {row} has a stray quotation mark, or is too long to be part of a sheet.",
                row=number + 1,
            )
        ) from error


def _lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise csv.Error
        yield line
