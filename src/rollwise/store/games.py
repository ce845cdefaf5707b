"""Tables in the database: their seats and their events."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple, get_args

import sqlalchemy as sa

from rollwise.games.game import Json
from rollwise.games.parsing import parse_dice, quote
from rollwise.match import Event, Seat
from rollwise.store.database import among
from rollwise.store.errors import DamagedGameError, NoSuchTableError
from rollwise.store.schema import events, holders, lapsed, put_away, seats, summaries, tables

#: What a table waits for: players to join, a person's move, a bot's, anybody's return, or nothing.
Status = Literal["lobby", "person", "bot", "paused", "over"]
_STATUSES = get_args(Status)
#: Seconds for which a lapsed link still says that it has lapsed.
_LAPSE_REMEMBERED = 90 * 24 * 3600
#: The year 3000. Later times cannot be shown as dates on every system.
LATEST_TIME = 32_503_766_400
#: Hears of each damaged game that a list leaves out.
OnDamage = Callable[[DamagedGameError], object]


class Row(NamedTuple):
    """All that is kept of a table, its events aside."""

    id: str
    game: str
    rules: Json
    dice: Json
    #: Whether people play it from different devices.
    online: bool
    #: Whether the coach comments, and hints are open even online.
    coaching: bool
    #: Whether a server made it, and so owes its bots' moves.
    hosted: bool
    started: float
    #: When the game last went forward. An idle seat's time runs from here.
    updated: float
    records_folder: str | None
    #: The text record's path: None while it is owed, empty for a game that was played elsewhere.
    record: str | None
    rematch: str | None
    version: int
    status: Status
    scores: Sequence[int]
    winners: Sequence[int]
    to_move: int | None
    seats: tuple[Seat, ...]

    @property
    def over(self) -> bool:
        return self.status == "over"


_COLUMNS = Row._fields[:-1]
_JSON = [name for name in _COLUMNS if isinstance(tables.c[name].type, sa.JSON)]
# JSON is read as text, so that one game's damage does not fail the whole query.
_ROWS = sa.select(
    *(tables.c[name].cast(sa.Text) if name in _JSON else tables.c[name] for name in _COLUMNS),
    *seats.c[Seat._fields],
).outerjoin_from(tables, seats)
_ROW = _ROWS.where(tables.c.id == sa.bindparam("id")).order_by(seats.c.seat)
_EVENTS = (
    sa.select(*events.c[Event._fields])
    .where(events.c.table_id == sa.bindparam("id"))
    .where(events.c.version.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(events.c.version)
)
_ADD_EVENTS = events.insert()


def _read(parts: Sequence[sa.Row[Any]]) -> Row:
    """A table from its lines of the query, one for each seat. Raises DamagedGameError."""
    columns = dict(zip(_COLUMNS, parts[0], strict=False))
    try:
        columns |= {name: json.loads(columns[name]) for name in _JSON}
    except (TypeError, ValueError, RecursionError) as error:
        raise DamagedGameError(columns["id"], "a column is not JSON") from error
    found = Row(**columns, seats=tuple(Seat._make(part[len(_COLUMNS) :]) for part in parts))
    if flaw := _flaw(found):
        raise DamagedGameError(found.id, flaw)
    return found


def _flaw(found: Row) -> str | None:
    def numbers(items: object) -> bool:
        return isinstance(items, list) and all(isinstance(item, int) for item in items)

    places = range(len(found.seats))
    if not all(isinstance(seat.name, str) for seat in found.seats):
        return "a seat is missing"
    if not numbers(found.scores) or len(found.scores) != len(places):
        return "its scores do not match its seats"
    if not numbers(found.winners) or not {*found.winners, found.to_move or 0} <= set(places):
        return "it names a seat that it does not have"
    times = (found.started, found.updated)
    if not all(isinstance(when, int | float) and 0 <= when < LATEST_TIME for when in times):
        return "its date is impossible"
    if not (isinstance(found.rules, dict) and isinstance(found.dice, dict)):
        return "its rules or its dice cannot be read"
    if found.status not in _STATUSES or not isinstance(found.version, int):
        return "its status cannot be read"
    return None


def held_by(token_hash: str | None) -> sa.ColumnElement[bool]:
    """The condition for tables where a token holds a seat; for None, every table."""
    if token_hash is None:
        return sa.true()
    held = sa.select(holders.c.table_id).where(holders.c.token_hash == token_hash)
    return tables.c.id.in_(held)


def waiting_for(token_hash: str) -> sa.ColumnElement[bool]:
    """The condition for online tables where it is a token's turn."""
    theirs = sa.select(holders.c.table_id, holders.c.seat).where(holders.c.token_hash == token_hash)
    turn = sa.tuple_(tables.c.id, tables.c.to_move).in_(theirs)
    return tables.c.online & (tables.c.status == "person") & turn


def not_put_away_by(token_hash: str) -> sa.ColumnElement[bool]:
    hidden = sa.select(put_away.c.table_id).where(put_away.c.token_hash == token_hash)
    return tables.c.id.not_in(hidden)


def set_put_away(connection: sa.Connection, id: str, token_hash: str, hidden: bool) -> None:
    lock(connection, id)
    connection.execute(put_away.delete().filter_by(table_id=id, token_hash=token_hash))
    if hidden:
        connection.execute(put_away.insert(), {"table_id": id, "token_hash": token_hash})


def row(connection: sa.Connection, id: str) -> Row:
    if parts := connection.execute(_ROW, {"id": id}).all():
        return _read(parts)
    if connection.scalar(lapsed.select().where(lapsed.c.id == id)):
        raise NoSuchTableError(
            "This link has lapsed: its seats were never filled. Ask for a new one."
        )
    raise NoSuchTableError(f"There is no game {quote(id)}.")


def lock(connection: sa.Connection, id: str) -> None:
    """Make every other writer of a table wait for this transaction."""
    connection.execute(sa.select(tables.c.id).where(tables.c.id == id).with_for_update())


def rows(
    connection: sa.Connection, wanted: sa.ColumnElement[bool], on_damage: OnDamage
) -> Iterator[Row]:
    """The sound tables that are wanted, newest first."""
    query = _ROWS.where(wanted).order_by(tables.c.started.desc(), tables.c.id, seats.c.seat)
    for _, parts in groupby(connection.execute(query), key=lambda part: part[0]):
        try:
            yield _read(list(parts))
        except DamagedGameError as damage:
            on_damage(damage)


def ids(
    connection: sa.Connection, *conditions: sa.ColumnElement[bool], limit: int | None = None
) -> list[str]:
    """The tables that meet the conditions, the last played first."""
    query = sa.select(tables.c.id).where(*conditions).order_by(tables.c.updated.desc())
    return list(connection.scalars(query.limit(limit)))


def versions(connection: sa.Connection, of: Sequence[str]) -> dict[str, int]:
    query = sa.select(tables.c.id, tables.c.version).where(among(connection, tables.c.id, of))
    return dict(connection.execute(query).all())


def events_between(connection: sa.Connection, id: str, after: int, last: int) -> list[Event]:
    found = connection.execute(_EVENTS, {"id": id, "first": after + 1, "last": last})
    return [Event(kind, seat, move, parse_dice(dice)) for kind, seat, move, dice in found]


def add(connection: sa.Connection, new: Row, played: Sequence[Event] = ()) -> None:
    """Keep a new table, whose row already counts these events."""
    connection.execute(tables.insert(), dict(zip(_COLUMNS, new, strict=False)))
    connection.execute(
        seats.insert(),
        [{"table_id": new.id, "seat": at, **seat._asdict()} for at, seat in enumerate(new.seats)],
    )
    add_events(connection, new.id, 0, played)


def event_row(id: str, version: int, event: Event) -> Json:
    return {
        "table_id": id,
        "version": version,
        "kind": event.kind,
        "seat": event.seat,
        "move": str(event.move),
        "dice": "".join(map(str, event.dice)),
    }


def add_events(connection: sa.Connection, id: str, after: int, played: Sequence[Event]) -> None:
    if values := [event_row(id, at, event) for at, event in enumerate(played, start=after + 1)]:
        connection.execute(_ADD_EVENTS, values)


def change(connection: sa.Connection, id: str, **changes: object) -> None:
    connection.execute(tables.update().where(tables.c.id == id).values(changes))


def change_seat(connection: sa.Connection, id: str, seat: int, **changes: object) -> None:
    query = seats.update().where(seats.c.table_id == id, seats.c.seat == seat)
    connection.execute(query.values(changes))


def delete(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    """Drop the tables that meet the conditions, and say how many there were."""
    return connection.execute(tables.delete().where(*conditions)).rowcount


def forget_summaries(connection: sa.Connection, id: str) -> None:
    """Take a game out of the statistics, until they next find it finished."""
    connection.execute(summaries.delete().where(summaries.c.table_id == id))


def drop_lobbies(connection: sa.Connection, unchanged_since: float) -> None:
    """Drop the lobbies that nobody came to, and remember for a while that they lapsed."""
    now = time.time()
    old = tables.delete().where(tables.c.status == "lobby", tables.c.updated < unchanged_since)
    if dropped := connection.scalars(old.returning(tables.c.id)).all():
        connection.execute(lapsed.insert(), [{"id": id, "dropped": now} for id in dropped])
    connection.execute(lapsed.delete().where(lapsed.c.dropped < now - _LAPSE_REMEMBERED))
