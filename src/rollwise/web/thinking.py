"""Slow work, on threads of its own and in turns, so that it holds up no other client."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

import anyio

from rollwise.coach import Coach
from rollwise.games.game import Game
from rollwise.web.limits import Allowances, TooManyError

T = TypeVar("T")

#: A client's jobs of one kind never wait for its jobs of another.
Lane = Literal["solve", "answer", "bot"]
#: How many jobs a client may have under way in each lane, and how many answers it may await.
AT_ONCE, MOST_WAITING = 3, 200
#: An answer counts as one more request for each so many CPU seconds that it takes.
SECONDS_A_REQUEST = 0.002


class _Queue(asyncio.Semaphore):
    length = 0


class Thinkers:
    def __init__(self, allowances: Allowances) -> None:
        self._allowances = allowances
        self._threads = anyio.CapacityLimiter(64)
        self._queues: WeakValueDictionary[tuple[str, Lane], _Queue] = WeakValueDictionary()
        self._preparing: dict[tuple[str, Game[Any]], asyncio.Task[None]] = {}

    async def think(self, client: str, work: Callable[[], T], lane: Lane = "answer") -> T:
        """Do slow work in the client's turn. Raises TooManyError, but never for a bot."""

        def counted() -> T:
            started = time.thread_time()
            try:
                return work()
            finally:
                spent = time.thread_time() - started
                self._allowances.requests.charge(client, spent / SECONDS_A_REQUEST)

        queue = self._queues.setdefault((client, lane), _Queue(AT_ONCE))
        if lane != "bot" and queue.length >= MOST_WAITING:
            raise TooManyError("slow requests at once", 5)
        queue.length += 1
        try:
            async with queue:
                if lane == "answer":  # the client may have run out while this waited
                    self._allowances.requests.spend(client, 0)
                # A server that is stopping does not wait for a solve.
                return await anyio.to_thread.run_sync(
                    counted if lane == "answer" else work,
                    abandon_on_cancel=True,
                    limiter=self._threads,
                )
        finally:
            queue.length -= 1

    def prepare(
        self, client: str, coach: Coach[Any, Any], paid: bool = False
    ) -> "asyncio.Task[None] | None":
        """Have a coach's table solved or loaded, unless it is. Raises TooManyError."""
        if coach.ready or not coach.has_solver:
            return None
        key = (client, coach.game)
        if key not in self._preparing:
            if not paid and not coach.stored:
                self._allowances.solves.spend(client)
            task = asyncio.create_task(self.think(client, coach.prepare, "solve"))
            self._preparing[key] = task
            task.add_done_callback(lambda _: self._preparing.pop(key))
        return self._preparing[key]

    async def consult(
        self, client: str, coach: Coach[Any, Any], work: Callable[[], T], lane: Lane = "answer"
    ) -> T:
        """Do work that needs a coach's table, once that is there. Raises TooManyError."""
        # A bot's solve was counted when its table was made.
        if task := self.prepare(client, coach, paid=lane == "bot"):
            await asyncio.shield(task)
        return await self.think(client, work, lane)
