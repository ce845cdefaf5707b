"""Slow work, run on threads in a way that keeps one client from delaying the others.

Each job has a cost: the CPU seconds that it is expected to take. The cost is taken from the
client's allowance of requests before the job starts, and corrected afterwards by the real time.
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
#: A client cannot repeat these jobs, so when its allowance runs out they wait instead of failing.
_NEVER_REFUSED: tuple[JobKind, ...] = ("values", "bot", "stream")
#: These can cost more than a full allowance. They pay part before they start, and the rest after.
_LONG: tuple[JobKind, ...] = ("review", "stats")
MOST_WAITING = 200
#: Work that can wait leaves this share of the allowance for the client's own moves.
SHARE_KEPT_FOR_MOVES = 0.25
#: A client with less than this share of its allowance left is a heavy user.
_LIGHT_USERS_SHARE = 0.9
#: A job of more CPU seconds than this is costly. Loading any game of the usual lengths takes less.
_COSTLY = 0.05
#: Long work pays after each so many CPU seconds.
_INSTALMENT = 0.05
#: The most CPU seconds that a review pays at once.
_LARGEST_PAYMENT = 2.0
#: A solve is charged at least these CPU seconds, because even a quick one takes room in the cache.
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
            await asyncio.sleep(min(wait, 1))  # a finished job may refund some meanwhile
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

        # Each busy thread slows everybody's moves, so a client runs one job at a time. Loading
        # values is exempt, because it may only be waiting for another process.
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
        """Whether a job must wait for the client's solve: only a heavy user's costly job does."""
        is_costly = cost > _COSTLY and kind not in ("values", "bot", "warning")
        return is_costly and self._allowances.requests.wait(client, 0, _LIGHT_USERS_SHARE) > 0

    async def _settle(self, client: str, kind: JobKind, unpaid: float) -> None:
        """Pay what a job took beyond its cost. A long job pays in parts, so moves still get in."""
        while kind in _LONG and unpaid > 0:
            await self._pay_when_able(client, payment := min(unpaid, _LARGEST_PAYMENT))
            unpaid -= payment
        self._allowances.requests.charge(client, unpaid / SECONDS_A_REQUEST)

    async def finish(self, client: str, work: Callable[[], T]) -> T:
        """The last step of a request. It is charged, but never refused or queued."""

        def timed() -> tuple[T, float]:
            started = time.thread_time()
            return work(), time.thread_time() - started

        result, used = await self.on_a_thread(timed)
        self._allowances.requests.charge(client, used / SECONDS_A_REQUEST)
        return result

    async def run_long(self, client: str, work: Callable[[Callable[[float], None]], T]) -> T:
        """Do work of unknown length. It pays, and may wait, each time that it reports progress."""
        loop, paid_until = asyncio.get_running_loop(), 0.0

        def pay(_: float, at_least: float = _INSTALMENT) -> None:
            nonlocal paid_until
            if (unpaid := time.thread_time() - paid_until) >= at_least:
                paid_until += unpaid
                asyncio.run_coroutine_threadsafe(self._pay_when_able(client, unpaid), loop).result()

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
            # A daemon thread, because a stopping server would wait for an executor's. Its priority
            # stays normal: a paused thread could be holding the interpreter's lock.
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
