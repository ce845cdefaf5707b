"""Slow work, paid for first and done in turns, so that it holds up no other client.

A cost is the CPU seconds that some work is expected to take. It comes out of the client's allowance
of requests before the work starts, and is put right by what the work really took.
"""

import asyncio
import os
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

from rollwise.coach import Coach
from rollwise.games.game import Game
from rollwise.web.limits import (
    SECONDS_A_REQUEST,
    SECONDS_A_SOLVE,
    Allowances,
    TooManyError,
    require_within,
)

T = TypeVar("T")

#: A client's kinds of job queue apart, and take turns. "table" reads a solved table, and
#: "history" is held for all the "stats" jobs of one request.
Lane = Literal["answer", "load", "history", "stats", "solve", "table", "bot", "stream"]
#: Nobody could ask for these again, so they are slowed down and never refused.
_OWED: tuple[Lane, ...] = ("solve", "table", "bot", "stream")
#: How many jobs a client may have under way in each lane, and how many answers it may await.
#: More at once would be no quicker: they would share one interpreter with everybody's moves.
AT_ONCE, MOST_WAITING = 1, 200
#: Work that can wait leaves this share of the allowance for the client's own moves.
SPARED = 0.25


def _yield_to_other_threads() -> None:
    """Lower this thread's priority, and that of any that it starts. Only Linux can."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)


class _Queue(asyncio.Semaphore):
    length = 0


class Thinkers:
    def __init__(self, allowances: Allowances) -> None:
        self._allowances = allowances
        self._threads = asyncio.Semaphore(64)
        self._queues: WeakValueDictionary[tuple[str, Lane], _Queue] = WeakValueDictionary()
        self._own_threads: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._preparing: dict[tuple[str, Game[Any]], asyncio.Task[None]] = {}

    @asynccontextmanager
    async def turn(self, client: str, lane: Lane, cost: float = 0) -> AsyncIterator[None]:
        """Wait for the client's turn, and pay. Raises TooManyError, but not for what is owed."""
        queue = self._queues.setdefault((client, lane), _Queue(AT_ONCE))
        if lane not in _OWED and queue.length >= MOST_WAITING:
            raise TooManyError("slow requests at once", 5)
        queue.length += 1
        try:
            async with queue:
                if lane in (*_OWED, "stats"):
                    await self._pay_in_time(client, cost)
                else:
                    self.pay(client, cost)
                yield
        finally:
            queue.length -= 1

    def pay(self, client: str, cost: float) -> None:
        """Raises TooManyError if the client cannot afford it now."""
        self._allowances.requests.spend(client, cost / SECONDS_A_REQUEST)

    async def _pay_in_time(self, client: str, cost: float) -> None:
        """Pay as soon as the client can afford it."""
        requests, amount = self._allowances.requests, cost / SECONDS_A_REQUEST
        while wait := requests.wait(client, amount, SPARED):
            await asyncio.sleep(min(wait, 1))  # something may be given back meanwhile
        requests.charge(client, amount)

    async def think(
        self, client: str, work: Callable[[], T], lane: Lane = "answer", cost: float = 0
    ) -> T:
        """Do slow work in the client's turn. Raises TooManyError, but never for a bot."""

        def settled() -> T:
            started = time.thread_time()
            try:
                return work()
            finally:
                extra = time.thread_time() - started - cost
                self._allowances.requests.charge(client, extra / SECONDS_A_REQUEST)

        # Every busy thread delays everybody's moves, so a client has one. Reading a solved table
        # may wait for another process, and does not take it.
        own = self._own_threads.setdefault(client, asyncio.Lock())
        async with self.turn(client, lane, cost), nullcontext() if lane == "table" else own:
            return await self._on_a_thread(settled)

    async def _on_a_thread(self, work: Callable[[], T]) -> T:
        done: Future[T] = Future()

        def run() -> None:
            _yield_to_other_threads()
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(work())
                except BaseException as error:
                    done.set_exception(error)

        async with self._threads:
            # A daemon, so that a server that is stopping does not wait for a solve.
            threading.Thread(target=run, daemon=True).start()
            return await asyncio.wrap_future(done)

    def _pay_for_solve(self, client: str, coach: Coach[Any, Any]) -> None:
        """Solves have an allowance of their own. Raises TooManyError or TooCostlyError."""
        if not coach.stored:
            cost, most = coach.costs.solve, self._allowances.limits.longest_solve
            instead = "Use these rules in a terminal, which has no limit."
            require_within(most, cost, "Solving these rules", instead)
            self._allowances.solves.spend(client, max(1, cost / SECONDS_A_SOLVE))

    def prepare(
        self, client: str, coach: Coach[Any, Any], paid: bool = False
    ) -> "asyncio.Task[None] | None":
        """Have a coach's table solved or loaded, unless it is. Raises if that is refused."""
        if coach.ready or not coach.has_solver:
            return None
        key = (client, coach.game)
        if key not in self._preparing:
            if not paid:
                self._pay_for_solve(client, coach)
            task = asyncio.create_task(self._prepare(client, coach))
            self._preparing[key] = task
            task.add_done_callback(lambda _: self._preparing.pop(key))
        return self._preparing[key]

    async def _prepare(self, client: str, coach: Coach[Any, Any]) -> None:
        if coach.stored:
            return await self.think(client, coach.prepare, "table")
        async with self.turn(client, "solve"):
            return await self._on_a_thread(coach.prepare)

    async def consult(
        self,
        client: str,
        coach: Coach[Any, Any],
        work: Callable[[], T],
        lane: Lane = "answer",
        cost: float | None = None,
    ) -> T:
        """Do work that needs a coach's table, once that is there. It costs a turn, unless told."""
        # A bot's solve was counted when its table was made.
        if task := self.prepare(client, coach, paid=lane == "bot"):
            await asyncio.shield(task)
        return await self.think(client, work, lane, coach.costs.turn if cost is None else cost)
