"""Selecting tables in SQL, and checking each row for damage as it is read."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, get_args

import sqlalchemy as sa

from rollwise.match import Seat
from rollwise.match.dice import ChallengeDice
from rollwise.match.seats import name_key
from rollwise.match.stamps import LATEST_TIME
from rollwise.store.schema import holders, lapsed, put_away, seats, tables
from rollwise.tables.errors import DamagedGameError, NoSuchTableError, no_such_table
from rollwise.tables.store import OnDamage, Order, Selection, Status, TableRow
from rollwise.text.messages import msg

#: Every field but `seats`, which has an SQL table of its own.
COLUMNS = tuple(name for name in TableRow._fields if name != "seats")

_STATUSES = get_args(Status)
JSON = [name for name in COLUMNS if isinstance(tables.c[name].type, sa.JSON)]
# JSON is read as text, so that one game's damage does not fail the whole query.
_ROWS = sa.select(
    *(tables.c[name].cast(sa.Text) if name in JSON else tables.c[name] for name in COLUMNS),
    *seats.c[Seat._fields],
).outerjoin_from(tables, seats)
_ROW = _ROWS.where(tables.c.id == sa.bindparam("id")).order_by(seats.c.seat)
_ID, _ID_HERE, _VISITOR = (
    sa.bindparam(name, type_=sa.String) for name in ("id", "here", "visitor")
)
_HAS_THE_ID = sa.or_(tables.c.id == _ID, tables.c.id == _ID_HERE, tables.c.shared_id == _ID)
_IS_THE_VISITORS = sa.exists().where(
    holders.c.table_id == tables.c.id, holders.c.token_hash == _VISITOR
)
# An import asks this for every game, and building a query takes longer than running it.
_BY_START = _ROWS.order_by(tables.c.started.desc(), tables.c.id.desc(), seats.c.seat)
_COPIES = _BY_START.where(_HAS_THE_ID)
_VISITORS_COPIES = _BY_START.where(_HAS_THE_ID | (tables.c.origin == _ID), _IS_THE_VISITORS)
_LAPSED = lapsed.select().where(lapsed.c.id == sa.bindparam("id"))


def conditions(wanted: Selection) -> Iterator[sa.ColumnElement[bool]]:
    if wanted.statuses:
        # As an expression it has no index, which makes SQLite use the far better one of the dates.
        has_dates = wanted.since is not None or wanted.until is not None
        yield (tables.c.status + "" if has_dates else tables.c.status).in_(wanted.statuses)
    if wanted.online is not None:
        yield tables.c.online == wanted.online
    if wanted.id_starts_with:
        yield tables.c.id.startswith(wanted.id_starts_with, autoescape=True)
    if wanted.started is not None:
        yield tables.c.started == wanted.started
    if wanted.older_than:
        yield sa.tuple_(tables.c.started, tables.c.id) < wanted.older_than
    if wanted.without_record:
        yield tables.c.record.is_(None)
    if wanted.held_by is not None:
        theirs = sa.select(holders.c.table_id).filter_by(token_hash=wanted.held_by)
        # An id narrows the search far more than a token does, so the token is then only checked.
        yield (
            theirs.filter_by(table_id=tables.c.id).exists()
            if wanted.shared_id
            else tables.c.id.in_(theirs)
        )
    if wanted.turn_of is not None:
        played = sa.select(holders.c.table_id, holders.c.seat).filter_by(token_hash=wanted.turn_of)
        yield sa.tuple_(tables.c.id, tables.c.to_move).in_(played)
    if wanted.not_put_away_by is not None:
        hidden = sa.select(put_away.c.table_id).filter_by(token_hash=wanted.not_put_away_by)
        yield tables.c.id.not_in(hidden)
    yield from _book_conditions(wanted)
    yield from _dice_conditions(wanted)


def _book_conditions(wanted: Selection) -> Iterator[sa.ColumnElement[bool]]:
    if wanted.deleted is not None:
        yield tables.c.binned.is_not(None) if wanted.deleted else tables.c.binned.is_(None)
    if wanted.binned_before is not None:
        yield tables.c.binned < wanted.binned_before
    if wanted.since is not None:
        yield tables.c.started >= wanted.since
    if wanted.until is not None:
        yield tables.c.started <= wanted.until
    if wanted.game:
        yield tables.c.game == wanted.game
    if wanted.rule_set:  # As text, so that one game's damaged JSON does not fail the query.
        yield tables.c.rules.cast(sa.Text).contains(f'"rules": "{wanted.rule_set}"')
    if wanted.names:
        named = seats.alias()
        yield tables.c.id.in_(sa.select(named.c.table_id).where(named.c.name.in_(wanted.names)))
    if wanted.note:
        yield tables.c.note_key.contains(name_key(wanted.note), autoescape=True)
    if wanted.shared_id:
        yield tables.c.shared_id == wanted.shared_id
    if wanted.has_blank_seat:
        yield tables.c.scores.cast(sa.Text).contains("null")
    if wanted.has_courses:
        shared = tables.alias().c.shared_id
        repeated = sa.select(shared).where(shared.is_not(None)).group_by(shared)
        yield tables.c.shared_id.in_(repeated.having(sa.func.count() > 1))
    if wanted.not_ids:
        yield tables.c.id.not_in(wanted.not_ids)
    if wanted.without_ending:
        yield tables.c.ending.cast(sa.Text) == "{}"


def _dice_conditions(wanted: Selection) -> Iterator[sa.ColumnElement[bool]]:
    dice = tables.c.dice.cast(sa.Text)
    if wanted.sources:
        yield dice.in_([json.dumps({"source": each}) for each in wanted.sources])
    if wanted.challenge:
        yield dice == json.dumps(ChallengeDice(wanted.challenge).as_json())
    elif wanted.challenge is not None:
        yield dice.startswith(f'{{"source": "{ChallengeDice.source}"')


def latest(order: Order, *where: sa.ColumnElement[bool], limit: int | None) -> sa.Select[str]:
    """The query for some tables' ids."""
    return sa.select(tables.c.id).where(*where).order_by(*_latest_first(order)).limit(limit)


def _latest_first(order: Order) -> tuple[sa.ColumnElement[Any], ...]:
    return tables.c[order].desc(), tables.c.id.desc()


def one(connection: sa.Connection, id: str) -> TableRow:
    if results := connection.execute(_ROW, {"id": id}).all():
        return _read(results)
    if connection.scalar(_LAPSED, {"id": id}):
        raise NoSuchTableError(
            msg("This link has lapsed: its seats were never filled. Ask for a new one.")
        )
    raise no_such_table(id)


def copies(connection: sa.Connection, id: str, id_here: str, visitor: str | None) -> list[TableRow]:
    values = {"id": id, "here": id_here, "visitor": visitor}
    found = connection.execute(_VISITORS_COPIES if visitor else _COPIES, values).all()
    return [_read(list(results)) for _, results in groupby(found, key=lambda result: result[0])]


def several(
    connection: sa.Connection, ids: sa.Select[str], order: Order, on_damage: OnDamage
) -> Iterator[TableRow]:
    """The undamaged tables among these, the latest first."""
    query = _ROWS.where(tables.c.id.in_(ids.correlate(None)))
    query = query.order_by(*_latest_first(order), seats.c.seat)
    for _, results in groupby(connection.execute(query), key=lambda result: result[0]):
        try:
            yield _read(list(results))
        except DamagedGameError as damage:
            on_damage(damage)


def _read(results: Sequence[sa.Row[Any]]) -> TableRow:
    """A table from the query's results, one for each of its seats. Raises DamagedGameError."""
    columns = dict(zip(COLUMNS, results[0], strict=False))
    try:
        columns |= {name: json.loads(columns[name]) for name in JSON}
    except (TypeError, ValueError, RecursionError) as error:
        raise DamagedGameError(columns["id"], "a column is not JSON") from error
    row = TableRow(**columns, seats=tuple(Seat._make(each[len(COLUMNS) :]) for each in results))
    if cause := _damage(row):
        raise DamagedGameError(row.id, cause)
    return row


def _damage(row: TableRow) -> str | None:
    """What is wrong with a row, if anything."""

    def numbers(items: object, *others: type) -> bool:
        return isinstance(items, list) and all(isinstance(item, (int, *others)) for item in items)

    places = range(len(row.seats))
    if not all(isinstance(seat.name, str) for seat in row.seats):
        return "a seat is missing"
    if not numbers(row.scores, type(None)) or len(row.scores) != len(places):
        return "its scores do not match its seats"
    if not numbers(row.winners) or not {*row.winners, row.to_move or 0} <= set(places):
        return "it names a seat that it does not have"
    times = (row.started, row.updated)
    if not all(isinstance(when, int | float) and 0 <= when < LATEST_TIME for when in times):
        return "its date is impossible"
    if not (isinstance(row.rules, dict) and isinstance(row.dice, dict)):
        return "its rules or its dice cannot be read"
    if not (isinstance(row.guests, list) and all(isinstance(each, dict) for each in row.guests)):
        return "its guests cannot be read"
    stamps = list(row.changed.values()) if isinstance(row.changed, dict) else None
    if not (numbers(stamps) and numbers([seat.changed for seat in row.seats])):
        return "the times of its changes cannot be read"
    if row.status not in _STATUSES or not isinstance(row.version, int):
        return "its status cannot be read"
    return None
