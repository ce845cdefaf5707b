"""Which seats are connected, as each server tells the others through the database."""

import time
from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from rollwise.store.database import Database, among
from rollwise.store.schema import presence

#: Seconds between a server's renewals of its rows, and until rows that were not renewed expire.
HEARTBEAT = 5.0
EXPIRY = 3 * HEARTBEAT


class Presence:
    """Declares who is connected to this server, and reads who is connected to the others."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._server = database.writer_id
        self._mine = presence.c.server == self._server
        self._declared: set[tuple[str, int]] = set()
        self._renewed = 0.0

    def declare(self, connected: set[tuple[str, int]]) -> None:
        """Say which (table, seat) are connected here now. Call it more often than HEARTBEAT."""
        now = time.time()
        if self._declared and now - self._renewed > HEARTBEAT:
            self._renew(now)
        changed = self._declared ^ connected
        if not changed:
            return
        place = sa.tuple_(presence.c.table_id, presence.c.seat)
        mine = {"server": self._server, "seen": now}
        with self._database.writing() as connection:
            connection.execute(presence.delete().where(self._mine, place.in_(changed)))
            if new := [{"table_id": id, "seat": seat, **mine} for id, seat in changed & connected]:
                connection.execute(presence.insert(), new)
        self._declared = connected

    def _renew(self, now: float) -> None:
        with self._database.writing() as connection:
            connection.execute(presence.delete().where(presence.c.seen < now - EXPIRY))
            kept = connection.execute(presence.update().where(self._mine).values(seen=now))
            if kept.rowcount != len(self._declared):  # Some expired in an outage: start again.
                connection.execute(presence.delete().where(self._mine))
                self._declared = set()
        self._renewed = now

    def elsewhere(self, ids: Sequence[str]) -> dict[str, set[int]]:
        """For each of these tables, the seats that are connected to other servers."""
        query = sa.select(presence.c.table_id, presence.c.seat)
        query = query.where(~self._mine, presence.c.seen >= time.time() - EXPIRY)
        found = defaultdict(set)
        with self._database.reading() as connection:
            wanted = among(connection, presence.c.table_id, ids)
            for id, seat in connection.execute(query.where(wanted)):
                found[id].add(seat)
        return found
