"""The tables that a server holds in memory. The database is the only truth."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rollwise.games.errors import RollwiseError, StaleVersionError
from rollwise.server.errors import log
from rollwise.server.limits import SECONDS_A_REQUEST, Allowances
from rollwise.server.stream import EventStream
from rollwise.store.sql import SqlStore
from rollwise.tables import views
from rollwise.tables.errors import NoSuchTableError, StorageError
from rollwise.tables.room import Room
from rollwise.tables.table import Table
from rollwise.transfer.records import write_record

T = TypeVar("T")

#: Memory holds unused tables up to this many events in all. Each table counts as 100 events more.
EVENTS_HELD, EVENTS_A_TABLE = 200_000, 100
#: The CPU seconds that loading takes for each event, and the events that are loaded in one step.
LOAD_COST, _EVENTS_A_STEP = 3e-5, 200


class Acted(NamedTuple, Generic[T]):
    stream: EventStream
    #: The table just after the action.
    view: views.TableView
    result: T


class TableCache:
    def __init__(self, store: SqlStore, allowances: Allowances) -> None:
        self._store, self._allowances, self._limits = store, allowances, allowances.limits
        #: How many tables have been dropped.
        self.deletions = 0
        #: Each table with its subscribers, while it is recent or a request or a bot still uses it.
        self.streams: WeakValueDictionary[str, EventStream] = WeakValueDictionary()
        self._recent = LRUCache[str, EventStream](
            EVENTS_HELD, getsizeof=lambda stream: stream.table.row.version + EVENTS_A_TABLE
        )
        # SQLite has one writer, so more threads would only fight over the interpreter.
        self._threads = ThreadPoolExecutor(4 if store.database.shared else 1)

    def add(self, table: Table) -> EventStream:
        stream = self.streams.get(table.id) or EventStream(table, self._limits.patience)
        self.streams[table.id] = self._recent[table.id] = stream
        return stream

    def drop(self, id: str) -> None:
        """Tell the subscribers that a table no longer exists."""
        self.deletions += 1
        self._recent.pop(id, None)
        if stream := self.streams.pop(id, None):
            stream.close()

    async def _load(self, id: str, client: str) -> EventStream:
        """A table from the database, at the client's cost. Raises NoSuchTableError."""
        run = partial(asyncio.get_running_loop().run_in_executor, self._threads)
        async with self._allowances.turn(client, "load"):
            if stream := self.streams.get(id):  # Another request loaded it while this one waited.
                return stream
            row = await run(Room(self._store).row, id)
            self._allowances.requests.spend(client, row.version * LOAD_COST / SECONDS_A_REQUEST)
            match = None
            # In steps, so that other tables' moves get in between those of a very long game.
            for version in range(_EVENTS_A_STEP, row.version, _EVENTS_A_STEP):
                match = (await run(Table, self._store, row._replace(version=version), match)).match
            return self.add(await run(Table, self._store, row, match))

    async def act(
        self, id: str, action: Callable[[Table], T], client: str = "", commits: bool = False
    ) -> Acted[T]:
        """Do something quick at a table that is up to date, and tell its subscribers.

        An action that always `commits` an event is first tried without reading the database,
        since the commit fails if the table was out of date. The client pays for any loading.
        """
        if stream := self.streams.get(id):
            try:
                return await self._act(self.add(stream.table), action, commits)
            except NoSuchTableError:
                if self.streams.get(id) is stream:
                    self.drop(id)  # another game may have its id by now
        return await self._act(await self._load(id, client or id), action, commits)

    async def refresh(self, id: str, client: str = "") -> EventStream:
        return (await self.act(id, lambda _: None, client)).stream

    async def _act(
        self, stream: EventStream, action: Callable[[Table], T], commits: bool
    ) -> Acted[T]:
        def work() -> tuple[T, views.TableView]:
            table, seen = stream.table, stream.table.row.version
            result = _on_the_latest(table, action, commits)
            if table.row.version > seen:
                try:
                    write_record(self._store, table)
                except StorageError as error:
                    log.warning("%s", error)
            return result, views.table_now(table, self._limits.patience, self._limits.lobby)

        run = asyncio.get_running_loop().run_in_executor
        async with stream.lock:
            if stream.table.row.slow and not stream.knows_requests:
                # A request can outlast the table's time in memory, and the next poll is too late.
                now = time.time()
                made = await run(self._threads, self._store.requests, stream.table.id)
                stream.publish_requests(made, now)
            result, view = await run(self._threads, work)
            stream.publish(view)
        return Acted(stream, view, result)


def _on_the_latest(table: Table, action: Callable[[Table], T], commits: bool) -> T:
    if commits:
        with suppress(RollwiseError):
            return action(table)
    table.refresh()
    while True:
        try:
            return action(table)
        except StaleVersionError:
            # Another server was first. The action may still make sense after its event.
            if not table.refresh():
                raise
