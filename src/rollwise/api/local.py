"""The caller on one's own device, where nobody else waits and all work is done at once."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

from cachetools import LRUCache

from rollwise.api.caller import Queue, Slow, WorkerCaller, needs_a_solve
from rollwise.coach import Coach
from rollwise.solvers import Progress
from rollwise.tables import views
from rollwise.tables.errors import NoSuchTableError
from rollwise.tables.player import Player, PlayerTableView
from rollwise.tables.room import Room
from rollwise.tables.store import TableRow
from rollwise.tables.table import Table
from rollwise.transfer.store import TransferStore

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def run(call: Coroutine[Any, Any, T]) -> T:
    """The result of an operation for a `LocalCaller`, which never waits, so needs no event loop."""
    try:
        call.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    raise RuntimeError("An operation awaited something other than its caller.")


class _DeviceOwner(Player):
    """Whoever has the device plays every person's seat, of any game that is not online."""

    def __init__(self, room: Room) -> None:
        super().__init__(room, "device", is_owner=True)

    def seats(self, table: Table) -> set[int]:
        return set() if table.row.online else set(table.match.people)

    def require_deletable(self, row: TableRow) -> None:
        """Every game on the device is theirs to delete."""


class LocalCaller(WorkerCaller):
    works_in_background = False

    def __init__(self, store: TransferStore, progress: Progress | None = None) -> None:
        self.store, self.player = store, _DeviceOwner(Room(store))
        self.progress = progress or (lambda _: None)
        self._tables: LRUCache[str, Table] = LRUCache(8)

    def table(self, id: str) -> Table:
        """The table itself, up to date. A recent one is kept, so that a move replays nothing."""
        with suppress(KeyError, NoSuchTableError):
            self._tables[id].refresh()
            return self._tables[id]
        self._tables[id] = self.player.room.table(id)
        return self._tables[id]

    def view(self, table: Table) -> PlayerTableView:
        return {**views.table_now(table, 0, 0), **self.player.own_view(table)}

    async def open(self, opening: Callable[[], Table]) -> PlayerTableView:
        table = opening()
        self._tables[table.id] = table
        return self.view(table)

    async def at_table(self, id: str, action: Callable[[Table], T]) -> T:
        return action(self.table(id))

    async def table_after(
        self, id: str, action: Callable[[Table], object] = lambda _: None, *, is_move: bool = False
    ) -> PlayerTableView:
        action(table := self.table(id))
        return self.view(table)

    def forget(self, id: str) -> None:
        """Read a table afresh the next time."""
        self._tables.pop(id, None)

    async def work(self, job: Callable[[], T]) -> T:
        return job()

    async def in_worker(
        self, queue: Queue, function: Callable[[WorkerCaller, *Ts], Slow[T]], *arguments: *Ts
    ) -> T:
        return await function(self, *arguments)

    async def wait_for_values(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        if coach.has_solver:
            coach.solver.prepare(self.progress)

    async def wait_for_totals(self, coach: Coach[Any, Any]) -> None:
        """They are worked out when they are first used."""

    def has_values(self, coach: Coach[Any, Any]) -> bool:
        return not needs_a_solve(coach)

    def start_solve(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        """A terminal solves only while it waits."""
