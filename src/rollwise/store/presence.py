"""Which seats are connected, as each server declares it to the others."""

import time
from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from rollwise.store.database import Database, among
from rollwise.store.schema import presence

HEARTBEAT = 5.0
EXPIRY = 3 * HEARTBEAT


class Presence:
    """One server's part of the picture."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._server = database.writer_id
        self._mine = presence.c.server == self._server
        self._declared: set[tuple[str, int]] = set()
        self._beat = 0.0

    def declare(self, connected: set[tuple[str, int]]) -> None:
        """Say which (table, seat) are connected here now. Call it well within HEARTBEAT."""
        now = time.time()
        # A heartbeat writes everything anew, which also mends whatever an outage lost.
        beat = now - self._beat > HEARTBEAT and bool(connected)
        declared = set() if beat else self._declared
        if connected == declared:
            return
        place = sa.tuple_(presence.c.table_id, presence.c.seat)
        gone = self._mine & place.in_(declared ^ connected)
        mine = {"server": self._server, "seen": now}
        new = [{"table_id": id, "seat": seat, **mine} for id, seat in connected - declared]
        with self._database.writing() as connection:
            expired = presence.c.seen < now - EXPIRY
            connection.execute(presence.delete().where(self._mine | expired if beat else gone))
            if new:
                connection.execute(presence.insert(), new)
        self._declared, self._beat = connected, now if beat else self._beat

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
