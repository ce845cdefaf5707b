"""Splitting a CSV file into rows of cells."""

import codecs
import csv
import io
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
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


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("rollwise.windows-1252", _as_windows_1252)


@contextmanager
def text_of(file: IO[bytes]) -> Iterator[IO[str]]:
    """A file from its start: UTF-16 if it is so marked, or else UTF-8, or else Windows-1252."""
    file.seek(0)
    wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    file.seek(0)
    text = io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", "rollwise.windows-1252")
    try:
        yield text
    finally:
        text.detach()  # or it would close the file


def rows_of(
    file: IO[bytes], delimiter: str, on_progress: Callable[[], object] = lambda: None
) -> Generator[SheetRow, None, None]:
    """The rows that are not empty. Raises UnreadableError."""
    number = 0
    with text_of(file) as text:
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
