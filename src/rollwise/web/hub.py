"""A server's tables. The database is the truth; this keeps them warm and plays their bots."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from rollwise.coach import DEFAULT_LEVEL
from rollwise.games.errors import RollwiseError, StaleVersionError
from rollwise.games.game import Json
from rollwise.match.export import ID
from rollwise.store import games
from rollwise.store.errors import NoSuchTableError, StorageError
from rollwise.tables.room import Room
from rollwise.tables.seating import awaits_entropy
from rollwise.tables.table import Table
from rollwise.web import costs, views
from rollwise.web.errors import log
from rollwise.web.limits import Allowances, Limits
from rollwise.web.live import Live
from rollwise.web.site import Site
from rollwise.web.thinking import Lane, Thinkers

T = TypeVar("T")

#: Tables that nobody uses leave memory once there are more tables, or events, than this.
WARM_TABLES, WARM_EVENTS = 2000, 150_000


class Done(NamedTuple, Generic[T]):
    live: Live
    #: The table just after the action.
    view: Json
    result: T


class Hub:
    def __init__(self, room: Room, site: Site, limits: Limits) -> None:
        self.room, self.site, self.limits = room, site, limits
        self.allowances = Allowances(limits)
        self.thinkers = Thinkers(self.allowances)
        #: Every table that is warm, or that a request, a stream or a bot still uses.
        self.lives: WeakValueDictionary[str, Live] = WeakValueDictionary()
        self._warm: OrderedDict[str, Live] = OrderedDict()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # SQLite has one writer, so more threads would only fight over the interpreter.
        self._movers = ThreadPoolExecutor(4 if room.database.shared else 1)

    def adopt(self, table: Table) -> Live:
        return self._keep_warm(self.lives.setdefault(table.id, Live(table, self.limits.patience)))

    def _keep_warm(self, live: Live) -> Live:
        self._warm[live.table.id] = live
        self._warm.move_to_end(live.table.id)
        return live

    async def act(
        self, id: str, action: Callable[[Table], T], commits: bool = False, client: str = ""
    ) -> Done[T]:
        """Do something at a table that is up to date, and tell its watchers what came of it.

        An action that `commits` or fails is first tried on the table as it is in memory, since the
        commit finds out by itself if that was behind. The client pays if it has to be loaded.
        """
        if live := self.lives.get(id):
            try:
                return await self._act(self._keep_warm(live), action, commits)
            except NoSuchTableError:
                if self.lives.get(id) is live:
                    self.drop(id)  # another game may have its id by now
        table = await self.load(id, client or id)
        return await self._act(self.adopt(table), action, commits)

    async def load(self, id: str, client: str, lane: Lane = "load") -> Table:
        """A table from the database, at the client's cost. Raises NoSuchTableError."""

        def events() -> int:
            with self.room.database.reading() as connection:
                return games.versions(connection, [id]).get(id, 0)

        def table() -> Table:
            # Another request may have loaded it while this one waited.
            live = self.lives.get(id) if lane == "load" else None
            return live.table if live else self.room.table(id)

        if not ID.fullmatch(id):
            return self.room.table(id)  # which refuses it, with no query
        length = await self.thinkers.think(client, events, lane)
        return await self.thinkers.think(client, table, lane, length * costs.LOAD)

    async def _act(self, live: Live, action: Callable[[Table], T], commits: bool) -> Done[T]:
        # Requests for one table queue here, so that they cannot take every thread between them.
        async with self._turns.setdefault(live.table.id, asyncio.Lock()):
            view, result = await asyncio.get_running_loop().run_in_executor(
                self._movers, self._acted, live.table, action, commits
            )
            live.publish(view)
        return Done(live, view, result)

    async def look(self, id: str, client: str = "") -> Live:
        return (await self.act(id, lambda _: None, client=client)).live

    def _acted(self, table: Table, action: Callable[[Table], T], commits: bool) -> tuple[Json, T]:
        with table.lock:
            seen = table.row.version
            if commits:
                with suppress(RollwiseError):
                    result = action(table)
                    return self._after(table, seen), result
            table.refresh()
            while True:
                try:
                    result = action(table)
                    return self._after(table, seen), result
                except StaleVersionError:
                    # Another server was first. The action may still make sense after its event.
                    if not table.refresh():
                        raise

    def _after(self, table: Table, seen: int) -> Json:
        with table.lock:
            if table.row.version > seen:
                try:
                    table.write_record()
                except StorageError as error:
                    log.warning("%s", error)
            return views.table_now(table, self.limits)

    def start_bots(self, live: Live, client: str | None = None) -> None:
        """Have the bots move if it is their turn, unless they are at it already."""
        live.client = client or live.client
        if live.table.bot_due and (live.bots is None or live.bots.done()):
            live.bots = asyncio.create_task(self._play_bots(live))

    async def _play_bots(self, live: Live) -> None:
        table, thinkers = live.table, self.thinkers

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
                state = table.match.moments[table.row.version].state
                level = table.row.seats[state.to_move or 0].bot or DEFAULT_LEVEL
                chooses = len(table.match.game.legal_moves(state)) > 1
                if awaits_entropy(table):
                    await asyncio.sleep(0.1)
                elif chooses and table.coach.needs_values(level):
                    cost = costs.BOT_MOVE + table.coach.costs.turn
                    live.publish(
                        await thinkers.consult(live.client, table.coach, move, "bot", cost)
                    )
                else:
                    live.publish(await thinkers.think(live.client, move, "bot", costs.BOT_MOVE))

    def drop(self, id: str) -> None:
        """Tell the watchers that a table no longer exists."""
        self._warm.pop(id, None)
        if live := self.lives.pop(id, None):
            live.gone = True
            live.ring()

    def cool(self) -> None:
        """Forget the tables that were used longest ago, down to what is kept warm."""
        events = sum(live.table.row.version for live in self._warm.values())
        while self._warm and (len(self._warm) > WARM_TABLES or events > WARM_EVENTS):
            events -= self._warm.popitem(last=False)[1].table.row.version
