"""Writing new tables and changes in SQL. A change fails if its table has moved on meanwhile."""

import json
import secrets
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa

from rollwise.games.game import Json
from rollwise.match import Event, Seat
from rollwise.match.seats import name_key
from rollwise.store import rows
from rollwise.store.database import CHANNEL, Database
from rollwise.store.records import remove_record_file
from rollwise.store.schema import events, holders, put_away, requests, seats, summaries, tables
from rollwise.tables.errors import stale, table_exists
from rollwise.tables.store import Change, NewTable, SeatToken, TableRow

_ADVANCE = tables.update().where(
    tables.c.id == sa.bindparam("this"), tables.c.version == sa.bindparam("seen")
)
_ADVANCE_UNLESS_DELETED = _ADVANCE.where(tables.c.binned.is_(None))
_ADD_TABLE, _ADD_SEATS = tables.insert(), seats.insert()
# SQLAlchemy takes longer over each event than the database does, so this goes to the driver.
_INTO_EVENTS, _EVENT = f"INSERT INTO events ({', '.join(events.c.keys())})", "?, ?, ?, ?, ?, ?, ?"
_ADD_EVENTS = f"{_INTO_EVENTS} VALUES ({_EVENT})"
_TOKENS = sa.select(holders.c.token_hash, holders.c.seat).filter_by(table_id=sa.bindparam("id"))
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("news", type_=sa.Text)))


def save(database: Database, changes: Sequence[NewTable | Change]) -> None:
    match changes:
        case [Change(id, int(seen), [event], fields) as one] if _is_plain(one):
            return _append(database, id, seen, event, _columns(fields))
    old_records = []
    with database.writing() as connection:
        for change in changes:
            if isinstance(change, NewTable):
                _add(connection, change)
                continue
            if "record" in change.fields:
                old_records.append(locked_row(connection, change.id).record)
            _advance(database, connection, change)
            _change_parts(connection, change)
    for path in filter(None, old_records):
        remove_record_file(path)
    return None


def _is_plain(change: Change) -> bool:
    """Whether a change touches only the log and the row, as a move does."""
    return change == Change(*change[:4]) and not change.fields.keys() & {"record", "binned"}


def locked_row(connection: sa.Connection, id: str) -> TableRow:
    """Read a table's row, and keep other writers from it until this transaction ends."""
    connection.execute(sa.select(tables.c.id).where(tables.c.id == id).with_for_update())
    return rows.one(connection, id)


def _add(connection: sa.Connection, new: NewTable) -> None:
    row = new.row
    try:
        connection.execute(
            _ADD_TABLE, _columns({name: getattr(row, name) for name in rows.COLUMNS})
        )
    except sa.exc.IntegrityError as error:
        raise table_exists(row.id) from error
    _add_seats(connection, row.id, 0, row.seats)
    _add_events(connection, row.id, 0, new.events)
    _add_tokens(connection, row.id, new.tokens)


def _columns(fields: Mapping[str, Any]) -> Json:
    """The fields, with the columns that only SQL has."""
    searchable = {"note_key": name_key(fields["note"])} if "note" in fields else {}
    return {**fields, **searchable, "touch": secrets.randbits(31)}


def _add_seats(connection: sa.Connection, id: str, first: int, new: Sequence[Seat]) -> None:
    values = [{"table_id": id, "seat": at, **seat._asdict()} for at, seat in enumerate(new, first)]
    connection.execute(_ADD_SEATS, values)


def _advance(database: Database, connection: sa.Connection, change: Change) -> None:
    """Change the row and add the events. That locks the row for the rest of the change."""
    id = change.id
    seen = locked_row(connection, id).version if change.seen is None else change.seen
    kept = 0 if change.rewrites else seen
    version = kept + len(change.events)
    values = {**_columns(change.fields), "version": version, "this": id, "seen": seen}
    is_play = change.seen is not None and "binned" not in change.fields
    if not connection.execute(_ADVANCE_UNLESS_DELETED if is_play else _ADVANCE, values).rowcount:
        raise stale(seen, rows.one(connection, id).version)
    if change.rewrites:
        connection.execute(events.delete().filter_by(table_id=id))
        connection.execute(summaries.delete().filter_by(table_id=id))
    _add_events(connection, id, kept, change.events)
    if change.events:
        announce(database, connection, id, version)


def announce(database: Database, connection: sa.Connection, id: str, version: int) -> None:
    """Tell the other servers, if there can be any, once the transaction commits."""
    if database.shared:
        connection.execute(_NOTIFY, {"news": _news(database, id, version)})


def _change_parts(connection: sa.Connection, change: Change) -> None:
    """Write the rest of a change: seats, tokens, requests, and who has put the game away."""

    def delete(part: sa.Table, **which: object) -> None:
        connection.execute(part.delete().filter_by(table_id=change.id, **which))

    if change.added:
        count = sa.select(sa.func.count()).select_from(seats).filter_by(table_id=change.id)
        _add_seats(connection, change.id, connection.execute(count).scalar_one(), change.added)
    for at, fields in change.seats.items():
        connection.execute(seats.update().filter_by(table_id=change.id, seat=at).values(**fields))
    if change.vacated is not None:
        delete(holders, seat=change.vacated)
        delete(requests, seat=change.vacated)
    for token_hash, seat in change.revoked:
        delete(holders, token_hash=token_hash, seat=seat)
    if change.tokens:
        _add_tokens(connection, change.id, set(change.tokens) - seat_tokens(connection, change.id))
    for request in filter(None, (change.asked, change.answered)):
        delete(requests, kind=request.kind, seat=request.seat)
    if change.asked:
        connection.execute(requests.insert(), {"table_id": change.id, **change.asked._asdict()})
    for token_hash, hidden in change.put_away.items():
        delete(put_away, token_hash=token_hash)
        if hidden:
            connection.execute(put_away.insert(), {"table_id": change.id, "token_hash": token_hash})


def seat_tokens(connection: sa.Connection, id: str) -> set[SeatToken]:
    return {(token_hash, seat) for token_hash, seat in connection.execute(_TOKENS, {"id": id})}


def _add_tokens(connection: sa.Connection, id: str, new: Collection[SeatToken]) -> None:
    if values := [{"table_id": id, "token_hash": token, "seat": seat} for token, seat in new]:
        connection.execute(holders.insert(), values)


def _event_row(id: str, version: int, event: Event) -> tuple[object, ...]:
    """In the order of the columns."""
    kind, seat, move, dice, at = event
    return id, version, kind, seat, str(move), "%d" * len(dice) % tuple(dice), at


def _add_events(connection: sa.Connection, id: str, after: int, played: Sequence[Event]) -> None:
    if values := [_event_row(id, at, event) for at, event in enumerate(played, start=after + 1)]:
        mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
        connection.exec_driver_sql(_ADD_EVENTS.replace("?", mark), values)


def _append(database: Database, id: str, seen: int, event: Event, fields: Json) -> None:
    """Add one event, and change some fields of the row."""
    values = [json.dumps(value) if name in rows.JSON else value for name, value in fields.items()]
    advance, added = (*values, seen + 1, id, seen), _event_row(id, seen + 1, event)
    with database.writing_directly() as cursor:
        if database.shared:
            news = _news(database, id, seen + 1)
            cursor.execute(_append_in_one_statement(*fields), (*advance, *added, news))
            is_added = cursor.rowcount
        else:
            cursor.execute("BEGIN IMMEDIATE")
            cursor.execute(_advance_statement(*fields), advance)
            if is_added := cursor.rowcount:
                cursor.execute(_ADD_EVENTS, added)
            cursor.execute("COMMIT")
    if not is_added:
        with database.reading() as connection:
            raise stale(seen, rows.one(connection, id).version)


@cache
def _advance_statement(*changed: str) -> str:
    fields = ", ".join(f"{name} = ?" for name in (*changed, "version"))
    return f"UPDATE tables SET {fields} WHERE id = ? AND version = ? AND binned IS NULL"


@cache
def _append_in_one_statement(*changed: str) -> str:
    """On PostgreSQL this makes a move one round trip, not five."""
    return (
        f"WITH advanced AS ({_advance_statement(*changed)} RETURNING id), "
        f"added AS ({_INTO_EVENTS} SELECT {_EVENT} FROM advanced RETURNING version) "
        f"SELECT pg_notify('{CHANNEL}', ?) FROM added"
    ).replace("?", "%s")


def _news(database: Database, id: str, version: int) -> str:
    """The notification that other servers' `listen` receives when the transaction commits."""
    return f"{database.writer_id} {id} {version}"
