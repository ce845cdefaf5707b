"""Bringing an exported game into a room."""

import hashlib
from typing import Any, Literal

from rollwise.match import Match
from rollwise.match.dice import CheckableDice, DiceSource
from rollwise.match.export import Document, dumps, played
from rollwise.tables.errors import NoSuchTableError, TableExistsError
from rollwise.tables.room import Room, checked_seats, new_row
from rollwise.tables.store import NewTable
from rollwise.tables.table import Table, derived_fields

Outcome = Literal["added", "extended", "known"]


def import_game(room: Room, document: Document) -> tuple[Table, Outcome]:
    """Keep a game, once however often it is imported. Raises UnreadableError.

    A file that carries on a game that is here extends it. One that went another way is kept
    beside it, under an id made from its content.
    """
    match = document._replace(seats=checked_seats(document.game, document.seats)).replay()
    if isinstance(match.dice, CheckableDice) and (match.dice.seed is None or not match.over):
        match.dice = DiceSource()  # the seed stayed with the server
    content = hashlib.sha256(dumps(match, document.id, document.started).encode()).hexdigest()
    for id in filter(None, (document.id, content[:12], content[:24])):
        try:
            table = room.table(id)
        except NoSuchTableError:
            try:
                return _add(room, match, id, document.started), "added"
            except TableExistsError:  # the same import, a moment earlier
                table = room.table(id)
        if outcome := _merge(table, match, document):
            return table, outcome
    raise AssertionError("a 96-bit hash named another game")


def _add(room: Room, match: Match[Any], id: str, started: float | None) -> Table:
    row = new_row(match, id=id, record="" if match.over else None)
    row = row._replace(started=started or row.started)
    room.store.save(NewTable(row, match.events))
    return Table(room.store, row, match)


def _merge(table: Table, match: Match[Any], document: Document) -> Outcome | None:
    ours, theirs = played(table.match), played(match)
    shared = min(len(ours), len(theirs))
    bots = [[seat.bot for seat in each.seats] for each in (table.match, match)]
    if table.match.game != match.game or bots[0] != bots[1] or ours[:shared] != theirs[:shared]:
        return None
    if len(theirs) == shared:
        return "known"
    if table.row.online or table.match.real_dice != match.real_dice:
        return None
    fields = derived_fields(match, table.row.seats, match.state)
    fields |= {"dice": match.dice.as_json(), "record": "" if match.over else None}
    news = [event for _, event in document._replace(events=theirs).log(shared)]
    helped = {at: {"assisted": True} for at, seat in enumerate(match.seats) if seat.assisted}
    table.save(table.change(events=news, fields=fields, seats=helped))
    return "extended"
