"""A server's tables. The database is the truth; this keeps them warm and plays their bots."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

import anyio

from rollwise.games.errors import RollwiseError, StaleVersionError
from rollwise.games.game import Json
from rollwise.store.errors import NoSuchTableError, StorageError
from rollwise.tables.room import Room
from rollwise.tables.table import Table
from rollwise.web import views
from rollwise.web.errors import log
from rollwise.web.limits import Allowances, Limits
from rollwise.web.live import Live
from rollwise.web.site import Site
from rollwise.web.thinking import Thinkers

T = TypeVar("T")

#: Tables that nobody watches leave memory once there are more tables, or events, than this.
WARM_TABLES, WARM_EVENTS = 2000, 150_000
#: Seconds between moves while every person is away, so that they have time to come back.
STAND_IN_PAUSE = 1.0


class Done(NamedTuple, Generic[T]):
    live: Live
    #: The table just after the action.
    view: Json
    result: T


class Hub:
    def __init__(self, room: Room, site: Site, limits: Limits) -> None:
        self.room, self.site, self.limits = room, site, limits
        self.allowances = Allowances(limits)
        self.thinkers = Thinkers(self.allowances.solves)
        self.lives: OrderedDict[str, Live] = OrderedDict()
        # More threads than this only fight over the interpreter and the database.
        self._threads = anyio.CapacityLimiter(8)

    async def off_loop(self, work: Callable[[], T]) -> T:
        """Do a short piece of database work."""
        return await anyio.to_thread.run_sync(work, limiter=self._threads)

    def adopt(self, table: Table) -> Live:
        return self.lives.setdefault(table.id, Live(table))

    async def act(self, id: str, action: Callable[[Table], T]) -> Done[T]:
        """Do something at a table that is up to date, and tell its watchers what came of it."""
        live = self.lives.get(id) or self.adopt(await self.off_loop(lambda: self.room.table(id)))
        self.lives.move_to_end(id)
        try:
            view, result = await self.off_loop(lambda: self._acted(live.table, action))
        except NoSuchTableError:
            self.drop(id)
            raise
        live.publish(view)
        return Done(live, view, result)

    async def look(self, id: str) -> Live:
        return (await self.act(id, lambda _: None)).live

    def _acted(self, table: Table, action: Callable[[Table], T]) -> tuple[Json, T]:
        with table.lock:
            table.refresh()
            seen = table.row.version
            while True:
                try:
                    result = action(table)
                    break
                except StaleVersionError:
                    # Another server was first. The action may still make sense after its event.
                    if not table.refresh():
                        raise
            return self._after(table, seen), result

    def _after(self, table: Table, seen: int) -> Json:
        with table.lock:
            if table.row.version > seen:
                try:
                    table.write_record()
                except StorageError as error:
                    log.warning("%s", error)
            return views.table_now(table, self.limits.patience)

    def start_bots(self, live: Live, client: str | None = None) -> None:
        """Have the bots move if it is their turn, unless they are at it already."""
        live.client = client or live.client
        if live.table.bot_due and (live.bots is None or live.bots.done()):
            live.bots = asyncio.create_task(self._play_bots(live))

    async def _play_bots(self, live: Live) -> None:
        table = live.table

        def move() -> Json:
            seen = table.row.version
            try:
                table.bot_move()
            except StaleVersionError:
                table.refresh()
            return self._after(table, seen)

        # Whatever stops them now, the upkeep finds the move still owed and starts them again.
        with suppress(RollwiseError):
            while table.bot_due:
                people = [seat.away for seat in table.row.seats if not seat.bot]
                if people and all(people):
                    await asyncio.sleep(STAND_IN_PAUSE)
                if len(table.match.game.legal_moves(table.match.state)) > 1:
                    view = await self.thinkers.consult(live.client, table.coach, move, paid=True)
                else:
                    view = await self.thinkers.think(live.client, move)
                live.publish(view)

    def drop(self, id: str) -> None:
        """Tell the watchers that a table no longer exists."""
        if live := self.lives.pop(id, None):
            live.gone = True
            live.ring()

    def cool(self) -> None:
        """Forget the tables that were used longest ago, down to what is kept warm."""
        events = sum(live.table.row.version for live in self.lives.values())
        for id, live in list(self.lives.items())[:-1]:
            if len(self.lives) <= WARM_TABLES and events <= WARM_EVENTS:
                break
            if not live.watched and (live.bots is None or live.bots.done()):
                events -= self.lives.pop(id).table.row.version
