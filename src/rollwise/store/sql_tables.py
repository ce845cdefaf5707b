"""The `TableStore` in SQL, and what a server asks about many tables at once."""

import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import starmap
from typing import Any

import sqlalchemy as sa

from rollwise.games.parsing import FACES, parse_dice
from rollwise.match import Event
from rollwise.match.log import MOST_EVENTS
from rollwise.store import rows, saving
from rollwise.store.database import Database, among
from rollwise.store.rows import conditions, latest
from rollwise.store.schema import events, holders, lapsed, requests, tables
from rollwise.tables import slow
from rollwise.tables.errors import no_such_table
from rollwise.tables.store import (
    Change,
    NewTable,
    OnDamage,
    Order,
    SeatRequest,
    SeatToken,
    Selection,
    TableRow,
)

#: Seconds for which the link of a dropped lobby still explains what happened.
_LAPSE_REMEMBERED = 90 * 24 * 3600
_EVENTS = (
    sa.select(*events.c[Event._fields])
    .where(events.c.table_id == sa.bindparam("id"))
    .where(events.c.version.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(events.c.version)
)
_FACE_OF_DIGIT = {str(face): face for face in FACES}
_DELETE = tables.delete().where(tables.c.id == sa.bindparam("id"))


def _event(kind: Any, seat: int, move: str, dice: str, at: int) -> Event:
    try:
        return Event(kind, seat, move, tuple(map(_FACE_OF_DIGIT.__getitem__, dice)), at)
    except KeyError:  # This says what is wrong with them.
        return Event(kind, seat, move, parse_dice(dice), at)


class SqlTableStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def save(self, *changes: NewTable | Change) -> None:
        saving.save(self.database, changes)

    def delete(self, *ids: str) -> None:
        with self.database.writing() as connection:
            for id in ids:
                if not connection.execute(_DELETE, {"id": id}).rowcount:
                    raise no_such_table(id)

    def row(self, id: str) -> TableRow:
        with self.database.reading() as connection:
            return rows.one(connection, id)

    def copies(self, id: str, id_here: str, visitor: str | None) -> list[TableRow]:
        with self.database.reading() as connection:
            return rows.copies(connection, id, id_here, visitor)

    def events(self, id: str, after: int, last: int) -> list[Event]:
        with self.database.reading() as connection:
            found = connection.execute(_EVENTS, {"id": id, "first": after + 1, "last": last})
            return list(starmap(_event, found.all()))

    def logs(self, ids: Sequence[str]) -> dict[str, list[Event]]:
        query = sa.select(events.c.table_id, *events.c[Event._fields]).order_by(events.c.version)
        found: dict[str, list[Event]] = {id: [] for id in ids}
        with self.database.reading() as connection:
            query = query.where(among(connection, events.c.table_id, ids))
            for id, *event in connection.execute(query):
                found[id].append(_event(*event))
        return found

    def seat_tokens(self, id: str) -> set[SeatToken]:
        with self.database.reading() as connection:
            return saving.seat_tokens(connection, id)

    def requests(self, id: str) -> list[SeatRequest]:
        return self.requests_at([id])[id]

    def ids(self, wanted: Selection, limit: int | None = None) -> list[str]:
        return self._ids(*conditions(wanted), limit=limit)

    def _ids(self, *where: sa.ColumnElement[bool], limit: int | None = None) -> list[str]:
        with self.database.reading() as connection:
            return list(connection.scalars(latest("updated", *where, limit=limit)))

    def rows(
        self,
        wanted: Selection,
        limit: int | None = None,
        on_damage: OnDamage = lambda _: None,
        order: Order = "started",
    ) -> list[TableRow]:
        ids = latest(order, *conditions(wanted), limit=limit)
        with self.database.reading() as connection:
            return list(rows.several(connection, ids, order, on_damage))

    def seats_by_table(self, token_hash: str, ids: Sequence[str]) -> dict[str, list[int]]:
        query = sa.select(holders.c.table_id, holders.c.seat).filter_by(token_hash=token_hash)
        found = defaultdict(list)
        with self.database.reading() as connection:
            query = query.where(among(connection, holders.c.table_id, ids))
            for id, seat in connection.execute(query.order_by(holders.c.seat)):
                found[id].append(seat)
        return dict(found)

    # For a server's maintenance

    def versions(self, ids: Sequence[str]) -> dict[str, int]:
        with self.database.reading() as connection:
            query = sa.select(tables.c.id, tables.c.version).where(tables.c.binned.is_(None))
            return dict(connection.execute(query.where(among(connection, tables.c.id, ids))).all())

    def requests_at(self, ids: Sequence[str]) -> defaultdict[str, list[SeatRequest]]:
        query = sa.select(requests.c.table_id, *requests.c[SeatRequest._fields])
        found = defaultdict(list)
        with self.database.reading() as connection:
            query = query.where(among(connection, requests.c.table_id, ids))
            for id, *request in connection.execute(query.order_by(requests.c.made)):
                found[id].append(SeatRequest._make(request))
        return found

    def bots_waiting_since(self, when: float) -> list[str]:
        """Up to 200 of the servers' tables that have waited for a bot's move since then."""
        waiting = (tables.c.status == "bot", tables.c.hosted, tables.c.updated < when)
        playable = tables.c.version < MOST_EVENTS, tables.c.binned.is_(None)
        return self._ids(*waiting, *playable, limit=200)

    def drop_lobbies(self, unchanged_since: float) -> None:
        """Drop the lobbies that nobody came to, and remember their ids for a while."""
        now = time.time()
        old = tables.delete().where(
            tables.c.status == "lobby",
            tables.c.updated < unchanged_since,
            ~tables.c.slow | (tables.c.updated < now - slow.LOBBY),
        )
        with self.database.writing() as connection:
            if dropped := connection.scalars(old.returning(tables.c.id)).all():
                connection.execute(lapsed.insert(), [{"id": id, "dropped": now} for id in dropped])
            connection.execute(lapsed.delete().where(lapsed.c.dropped < now - _LAPSE_REMEMBERED))
