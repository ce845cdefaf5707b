"""A stamp says when something was changed, so that of two devices' changes the later can stand.

It is in milliseconds since 1970. What has never been changed has the stamp 0.
"""

import time

from rollwise.games.parsing import parse_number
from rollwise.text.messages import msg

#: The start of the year 3000, in seconds. Later times cannot be shown as dates on every system.
LATEST_TIME = 32_503_766_400
_LATEST_STAMP = 2000 * LATEST_TIME
#: A change from a spreadsheet is stamped in minutes, so any change by a person counts as later.
#: Numbers below these are for old pads, whose entries have no stamps and are simply counted.
FIRST_SHEET_STAMP = 10**4
_SHEET_STAMPS = range(FIRST_SHEET_STAMP, 10**10)
_THE_TIME = msg("The time of a change")


def stamp_of(seconds: float) -> int:
    return int(seconds * 1000)


def stamp_after(*seen: int) -> int:
    """The stamp for a change made now.

    It is later than the stamps that it replaces, even if they came from a clock that is ahead.
    """
    return max(stamp_of(time.time()), min(max(seen, default=0) + 1, _LATEST_STAMP))


def sheet_stamp_after(*seen: int) -> int:
    return max(int(time.time() / 60), max(filter(is_from_a_sheet, seen), default=0) + 1)


def is_from_a_sheet(stamp: int) -> bool:
    return stamp in _SHEET_STAMPS


def is_by_hand(stamp: int) -> bool:
    return stamp >= _SHEET_STAMPS.stop


def parse_stamp(value: object) -> int:
    """A stamp from a file. Raises UnreadableError."""
    return parse_number(value, 0, _LATEST_STAMP, _THE_TIME)
