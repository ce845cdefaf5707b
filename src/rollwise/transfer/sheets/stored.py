"""The games that earlier sheets brought in, as those sheets had them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rollwise.games.pad.pad import EMPTY
from rollwise.match import Event
from rollwise.match.details import day_of
from rollwise.match.dice import SheetDice, TotalsDice
from rollwise.match.seats import name_key
from rollwise.match.stamps import is_by_hand, is_from_a_sheet
from rollwise.tables.store import Selection, TableRow, TableStore
from rollwise.transfer.finding import digest
from rollwise.transfer.sheets.game import Points
from rollwise.transfer.sheets.likeness import ANY

SOURCES = SheetDice.source, TotalsDice.source
_AT_A_TIME = 500


class StoredGame(NamedTuple):
    id: str
    day: str | None
    #: The seats that the sheet filled, with the key of each one's name and its points.
    seats: tuple[int, ...]
    names: tuple[str, ...]
    cards: tuple[Points, ...]
    totals: Points
    #: Whether a person typed it in, so that no sheet may mend it.
    is_typed: bool


def sheet_rows(store: TableStore, visitor: str | None) -> Iterator[TableRow]:
    """Those in the bin too, a page at a time."""
    wanted = Selection(held_by=visitor, deleted=None, sources=SOURCES)
    while rows := store.rows(wanted, _AT_A_TIME):
        yield from (row for row in rows if visitor or not row.origin)  # The rest are visitors'.
        wanted = wanted._replace(older_than=(rows[-1].started, rows[-1].id))


def is_untouched(row: TableRow) -> bool:
    """Whether a game is just as it came in."""
    is_reseated = any(seat.changed for seat in row.seats)
    return row.version == len(row.seats) and not row.changed and not is_reseated


def stored_games(store: TableStore, rows: list[TableRow]) -> Iterator[StoredGame]:
    for start in range(0, len(rows), _AT_A_TIME):
        logs = store.logs([row.id for row in rows[start : start + _AT_A_TIME]])
        for row in rows[start : start + _AT_A_TIME]:
            if cards := as_written(logs[row.id]):
                seats = (row.seats[seat] for seat in cards)
                names = tuple(ANY if is_by_hand(e.changed) else name_key(e.name) for e in seats)
                day = ANY if is_by_hand(row.changed.get("started", 0)) else day_of(row.started)
                totals = tuple(row.scores[seat] or 0 for seat in cards)
                is_typed = is_by_hand(logs[row.id][0].at)
                points = tuple(cards.values())
                yield StoredGame(row.id, day, tuple(cards), names, points, totals, is_typed)


def content_id(day: str | None, names: Iterable[str], cards: Iterable[Points]) -> str:
    """An id for what a sheet says of a game, whatever its number there."""
    return digest(json.dumps([day, sorted(zip(map(name_key, names), cards, strict=True))]))[:16]


def content_id_of(row: TableRow, log: Sequence[Event]) -> str | None:
    """None unless the game came from a sheet."""
    if row.dice_source not in SOURCES or not log or is_by_hand(log[0].at):
        return None
    cards = as_written(log)
    return content_id(day_of(row.started), (row.seats[at].name for at in cards), cards.values())


def as_written(log: Sequence[Event]) -> dict[int, Points]:
    """By seat, the points that a sheet last gave, without any person's mends."""
    cards: dict[int, list[int]] = {}
    for event in log:
        match event.move.split():
            case ["card" | "total", *points] if is_by_hand(event.at) == is_by_hand(log[0].at):
                cards.setdefault(event.seat, list(map(int, points)))
            case ["put", "column", "removed"] if is_from_a_sheet(event.at):
                cards.pop(event.seat, None)
            case ["put", cell, value, *_] if is_from_a_sheet(event.at) and event.seat in cards:
                place = int(cell) if cell.lstrip("-").isdecimal() else 0
                if place < len(cards[event.seat]) and (value.isdecimal() or value == EMPTY):
                    cards[event.seat][place] = 0 if value == EMPTY else int(value)
    return {seat: tuple(points) for seat, points in sorted(cards.items())}
