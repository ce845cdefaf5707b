"""Each seat's review of a finished game in brief, kept so that statistics replay nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from rollwise.games.game import Json
from rollwise.store.games import LATEST_TIME, ids
from rollwise.store.schema import seats, summaries, tables

_DATED = tables.c.started.between(0, LATEST_TIME)


class Played(NamedTuple):
    """One seat of one game."""

    name: str
    assisted: bool
    started: float
    summary: Json


def lacking(connection: sa.Connection, method: int, wanted: sa.ColumnElement[bool]) -> list[str]:
    """The finished games that have no summary by this method, of the game as it now stands."""
    summed_up = sa.exists().where(
        summaries.c.table_id == tables.c.id,
        summaries.c.method == method,
        # A game's end may have been taken back while it was being summed up.
        summaries.c.summary["version"].as_integer() == tables.c.version,
    )
    return ids(connection, tables.c.status == "over", ~summed_up | ~_DATED, wanted)


def keep(connection: sa.Connection, method: int, games: Mapping[str, Sequence[Json]]) -> None:
    """Keep the summary of each seat of each game, unless the game has been deleted since."""
    # The lock makes two processes that sum up the same games take turns.
    there = sa.select(tables.c.id).where(tables.c.id.in_(games)).order_by(tables.c.id)
    values = [
        {"table_id": id, "seat": seat, "method": method, "summary": summary}
        for id in connection.scalars(there.with_for_update())
        for seat, summary in enumerate(games[id])
    ]
    if values:
        connection.execute(summaries.delete().where(summaries.c.table_id.in_(games)))
        connection.execute(summaries.insert(), values)


def played(
    connection: sa.Connection, wanted: sa.ColumnElement[bool], bots: bool
) -> Iterator[Played]:
    """Every seat of a finished game that has a summary, the oldest game first."""
    same_seat = (summaries.c.table_id == seats.c.table_id) & (summaries.c.seat == seats.c.seat)
    query = (
        sa.select(seats.c.name, seats.c.assisted, tables.c.started, summaries.c.summary)
        .select_from(tables.join(seats).join(summaries, same_seat))
        .where(tables.c.status == "over", _DATED, wanted)
        .where(sa.true() if bots else seats.c.bot.is_(None))
        .order_by(tables.c.started)
    )
    return map(Played._make, connection.execute(query))


def count(connection: sa.Connection, wanted: sa.ColumnElement[bool]) -> int:
    """How many games are finished."""
    query = sa.select(sa.func.count()).where(tables.c.status == "over", wanted)
    return connection.execute(query).scalar_one()
