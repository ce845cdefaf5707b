"""What people at an online table are asking of each other."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa

from rollwise.store.database import among
from rollwise.store.schema import requests


class Request(NamedTuple):
    #: A watcher asks for a seat, or a player asks a seat to move before a bot takes over.
    kind: Literal["seat", "move"]
    seat: int
    id: str
    made: float
    #: The token hashes that would get the seat.
    tokens: Sequence[str] = ()


def of(connection: sa.Connection, ids: Sequence[str]) -> dict[str, list[Request]]:
    """The requests at each of these tables, oldest first."""
    query = sa.select(requests.c.table_id, *requests.c[Request._fields])
    query = query.where(among(connection, requests.c.table_id, ids)).order_by(requests.c.made)
    found = defaultdict(list)
    for id, *request in connection.execute(query):
        found[id].append(Request._make(request))
    return found


def put(connection: sa.Connection, id: str, request: Request) -> None:
    """Keep a request, in place of any of its kind for its seat."""
    drop(connection, id, request.kind, request.seat)
    connection.execute(requests.insert(), {"table_id": id, **request._asdict()})


def drop(connection: sa.Connection, id: str, kind: str, seat: int) -> None:
    same = (requests.c.table_id == id, requests.c.kind == kind, requests.c.seat == seat)
    connection.execute(requests.delete().where(*same))
