"""The `PeopleStore` in SQL: summaries and results of games, names, and items."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import Any

import sqlalchemy as sa

from rollwise.games.game import Json
from rollwise.match.stamps import LATEST_TIME
from rollwise.people.store import ItemKind, SeatName, SeatSummary, StoredResult, Summary
from rollwise.store.rows import conditions, latest
from rollwise.store.schema import holders, items, seats, summaries, tables
from rollwise.store.sql_tables import SqlTableStore
from rollwise.tables.store import Selection, revision, stamps_sum

_OVER = tables.c.status == "over"
_HAS_DATE = tables.c.started.between(0, LATEST_TIME)
_RESULTS_AT_A_TIME = 1000
_RESULTS = sa.select(
    *tables.c["id", "started", "game"],
    *(tables.c[name].cast(sa.Text) for name in ("rules", "scores", "winners", "ending")),
    # One row a game is much quicker to read than one a seat. Names have no control characters.
    sa.select(
        sa.func.aggregate_strings(
            seats.c.seat.cast(sa.Text) + sa.func.coalesce(seats.c.bot, "") + "\t" + seats.c.name,
            "\n",
        )
    )
    .where(seats.c.table_id == tables.c.id)
    .scalar_subquery(),
).order_by(tables.c.started, tables.c.id)
_REVISIONS = sa.select(
    *tables.c["id", "version", "rewrites", "started", "coaching"],
    tables.c.changed.cast(sa.Text),
    sa.select(sa.func.sum(seats.c.changed + seats.c.assisted.cast(sa.Integer)))
    .where(seats.c.table_id == tables.c.id)
    .scalar_subquery(),
)


@lru_cache(1024)
def _seat(text: str) -> tuple[str, str | None]:
    """A name and a bot's level, from a line that begins with the seat's one digit."""
    bot, _, name = text[1:].partition("\t")
    return name, bot or None


def _is_current(*methods: int) -> sa.ColumnElement[bool]:
    """Whether a summary is by such a method and of its game's latest version, with a valid date."""
    return sa.and_(
        summaries.c.table_id == tables.c.id,
        summaries.c.method.in_(methods),
        summaries.c.summary["version"].as_integer() == tables.c.version,
        _HAS_DATE,
    )


class SqlPeopleStore(SqlTableStore):
    def unsummarised(self, wanted: Selection, method: int) -> list[str]:
        where = _OVER, ~sa.exists().where(_is_current(method)), *conditions(wanted)
        with self.database.reading() as connection:
            return list(connection.scalars(latest("started", *where, limit=None)))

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

    def summaries(
        self, wanted: Selection, methods: Sequence[int], bots: bool
    ) -> Iterator[SeatSummary]:
        from msgspec.json import decode  # Only now, since it would delay a game's first screen.

        same_seat = _is_current(*methods) & (summaries.c.seat == seats.c.seat)
        query = (
            sa.select(seats.c.name, seats.c.assisted, tables.c.started)
            .add_columns(summaries.c.summary.cast(sa.Text), tables.c.id, seats.c.bot)
            .select_from(tables.join(seats).join(summaries, same_seat))
            .where(_OVER, *conditions(wanted), sa.true() if bots else seats.c.bot.is_(None))
            .order_by(tables.c.started, tables.c.id, seats.c.seat)
        )
        with self.database.reading() as connection:
            for name, assisted, started, text, id, bot in connection.execute(query):
                yield SeatSummary(name, assisted, started, decode(text), id, bot)

    def seat_names(self, wanted: Selection, played_by: str | None = None) -> list[SeatName]:
        query = (
            sa.select(seats.c.name, seats.c.person, sa.func.count(), sa.func.max(tables.c.started))
            .join_from(tables, seats)
            .where(seats.c.bot.is_(None), seats.c.name != "", _HAS_DATE, *conditions(wanted))
            .group_by(seats.c.name, seats.c.person)
        )
        if played_by is not None:
            theirs = sa.select(holders.c.table_id, holders.c.seat).filter_by(token_hash=played_by)
            query = query.where(sa.tuple_(seats.c.table_id, seats.c.seat).in_(theirs))
        with self.database.reading() as connection:
            return list(map(SeatName._make, connection.execute(query)))

    def names(self, held_by: str | None) -> list[str]:
        query = sa.select(seats.c.name).distinct()
        if held_by is not None:
            theirs = sa.select(holders.c.table_id).filter_by(token_hash=held_by)
            query = query.where(seats.c.table_id.in_(theirs))
        with self.database.reading() as connection:
            return list(connection.scalars(query))

    def fingerprint(self, wanted: Selection) -> object:
        query = sa.select(sa.func.count(), sa.func.sum(tables.c.touch)).where(*conditions(wanted))
        with self.database.reading() as connection:
            return tuple(connection.execute(query).one())

    def revisions(self, held_by: str | None) -> Mapping[str, str]:
        query = _REVISIONS.where(*conditions(Selection(held_by=held_by, deleted=None)))
        with self.database.reading() as connection:
            rows: Sequence[Any] = connection.execute(query).all()
        found = {}
        for id, version, rewrites, started, coaching, changed, on_seats in rows:
            with suppress(ValueError, TypeError, AttributeError, OverflowError):  # It is damaged.
                stamps = stamps_sum(
                    started, coaching, {} if changed == "{}" else json.loads(changed)
                )
                found[id] = revision(version, rewrites, stamps + int(on_seats))
        return found

    def results(self, wanted: Selection) -> Iterator[StoredResult]:
        from msgspec import DecodeError  # Only now, since it would delay a game's first screen.
        from msgspec.json import decode

        after = wanted.since or 0.0, ""
        while True:
            later = sa.tuple_(tables.c.started, tables.c.id) > after
            where = conditions(wanted._replace(since=after[0], until=wanted.until or LATEST_TIME))
            query = _RESULTS.where(later, *where).limit(_RESULTS_AT_A_TIME)
            with self.database.reading() as connection:
                found: Sequence[Any] = connection.execute(query).all()
            for id, started, game, rules, scores, winners, ending, seated in found:
                with suppress(DecodeError):
                    names = list(map(_seat, sorted((seated or "").split("\n"))))
                    figures = decode(f"[{scores},{winners},{ending}]")
                    yield StoredResult(id, started, game, rules, names, *figures[:3])
            if len(found) < _RESULTS_AT_A_TIME:
                return
            after = found[-1].started, found[-1].id

    def items(self, kind: ItemKind, owner: str | None) -> dict[str, Json]:
        query = sa.select(items.c.key, items.c.item).filter_by(owner=owner, kind=kind)
        with self.database.reading() as connection:
            return dict(connection.execute(query.order_by(items.c.key)).all())

    def keep_items(self, kind: ItemKind, owner: str, new: Mapping[str, Json | None]) -> None:
        with self.database.writing() as connection:
            dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
            for key, item in sorted(new.items()):
                place = {"owner": owner, "kind": kind, "key": key}
                if item is None:
                    connection.execute(items.delete().filter_by(**place))
                    continue
                insert = dialect.insert(items).values(**place, item=item)
                connection.execute(
                    insert.on_conflict_do_update(index_elements=list(place), set_={"item": item})
                )
