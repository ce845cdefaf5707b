"""Reading the points or the date in one cell, and escaping text that looks like a formula."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

from rollwise.games.parsing import tidy

_FORMULA = r"""(?=['"\s]*[-=+@＝＋－＠])"""
_NUMBER = re.compile(r"'?\+?(\d{1,6})(?:[.,]0{1,2})?")
_STRUCK = re.compile(r"'?[-‐‑‒–—―−x×✗✘/\\]+")
_TIME = re.compile(r"[ t,]+(\d\d?):(\d\d)(?::(\d\d)\S*)?(?: ?([ap])m)?$")
_NUMERIC_DATE = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_OTHER_DATES = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, 12)


def escaped(text: str) -> str:
    """Text with an apostrophe wherever a spreadsheet would begin a formula.

    That includes after a semicolon: a spreadsheet that expects semicolons between cells starts a
    new cell there, even within quotes.

    >>> escaped("=1+1"), unescaped(escaped("=1+1"))
    ("'=1+1", '=1+1')
    """
    return re.sub(f"(^|;){_FORMULA}", r"\1'", text)


def unescaped(cell: str) -> str:
    return re.sub(f"(^|;)'{_FORMULA}", r"\1", cell)


@lru_cache(1024)
def points_in(cell: str) -> int | None:
    """A whole number, or 0 for a dash or a cross; None for anything else."""
    text = tidy(cell)
    if number := _NUMBER.fullmatch(text):
        return int(number[1])
    return 0 if _STRUCK.fullmatch(text) else None


@lru_cache(1024)
def date_in(cell: str, day_first: bool) -> datetime | None:
    """A date, at noon unless it has a time. `day_first` says how to read 01/02/2024."""
    with suppress(ValueError, OverflowError):
        when = _date(tidy(cell).lstrip("'"), day_first)
        if when and 1971 <= when.year < 3000:  # The same range as in an export.
            return when
    return None


def _date(text: str, day_first: bool) -> datetime | None:
    with suppress(ValueError):
        when = datetime.fromisoformat(text.upper())
        return when if ":" in text else when.replace(hour=12)
    if re.fullmatch(r"[2-6]\d{4}", text):
        return _SPREADSHEET_EPOCH + timedelta(int(text))
    time = _TIME.search(text)
    day = _day(text[: time.start()] if time else text, day_first)
    if not (day and time):
        return day and day.replace(hour=12)
    hour = int(time[1]) % 12 + 12 * (time[4] == "p") if time[4] else int(time[1])
    return day.replace(hour=hour, minute=int(time[2]), second=int(time[3] or 0))


def _day(text: str, day_first: bool) -> datetime | None:
    if parts := _NUMERIC_DATE.fullmatch(text):
        first, mark, second, year = parts.groups()
        order = "%d %m" if day_first or mark == "." else "%m %d"
        return datetime.strptime(f"{first} {second} {year}", f"{order} %{'yY'[len(year) > 2]}")
    words = re.sub(r"^(mon|tue|wed|thu|fri|sat|sun)\w*|(?<=\d)(st|nd|rd|th)\b", "", text)
    for form in _OTHER_DATES:
        with suppress(ValueError):
            return datetime.strptime(" ".join(re.findall(r"\w+", words)), form)
    return None
