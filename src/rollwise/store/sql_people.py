"""The `PeopleStore` in SQL: summaries of games, answers to puzzles, and named rules."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module

import sqlalchemy as sa

from rollwise.games.game import Json
from rollwise.people.store import ItemKind, SeatSummary, Summary
from rollwise.store import rows
from rollwise.store.rows import conditions
from rollwise.store.schema import (
    named_rules,
    practice,
    seats,
    summaries,
    tables,
)
from rollwise.store.sql_tables import SqlTableStore
from rollwise.tables.store import (
    Selection,
)

_OVER = tables.c.status == "over"
#: The column that holds each kind of item.
_ITEMS = {"practice": practice.c.attempts, "rules": named_rules.c.named}


def _is_current(method: int) -> sa.ColumnElement[bool]:
    """Whether a summary is by this method and of its game's latest version, with a valid date."""
    return sa.and_(
        summaries.c.table_id == tables.c.id,
        summaries.c.method == method,
        summaries.c.summary["version"].as_integer() == tables.c.version,
        tables.c.started.between(0, rows.LATEST_TIME),
    )


class SqlPeopleStore(SqlTableStore):
    def unsummarised(self, wanted: Selection, method: int) -> list[str]:
        return self._ids(_OVER, ~sa.exists().where(_is_current(method)), *conditions(wanted))

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Summary]]) -> None:
        # Locking the rows makes two processes that summarise the same games take turns.
        existing = sa.select(tables.c.id).where(tables.c.id.in_(games)).order_by(tables.c.id)
        with self.database.writing() as connection:
            if values := [
                {"table_id": id, "seat": seat, "method": method, "summary": summary}
                for id in connection.scalars(existing.with_for_update())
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

    def items(self, kind: ItemKind, owner: str) -> dict[str, Json]:
        item = _ITEMS[kind]
        query = sa.select(item.table.c.key, item).filter_by(owner=owner).order_by("key")
        with self.database.reading() as connection:
            return dict(connection.execute(query).all())

    def keep_items(self, kind: ItemKind, owner: str, items: Mapping[str, Json | None]) -> None:
        table, column = _ITEMS[kind].table, _ITEMS[kind].name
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
