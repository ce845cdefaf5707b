"""What a server does unasked: hear of moves made elsewhere, and pick up what others dropped."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count

from rollwise.games.errors import RollwiseError
from rollwise.match.log import MOST_EVENTS
from rollwise.store import games, requests
from rollwise.store.errors import StorageError
from rollwise.store.listening import listen
from rollwise.store.presence import Presence
from rollwise.store.schema import tables
from rollwise.web.errors import log
from rollwise.web.hub import Hub

#: Seconds between rounds. A round finds what no notification told of, such as a terminal's move.
ROUND = 1.0
#: Seconds after which a bot's move is taken to have been owed by a server that died.
OVERDUE = 2.0
ROUNDS_BETWEEN_TIDYING = 60


class Upkeep:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.database = hub.room.database
        self.presence = Presence(self.database)
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def heard(id: str, version: int) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._heard, id, version)

        if self.database.shared:
            threading.Thread(target=listen, args=(self.database, heard, stop), daemon=True).start()
        rounds = asyncio.create_task(self._rounds())
        try:
            yield
        finally:
            stop.set()
            rounds.cancel()
            with suppress(asyncio.CancelledError):
                await rounds
            with suppress(StorageError):
                self.presence.declare(set())

    def _heard(self, id: str, version: int) -> None:
        live = self.hub.lives.get(id)
        if live and live.watched and version > live.view["version"]:
            task = asyncio.create_task(self._catch_up(id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _catch_up(self, id: str) -> None:
        with suppress(RollwiseError):
            await self.hub.look(id)

    async def _rounds(self) -> None:
        failing = False
        for number in count():
            try:
                await self._round()
                if number % ROUNDS_BETWEEN_TIDYING == 0:
                    await self._tidy()
                failing = False
            except Exception as error:  # the next round must come, whatever this one met
                if not failing:
                    log.warning("%s", error, exc_info=not isinstance(error, RollwiseError))
                failing = True
            await asyncio.sleep(ROUND)

    async def _round(self) -> None:
        hub = self.hub
        hub.cool()
        watched = [id for id, live in hub.lives.items() if live.watched]
        online = {id: live for id, live in hub.lives.items() if live.table.row.online}
        here = {(id, seat) for id, live in online.items() for seat in live.here}

        def survey() -> tuple[dict[str, int], list[str], dict[str, set[int]]]:
            self.presence.declare(here)
            with self.database.reading() as connection:
                versions = games.versions(connection, watched)
                overdue = games.ids(
                    connection,
                    tables.c.status == "bot",
                    tables.c.hosted,
                    tables.c.updated < time.time() - OVERDUE,
                    tables.c.version < MOST_EVENTS,
                    limit=200,
                )
            return versions, overdue, self.presence.elsewhere(list(online))

        versions, overdue, elsewhere = await asyncio.to_thread(survey)
        for id in watched:
            if id in versions:
                self._heard(id, versions[id])
            else:
                hub.drop(id)
        for id, live in online.items():
            if (seats := elsewhere.get(id, set())) != live.elsewhere:
                live.elsewhere = seats
                live.ring()
        await self._share_requests([id for id in watched if id in online])
        for id in overdue:
            with suppress(RollwiseError):
                hub.start_bots(await hub.look(id))

    async def _share_requests(self, ids: list[str]) -> None:
        def read() -> dict[str, list[requests.Request]]:
            with self.database.reading() as connection:
                return requests.of(connection, ids)

        asked = time.time()
        made = await asyncio.to_thread(read)
        for id in ids:
            if live := self.hub.lives.get(id):
                live.hear_requests(made[id], asked)

    async def _tidy(self) -> None:
        def tidy() -> None:
            with self.database.writing() as connection:
                games.drop_lobbies(connection, time.time() - self.hub.limits.lobby)
            self.hub.room.write_owed_records()

        self.hub.allowances.forget_idle()
        await asyncio.to_thread(tidy)
