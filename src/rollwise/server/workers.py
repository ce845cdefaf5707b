"""Worker processes for slow work, so that no move waits for the interpreter's lock.

A worker is started when a job finds none idle, and does one job at a time. Each job's CPU time is
charged afterwards, and a client who is in debt waits without holding a worker.
"""

import asyncio
import logging
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from logging.handlers import QueueHandler
from queue import SimpleQueue
from typing import Generic, Literal, NamedTuple, TypeVar, get_args

import psutil
from anyio import BrokenWorkerProcess, CapacityLimiter, to_process
from anyio.from_thread import start_blocking_portal

from rollwise.api.caller import Queue
from rollwise.games.errors import RollwiseError
from rollwise.server.limits import Allowances
from rollwise.server.tasks import in_background
from rollwise.solvers.cores import core_count
from rollwise.text.messages import msg

T = TypeVar("T")

log = logging.getLogger("rollwise")

Purpose = Queue | Literal["solve", "long solve"]


class WorkerLostError(RollwiseError):
    """A worker ended in the middle of a job, as when the system runs out of memory."""


class Done(NamedTuple, Generic[T]):
    outcome: T | Exception
    #: CPU seconds, on all of the worker's threads.
    seconds: float
    logged: list[logging.LogRecord]

    def result(self) -> T:
        if isinstance(self.outcome, Exception):
            raise self.outcome
        return self.outcome


class Workers:
    def __init__(self, allowances: Allowances) -> None:
        self._allowances = allowances
        # At least two for each purpose, because one client can keep one of them busy.
        purposes = (*get_args(Queue), "solve", "long solve")
        self._limiters = {each: CapacityLimiter(core_count() + 1) for each in purposes}
        self._starting: asyncio.Task[None] | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """At the end, every worker is killed."""
        # Without this, a worker would import a file such as token.py from the current folder.
        was_safe = bool(os.environ.get("PYTHONSAFEPATH"))
        os.environ["PYTHONSAFEPATH"] = "1"
        # They have an event loop of their own, since the server's cannot start one on Windows.
        with start_blocking_portal() as self._portal:
            try:
                yield
            finally:
                self._portal.call(self._portal.stop, True)
                if not was_safe:
                    os.environ.pop("PYTHONSAFEPATH", None)

    def start_one(self, get_ready: Callable[[], None]) -> None:
        """Start a worker ahead of need. Jobs wait for it, instead of each starting another."""
        self._starting = in_background(self._send("study", get_ready))

    async def run(
        self, client: str, queue: Queue, job: Callable[[], T], may_refuse: bool = True
    ) -> T:
        """Do a job in the client's turn. Raises TooManyError, WorkerLostError, or the job's own."""
        allowance = self._allowances.work[queue]
        async with self._allowances.turn(client, queue, may_refuse):
            await allowance.wait_for(client, 0)
            done = await self.do(queue, job)
            allowance.charge(client, done.seconds)
        return done.result()

    async def do(self, purpose: Purpose, job: Callable[[], T]) -> Done[T]:
        """Do a job that is paid for in some other way. It and its outcome must fit `pickle`."""
        if self._starting and not self._starting.done():
            await asyncio.wait([self._starting])
        return await self._send(purpose, job)

    async def _send(self, purpose: Purpose, job: Callable[[], T]) -> Done[T]:
        run = partial(to_process.run_sync, cancellable=True, limiter=self._limiters[purpose])
        try:
            started = self._portal.start_task_soon(run, _do, os.getpid(), job)
            done: Done[T] = await asyncio.wrap_future(started)
        except BrokenWorkerProcess as error:
            log.warning("A worker process ended in the middle of a job: %r", error.__cause__)
            told = msg("Something went wrong in the server. Its log says what.")
            raise WorkerLostError(told) from error
        for record in done.logged:
            log.handle(record)
        return done


# In the worker


def _do(server: int, job: Callable[[], T]) -> Done[T]:
    logged, began = _settle_in(server), time.process_time()
    outcome: T | Exception
    try:
        outcome = job()
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not survive `pickle`.
        outcome = error
    return Done(outcome, time.process_time() - began, [logged.get() for _ in range(logged.qsize())])


@cache
def _settle_in(server: int) -> SimpleQueue[logging.LogRecord]:
    """Make this process a worker of the server with that process id, and collect its log."""

    def end_with_the_server() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(server).wait()
        os._exit(1)

    threading.Thread(target=end_with_the_server, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(3)
    log.addHandler(QueueHandler(logged := SimpleQueue[logging.LogRecord]()))
    return logged
