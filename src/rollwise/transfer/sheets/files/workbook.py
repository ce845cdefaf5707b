"""Reading an Excel workbook's tabs."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import cache
from typing import IO, Any

from openpyxl import load_workbook

from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.solvers import Progress
from rollwise.transfer.sheets.files.unpacking import DAMAGED, extent_of
from rollwise.transfer.sheets.grid import Tab, tab_of
from rollwise.transfer.sheets.passed_over import PassedOver

#: A formula that `points_in` can work out, such as =3*4+2.
_ARITHMETIC = re.compile(r"=[\d+* ]+")

# What openpyxl cannot read, such as a chart's styles, does not matter here.
warnings.filterwarnings("ignore", module="openpyxl")


def tabs_of(file: IO[bytes], passed_over: PassedOver, progress: Progress) -> list[Tab]:
    """A formula gives the result that was saved with it. Raises UnreadableError."""
    last_row, last_column = extent_of(file, lambda: progress(0))

    @cache
    def book(results: bool) -> Any:
        return load_workbook(file, read_only=True, data_only=results, keep_links=False)

    def rows_of(at: int, results: bool) -> Iterator[Any]:
        # The size that a tab gives for itself may be too small, or hold a million empty rows.
        sheet = book(results).worksheets[at]
        yield from sheet.iter_rows(1, last_row, 1, last_column, values_only=not results)

    def texts_of(at: int, name: str) -> Iterator[tuple[int, list[str]]]:
        results = None
        with _as_unreadable():
            for number, values in enumerate(rows_of(at, False), start=1):
                if number % 500 == 1:
                    progress(at / len(names))
                if values.count(None) == len(values):
                    continue
                if any(map(_is_formula, values)):
                    # Reading the results costs as much again, so only a tab with formulas does.
                    results = results or enumerate(rows_of(at, True), start=1)
                    saved = next(row for each, row in results if each == number)
                    values = list(map(_result, values, saved))
                    if ... in values:
                        passed_over.add("formulas", name, name)
                yield number, list(map(_text, values))

    with _as_unreadable():
        names = [sheet.title[:100] for sheet in book(False).worksheets]
    return [tab_of(name, texts_of(at, name)) for at, name in enumerate(names)]


@contextmanager
def _as_unreadable() -> Iterator[None]:
    """openpyxl has no error of its own for a damaged file, and raises nearly any."""
    try:
        yield
    except (RollwiseError, MemoryError):
        raise
    except Exception as error:
        raise UnreadableError(DAMAGED) from error


def _is_formula(value: object) -> bool:
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _result(value: object, saved: Any) -> object:
    """A cell's value, or `...` for a formula whose result is unknown."""
    if not _is_formula(value) or saved.value is not None or saved.data_type == "str":
        return saved.value
    return value if _ARITHMETIC.fullmatch(str(value)) else ...


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime():
            return value.date().isoformat() if value.time() == time.min else value.isoformat(" ")
        case float() if value.is_integer():
            return str(int(value))
    return "" if value is ... else str(value)
