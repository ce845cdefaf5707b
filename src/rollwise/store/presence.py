"""Which seats are connected, as each server declares it to the others."""

import time
from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from rollwise.store.database import Database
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
        beat_due = now - self._beat > HEARTBEAT
        if connected == self._declared and not (beat_due and connected):
            return
        declared, self._declared, self._beat = (
            self._declared,
            set(),
            0.0 if beat_due else self._beat,
        )
        with self._database.writing() as connection:
            if beat_due or not declared:
                connection.execute(presence.delete().where(presence.c.seen < now - EXPIRY))
                kept = connection.execute(presence.update().where(self._mine).values(seen=now))
                if kept.rowcount != len(declared):  # an outage came between: start again
                    connection.execute(presence.delete().where(self._mine))
                    declared = set()
            if gone := declared - connected:
                place = sa.tuple_(presence.c.table_id, presence.c.seat)
                connection.execute(presence.delete().where(self._mine, place.in_(gone)))
            if new := connected - declared:
                mine = {"server": self._server, "seen": now}
                connection.execute(
                    presence.insert(), [{"table_id": id, "seat": at, **mine} for id, at in new]
                )
        self._declared, self._beat = connected, self._beat or now

    def elsewhere(self, ids: Sequence[str]) -> dict[str, set[int]]:
        """For each of these tables, the seats that are connected to other servers."""
        query = sa.select(presence.c.table_id, presence.c.seat).where(
            ~self._mine, presence.c.seen >= time.time() - EXPIRY, presence.c.table_id.in_(ids)
        )
        found = defaultdict(set)
        with self._database.reading() as connection:
            for id, seat in connection.execute(query):
                found[id].add(seat)
        return found
