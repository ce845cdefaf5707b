"""The store in a database, SQLite or PostgreSQL. Any number of threads and processes may use it."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path

import sqlalchemy as sa

from rollwise.folders import records_folder
from rollwise.games.game import Json
from rollwise.games.parsing import parse_dice
from rollwise.match import Event
from rollwise.match.log import MOST_EVENTS
from rollwise.people.store import ItemKind, SeatSummary
from rollwise.store import rows, saving
from rollwise.store.database import Database, among
from rollwise.store.privacy import hide
from rollwise.store.records import write_record_file
from rollwise.store.rows import conditions, latest
from rollwise.store.schema import (
    events,
    holders,
    lapsed,
    named_rules,
    practice,
    requests,
    seats,
    summaries,
    tables,
)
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

#: Seconds for which a lapsed link still says that it has lapsed.
_LAPSE_REMEMBERED = 90 * 24 * 3600
_EVENTS = (
    sa.select(*events.c[Event._fields])
    .where(events.c.table_id == sa.bindparam("id"))
    .where(events.c.version.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(events.c.version)
)
_OVER = tables.c.status == "over"
#: The column that holds each shelf's items.
_SHELVES = {"practice": practice.c.attempts, "rules": named_rules.c.named}


def _is_current(method: int) -> sa.ColumnElement[bool]:
    """Whether a summary is of its game as that now stands, with a date that can be shown."""
    return sa.and_(
        summaries.c.table_id == tables.c.id,
        summaries.c.method == method,
        summaries.c.summary["version"].as_integer() == tables.c.version,
        tables.c.started.between(0, rows.LATEST_TIME),
    )


class SqlStore:
    """The database at a URL; by default the one in ROLLWISE_DATABASE, or the user's own file."""

    def __init__(self, url: str | None = None) -> None:
        self.database = Database(url)
        hide(records_folder())

    def close(self) -> None:
        self.database.close()

    def save(self, *changes: NewTable | Change) -> None:
        saving.save(self.database, changes)

    def delete(self, id: str) -> None:
        with self.database.writing() as connection:
            if not connection.execute(tables.delete().where(tables.c.id == id)).rowcount:
                raise no_such_table(id)

    def row(self, id: str) -> TableRow:
        with self.database.reading() as connection:
            return rows.one(connection, id)

    def events(self, id: str, after: int, last: int) -> list[Event]:
        with self.database.reading() as connection:
            found = connection.execute(_EVENTS, {"id": id, "first": after + 1, "last": last})
            return [Event(kind, seat, move, parse_dice(dice)) for kind, seat, move, dice in found]

    def seat_tokens(self, id: str) -> set[SeatToken]:
        with self.database.reading() as connection:
            return saving.holders_of(connection, id)

    def requests(self, id: str) -> list[SeatRequest]:
        return self.requests_at([id])[id]

    def ids(self, wanted: Selection, limit: int | None = None) -> list[str]:
        return self._ids(*conditions(wanted), limit=limit)

    def _ids(self, *where: sa.ColumnElement[bool], limit: int | None = None) -> list[str]:
        with self.database.reading() as connection:
            return list(connection.scalars(latest("updated", *where, limit=limit)))

    def rows(
        self, wanted: Selection, limit: int | None, on_damage: OnDamage, order: Order = "started"
    ) -> list[TableRow]:
        ids = latest(order, *conditions(wanted), limit=limit)
        with self.database.reading() as connection:
            return list(rows.several(connection, ids, order, on_damage))

    def seats_by_table(self, token_hash: str) -> dict[str, list[int]]:
        query = sa.select(holders.c.table_id, holders.c.seat).filter_by(token_hash=token_hash)
        found = defaultdict(list)
        with self.database.reading() as connection:
            for id, seat in connection.execute(query.order_by(holders.c.seat)):
                found[id].append(seat)
        return dict(found)

    def write_record(self, row: TableRow, text: str, folder: Path | None) -> str | None:
        with self.database.writing() as connection:
            now = saving.locked_row(connection, row.id)  # so that only one process finds it owed
            if now.record is not None or not now.over or now.scores != row.scores:
                return now.record
            folder = folder or Path(row.records_folder or records_folder())
            path = str(write_record_file(text, row.updated, folder))
            connection.execute(tables.update().filter_by(id=row.id).values(record=path))
        return path

    # Statistics

    def unsummarised(self, wanted: Selection, method: int) -> list[str]:
        return self._ids(_OVER, ~sa.exists().where(_is_current(method)), *conditions(wanted))

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Json]]) -> None:
        # The lock makes two processes that summarise the same games take turns.
        there = sa.select(tables.c.id).where(tables.c.id.in_(games)).order_by(tables.c.id)
        with self.database.writing() as connection:
            if values := [
                {"table_id": id, "seat": seat, "method": method, "summary": summary}
                for id in connection.scalars(there.with_for_update())
                for seat, summary in enumerate(games[id])
            ]:
                connection.execute(summaries.delete().where(summaries.c.table_id.in_(games)))
                connection.execute(summaries.insert(), values)

    def summaries(self, wanted: Selection, method: int, bots: bool) -> Iterator[SeatSummary]:
        same_seat = _is_current(method) & (summaries.c.seat == seats.c.seat)
        query = (
            sa.select(seats.c.name, seats.c.assisted, tables.c.started, summaries.c.summary)
            .add_columns(tables.c.id, seats.c.bot)
            .select_from(tables.join(seats).join(summaries, same_seat))
            .where(_OVER, *conditions(wanted), sa.true() if bots else seats.c.bot.is_(None))
            .order_by(tables.c.started, tables.c.id, seats.c.seat)
        )
        with self.database.reading() as connection:
            yield from map(SeatSummary._make, connection.execute(query))

    def count_summarised(self, wanted: Selection, method: int) -> int:
        done = sa.exists().where(_is_current(method))
        query = sa.select(sa.func.count()).where(_OVER, done, *conditions(wanted))
        with self.database.reading() as connection:
            return connection.execute(query).scalar_one()

    # Shelves

    def items(self, shelf: ItemKind, owner: str) -> dict[str, Json]:
        item = _SHELVES[shelf]
        query = sa.select(item.table.c.key, item).filter_by(owner=owner).order_by("key")
        with self.database.reading() as connection:
            return dict(connection.execute(query).all())

    def keep_items(self, shelf: ItemKind, owner: str, items: Mapping[str, Json | None]) -> None:
        table, column = _SHELVES[shelf].table, _SHELVES[shelf].name
        with self.database.writing() as connection:
            dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
            for key, item in sorted(items.items()):
                if item is None:
                    connection.execute(table.delete().filter_by(owner=owner, key=key))
                    continue
                new = dialect.insert(table).values(owner=owner, key=key, **{column: item})
                connection.execute(
                    new.on_conflict_do_update(index_elements=["owner", "key"], set_={column: item})
                )

    # For a server's maintenance

    def versions(self, ids: Sequence[str]) -> dict[str, int]:
        with self.database.reading() as connection:
            query = sa.select(tables.c.id, tables.c.version)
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
        """Some of the servers' tables that have waited for a bot since then."""
        waiting = (tables.c.status == "bot", tables.c.hosted, tables.c.updated < when)
        return self._ids(*waiting, tables.c.version < MOST_EVENTS, limit=200)

    def drop_lobbies(self, unchanged_since: float) -> None:
        """Drop the lobbies that nobody came to, and remember for a while that they lapsed."""
        now = time.time()
        old = tables.delete().where(tables.c.status == "lobby", tables.c.updated < unchanged_since)
        with self.database.writing() as connection:
            if dropped := connection.scalars(old.returning(tables.c.id)).all():
                connection.execute(lapsed.insert(), [{"id": id, "dropped": now} for id in dropped])
            connection.execute(lapsed.delete().where(lapsed.c.dropped < now - _LAPSE_REMEMBERED))
