"""Adding events to a table's log. The version that the writer saw must still be the latest."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa

from rollwise.games.errors import StaleVersionError
from rollwise.games.game import Json
from rollwise.match import Event
from rollwise.store import games
from rollwise.store.database import CHANNEL, Database
from rollwise.store.schema import events, tables

_ADVANCE = tables.update().where(
    tables.c.id == sa.bindparam("this"), tables.c.version == sa.bindparam("seen")
)
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("news", type_=sa.Text)))


def stale(seen: int, current: int) -> StaleVersionError:
    return StaleVersionError(
        f"The game has moved on: that was for version {seen}, and it is at version {current}."
    )


def append(
    database: Database,
    connection: sa.Connection,
    id: str,
    seen: int,
    played: Sequence[Event],
    changes: Json,
) -> None:
    """Add events and change the row, as part of a transaction. Raises StaleVersionError."""
    version = seen + len(played)
    values = {**changes, "version": version, "this": id, "seen": seen}
    if not connection.execute(_ADVANCE, values).rowcount:
        raise stale(seen, games.row(connection, id).version)
    games.add_events(connection, id, seen, played)
    if database.shared:
        connection.execute(_NOTIFY, {"news": _news(database, id, version)})


def append_one(database: Database, id: str, seen: int, event: Event, changes: Json) -> None:
    """`append` as a transaction of its own. On PostgreSQL that is one round trip, not five."""
    if not database.shared:
        with database.writing() as connection:
            return append(database, connection, id, seen, [event], changes)
    values = {f"new_{name}": value for name, value in changes.items()}
    values |= {
        f"event_{name}": value for name, value in games.event_row(id, seen + 1, event).items()
    }
    values |= {"this": id, "seen": seen, "news": _news(database, id, seen + 1)}
    with database.reading() as connection:
        if not connection.execute(_all_at_once(tuple(changes)), values).all():
            raise stale(seen, games.row(connection, id).version)
    return None


@cache
def _all_at_once(changed: tuple[str, ...]) -> sa.Select[Any]:
    def bound(prefix: str, column: sa.ColumnElement[Any]) -> sa.BindParameter[Any]:
        return sa.bindparam(f"{prefix}_{column.name}", type_=column.type)

    changes = {name: bound("new", tables.c[name]) for name in changed}
    advance = _ADVANCE.values(version=tables.c.version + 1, **changes)
    advanced = advance.returning(tables.c.id).cte("advanced")
    event = sa.select(*(bound("event", column) for column in events.c)).select_from(advanced)
    added = events.insert().from_select(list(events.c), event).returning(events.c.version).cte()
    return _NOTIFY.select_from(added)


def _news(database: Database, id: str, version: int) -> str:
    """What `listening` reads. Other servers hear it when the transaction commits."""
    return f"{database.writer_id} {id} {version}"
