"""A game of a sheet, once it has been checked."""

import json
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from rollwise.games.yacht import Yacht
from rollwise.transfer.problems import Problem

#: The points in each box and then the extra points, or else only the total.
Points = tuple[int, ...]


class SheetGame(NamedTuple):
    #: Empty if the game is left out.
    id: str
    #: Its number or name in the sheet.
    label: str
    tab: str
    row: int
    #: Its place among the games of the file.
    order: int
    when: datetime | None
    problems: list[Problem]
    #: Its stored rules, as JSON.
    rules: str = ""
    names: tuple[str, ...] = ()
    cards: tuple[Points, ...] = ()
    totals: Points = ()
    note: str = ""
    #: Whether the sheet gave its id, as one that Rollwise exported does.
    has_own_id: bool = False

    @property
    def day(self) -> str | None:
        return self.when.date().isoformat() if self.when else None

    @property
    def has_cards(self) -> bool:
        return len(self.cards[0]) > 1

    @property
    def yacht(self) -> Yacht:
        return yacht_of(self.rules, len(self.names), is_stored=True)


@lru_cache(64)
def yacht_of(rules: str, seats: int | None = None, is_stored: bool = False) -> Yacht:
    """Raises UnreadableError."""
    read = Yacht.from_stored_rules if is_stored else Yacht.from_rules
    return read(json.loads(rules), seats)
