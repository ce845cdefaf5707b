"""A server's background jobs: hearing of moves made elsewhere, restarting bots, and cleaning up."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count

from rollwise.club.host import writing
from rollwise.games.errors import RollwiseError
from rollwise.server.errand import get_ready
from rollwise.server.errors import log
from rollwise.server.services import Services
from rollwise.server.tasks import in_background
from rollwise.store.listening import listen
from rollwise.store.presence import Presence
from rollwise.store.sql_clubs import CLUB_NEWS
from rollwise.tables.errors import StorageError
from rollwise.tables.room import EVERY_TABLE
from rollwise.transfer.deleting import empty_old
from rollwise.transfer.records import write_missing_records

#: Seconds between polls. A poll finds what no notification told of, such as a terminal's move.
POLL = 1.0
#: If a bot has not moved for this many seconds, this server takes over from the one that died.
OVERDUE = 2.0
POLLS_BETWEEN_CLEANUPS = 60


class Maintenance:
    def __init__(self, services: Services) -> None:
        self._services, self._store, self._tables = services, services.store, services.tables
        self._presence = Presence(self._store.database)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def heard(id: str, version: int) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._catch_up, id, version)

        if (database := self._store.database).shared:
            threading.Thread(target=listen, args=(database, heard, stop), daemon=True).start()
        polling = asyncio.create_task(self._keep_polling())
        self._services.workers.start_one(partial(get_ready, self._services.database_url))
        try:
            yield
        finally:
            stop.set()
            polling.cancel()
            with suppress(asyncio.CancelledError):
                await polling
            with suppress(StorageError):
                self._presence.declare(set())

    def _catch_up(self, id: str, version: int) -> None:
        if id.startswith(CLUB_NEWS):
            self._services.club_waiters.wake(id.removeprefix(CLUB_NEWS))
        stream = self._tables.streams.get(id)
        if stream and stream.has_subscribers and version > stream.version:
            in_background(self._tables.refresh(id))

    async def _keep_polling(self) -> None:
        failing = False
        for number in count():
            try:
                await self._poll()
                if number % POLLS_BETWEEN_CLEANUPS == 0:
                    self._services.allowances.forget_idle()
                    await asyncio.to_thread(self._clean_up)
                failing = False
            except Exception as error:  # the next poll must come, whatever this one met
                if not failing:
                    log.warning("%s", error, exc_info=not isinstance(error, RollwiseError))
                failing = True
            await asyncio.sleep(POLL)

    async def _poll(self) -> None:
        streams, began = dict(self._tables.streams), time.time()
        watched = [id for id, stream in streams.items() if stream.has_subscribers]
        online = [id for id, stream in streams.items() if stream.table.row.online]
        here = {(id, seat) for id in online for seat in streams[id].here}
        await asyncio.to_thread(self._presence.declare, here)
        versions, elsewhere, requests, overdue = await asyncio.to_thread(
            lambda: (
                self._store.versions(watched),
                self._presence.elsewhere(online),
                self._store.requests_at(online),
                self._store.bots_waiting_since(began - OVERDUE),
            )
        )
        for id in watched:
            if id in versions:
                self._catch_up(id, versions[id])
            else:
                self._tables.drop(id)
        for id in online:
            streams[id].publish_elsewhere(elsewhere.get(id, set()))
            streams[id].publish_requests(requests.get(id, []), began)
        for id in overdue:
            with suppress(RollwiseError):
                self._services.bots.start(await self._tables.refresh(id))

    def _clean_up(self) -> None:
        self._store.drop_lobbies(time.time() - self._services.limits.lobby)
        empty_old(self._store, EVERY_TABLE)
        writing.empty_old(self._services.clubs)
        write_missing_records(self._store)
