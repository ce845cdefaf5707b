"""Slow work, on threads of its own and in turns, so that it holds up no other client."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import anyio

from rollwise.coach import Coach
from rollwise.games.game import Game
from rollwise.web.limits import Allowance

T = TypeVar("T")

#: How many solves, and how many other thoughts, one client may have under way.
AT_ONCE = 3


class Thinkers:
    def __init__(self, solves: Allowance) -> None:
        self._solves = solves
        self._threads = anyio.CapacityLimiter(64)
        self._turns: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._preparing: dict[tuple[str, Game[Any]], asyncio.Task[None]] = {}

    async def think(self, client: str, work: Callable[[], T], lane: str = "thought") -> T:
        turn = self._turns.setdefault((client, lane), asyncio.Semaphore(AT_ONCE))
        async with turn:
            # A server that is stopping does not wait for a solve.
            return await anyio.to_thread.run_sync(
                work, abandon_on_cancel=True, limiter=self._threads
            )

    def start(
        self, client: str, coach: Coach[Any, Any], paid: bool = False
    ) -> "asyncio.Task[None] | None":
        """Have a coach's table solved or loaded, unless it is. Raises TooManyError."""
        if coach.ready:
            return None
        key = (client, coach.game)
        if key not in self._preparing:
            if not paid and not coach.stored:
                self._solves.spend(client)
            task = asyncio.create_task(self.think(client, coach.prepare, "solve"))
            self._preparing[key] = task
            task.add_done_callback(lambda _: self._preparing.pop(key))
        return self._preparing[key]

    async def consult(
        self, client: str, coach: Coach[Any, Any], work: Callable[[], T], paid: bool = False
    ) -> T:
        """Do work that needs a coach's table, once that is there. Raises TooManyError."""
        if task := self.start(client, coach, paid):
            await asyncio.shield(task)
        return await self.think(client, work)
