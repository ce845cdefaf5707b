"""Slow work, paid for first and done in turns, so that it holds up no other client.

A cost is the CPU seconds that some work is expected to take. It comes out of the client's allowance
of requests before the work starts, and is corrected by what the work really took.
"""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, nullcontext, suppress
from contextvars import copy_context
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

from rollwise.api.caller import WorkKind, needs_a_solve
from rollwise.coach import Coach
from rollwise.server.limits import (
    OWNER,
    SECONDS_A_REQUEST,
    Allowances,
    TooCostlyError,
    TooManyError,
)
from rollwise.server.solves import Gone, Job, Solves
from rollwise.text.messages import msg

T = TypeVar("T")

#: A client has a queue for each kind of job. "values" loads a solver's values. "history" is held
#: for all the "stats" jobs of one request, or for a whole import or export.
JobKind = WorkKind | Literal["history", "upload", "values", "bot", "stream"]
#: Nobody could ask for these again, so they are slowed down and never refused.
_NEVER_REFUSED: tuple[JobKind, ...] = ("values", "bot", "stream")
#: These may cost more than a whole allowance, so they wait for it, and pay the rest afterwards.
_LONG: tuple[JobKind, ...] = ("review", "stats")
MOST_WAITING = 200
#: Work that can wait leaves this share of the allowance for the client's own moves.
SHARE_KEPT_FOR_MOVES = 0.25
#: A client with less than this share of its allowance left is a heavy user.
_LIGHT_USERS_SHARE = 0.9
#: In CPU seconds: more than it takes to load the longest game that the page offers.
_COSTLY = 0.05
#: Long work pays after each so many CPU seconds.
_INSTALMENT = 0.05
#: The most CPU seconds that a review pays at once.
_LARGEST_PAYMENT = 2.0
#: However quick a solve is, its values take room in the cache. So it counts as so many CPU seconds.
_LEAST_SOLVE = 0.5


class _Queue(asyncio.Lock):
    length = 0


class WorkerPool:
    def __init__(self, allowances: Allowances) -> None:
        self._allowances = allowances
        self._threads = asyncio.Semaphore(64)
        self._queues: WeakValueDictionary[tuple[str, JobKind], _Queue] = WeakValueDictionary()
        self._own_threads: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._loading: set[asyncio.Task[None]] = set()
        self.solves = Solves(allowances, self.on_a_thread)

    def _queue(self, client: str, kind: JobKind) -> _Queue:
        return self._queues.setdefault((client, kind), _Queue())

    @asynccontextmanager
    async def turn(self, client: str, kind: JobKind, cost: float = 0) -> AsyncIterator[None]:
        """Wait for the client's turn, and pay. Raises TooManyError, if the job may be refused."""
        queue = self._queue(client, kind)
        if kind not in _NEVER_REFUSED and queue.length >= MOST_WAITING and client != OWNER:
            raise TooManyError(msg("slow requests at once"), 5)
        queue.length += 1
        try:
            async with queue:
                if kind in (*_NEVER_REFUSED, *_LONG):
                    await self._pay_when_able(client, cost)
                else:
                    self._allowances.requests.spend(client, cost / SECONDS_A_REQUEST)
                yield
        finally:
            queue.length -= 1

    async def _pay_when_able(self, client: str, cost: float) -> None:
        requests, amount = self._allowances.requests, cost / SECONDS_A_REQUEST
        while wait := requests.wait(client, amount, SHARE_KEPT_FOR_MOVES):
            await asyncio.sleep(min(wait, 1))  # something may be given back meanwhile
        requests.charge(client, amount)

    async def run(
        self, client: str, work: Callable[[], T], kind: JobKind = "answer", cost: float = 0
    ) -> T:
        """Do slow work on a thread, in the client's `turn`."""
        used = paid = min(cost, _LARGEST_PAYMENT) if kind in _LONG else cost

        def timed() -> T:
            nonlocal used
            started = time.thread_time()
            try:
                return work()
            finally:
                used = time.thread_time() - started

        # Every busy thread delays everybody's moves, so a client has one. Reading a solver's values
        # may wait for another process, and does not take it.
        own = self._own_threads.setdefault(client, asyncio.Lock())
        async with self.turn(client, kind, paid):
            waits = self._waits_for_solve(client, kind, cost)
            try:
                async with (
                    self.solves.turn(client) if waits else nullcontext(),
                    nullcontext() if kind == "values" or client == OWNER else own,
                ):
                    return await self.on_a_thread(timed)
            finally:
                await self._settle(client, kind, used - paid)

    def _waits_for_solve(self, client: str, kind: JobKind, cost: float) -> bool:
        """A heavy user's costly work does not run beside its solve. Play never waits for one."""
        is_costly = cost > _COSTLY and kind not in ("values", "bot", "warning")
        return is_costly and self._allowances.requests.wait(client, 0, _LIGHT_USERS_SHARE) > 0

    async def _settle(self, client: str, kind: JobKind, owed: float) -> None:
        """Pay what a job took beyond its cost. A long one's debt would get moves refused."""
        while kind in _LONG and owed > 0:
            await self._pay_when_able(client, payment := min(owed, _LARGEST_PAYMENT))
            owed -= payment
        self._allowances.requests.charge(client, owed / SECONDS_A_REQUEST)

    async def run_long(self, client: str, work: Callable[[Callable[[float], None]], T]) -> T:
        """Do work of unknown length. It pays, and may wait, each time that it reports progress."""
        loop, paid_until = asyncio.get_running_loop(), 0.0

        def pay(_: float, at_least: float = _INSTALMENT) -> None:
            nonlocal paid_until
            if (owed := time.thread_time() - paid_until) >= at_least:
                paid_until += owed
                asyncio.run_coroutine_threadsafe(self._pay_when_able(client, owed), loop).result()

        def paying() -> T:
            try:
                return work(pay)
            finally:
                pay(1, at_least=0)

        return await self.on_a_thread(paying)

    async def on_a_thread(self, work: Callable[[], T]) -> T:
        """Do work that is already paid for."""
        done: Future[T] = Future()

        def run() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(work())
                except BaseException as error:
                    done.set_exception(error)

        async with self._threads:
            # Not an executor's thread, which a server that is stopping would wait for. Nor is its
            # priority lowered: it would then be put aside while it holds the interpreter's lock.
            threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
            return await asyncio.wrap_future(done)

    def prepare(self, client: str, coach: Coach[Any, Any], trial: bool = False) -> None:
        """Have a coach's values loaded or solved in the background, if the client can pay."""
        if needs_a_solve(coach):
            with suppress(TooManyError, TooCostlyError):
                self.solves.start(client, _solve_of(coach), trial)
        elif not coach.solver.ready:
            self._loading.add(task := asyncio.create_task(self.wait_for_values(client, coach)))
            task.add_done_callback(self._loading.discard)

    async def wait_for_values(
        self, client: str, coach: Coach[Any, Any], trial: Gone | None = None
    ) -> None:
        """Solve or load a coach's values, unless it has them. Raises if the solve is refused."""
        if needs_a_solve(coach):
            await self.solves.wait(client, _solve_of(coach), trial)
        if coach.has_solver and not coach.solver.ready:
            await self.run(client, coach.solver.prepare, "values")


def _solve_of(coach: Coach[Any, Any]) -> Job:
    return Job(coach.game, coach.solver.prepare, coach.solver.costs.solve, _LEAST_SOLVE)
