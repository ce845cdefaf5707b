"""Which token plays which seat. Only a token's hash is ever kept."""

import hashlib
import re
import secrets
from collections.abc import Iterable

import sqlalchemy as sa

from rollwise.store.schema import holders

_HELD = sa.select(holders.c.seat).where(
    holders.c.table_id == sa.bindparam("id"), holders.c.token_hash == sa.bindparam("token_hash")
)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return re.fullmatch(r"[\w-]{43}", text, re.ASCII) is not None


def hashed(token: str) -> str:
    """A token is 256 random bits, so a fast hash with no salt protects it."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def of(connection: sa.Connection, id: str) -> set[tuple[str, int]]:
    """Every (token hash, seat) of a table."""
    query = sa.select(holders.c.token_hash, holders.c.seat).where(holders.c.table_id == id)
    return {(token_hash, seat) for token_hash, seat in connection.execute(query)}


def seats_held(connection: sa.Connection, id: str, token_hash: str) -> set[int]:
    return set(connection.scalars(_HELD, {"id": id, "token_hash": token_hash}))


def seats_by_table(connection: sa.Connection, token_hash: str) -> dict[str, list[int]]:
    query = sa.select(holders.c.table_id, holders.c.seat).where(holders.c.token_hash == token_hash)
    found: dict[str, list[int]] = {}
    for id, seat in connection.execute(query.order_by(holders.c.seat)):
        found.setdefault(id, []).append(seat)
    return found


def grant(connection: sa.Connection, id: str, held: Iterable[tuple[str, int]]) -> None:
    """Let each (token hash, seat) play."""
    new = set(held) - of(connection, id)
    if new:
        values = [{"table_id": id, "token_hash": token, "seat": seat} for token, seat in new]
        connection.execute(holders.insert(), values)


def revoke(connection: sa.Connection, id: str, seat: int) -> None:
    connection.execute(holders.delete().where(holders.c.table_id == id, holders.c.seat == seat))
