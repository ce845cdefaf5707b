"""The solves that a server runs as they are needed: one at a time for each client, and paid first.

A solve that no table needs, such as one for rules in the editor, is a trial. Trials may use only
part of the allowance, and a trial is stopped when nobody waits for it any more.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from rollwise.server.limits import SECONDS_A_SOLVE, Allowances
from rollwise.solvers import Progress
from rollwise.solvers.cores import core_count
from rollwise.text.messages import msg

SHARE_KEPT_FOR_GAMES = 0.5

#: Ends when the client has stopped waiting for its answer.
Gone = Callable[[], Awaitable[object]]


class Job(NamedTuple):
    #: Requests for the same key share one solve.
    key: Hashable
    work: Callable[[Progress], object]
    #: In CPU seconds: what it is expected to take, and the least that it is charged.
    cost: float
    least: float = 0


class _Unwanted(Exception):
    """Stops a solve from inside its report of progress."""


class _Solve:
    task: "asyncio.Task[None]"
    #: How many requests want the result. A start in the background counts until the end.
    wanted = 0

    def go_on(self, _done: float = 0) -> None:
        """The solve calls this to report its progress, and is stopped here if it is unwanted."""
        if not self.wanted:
            raise _Unwanted


class Solves:
    def __init__(
        self,
        allowances: Allowances,
        on_a_thread: Callable[[Callable[[], object]], Awaitable[object]],
    ) -> None:
        self._allowances, self._on_a_thread = allowances, on_a_thread
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._under_way: dict[tuple[str, Hashable], _Solve] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def turn(self, client: str) -> asyncio.Lock:
        """Held while one of the client's solves runs."""
        return self._turns.setdefault(client, asyncio.Lock())

    def is_busy(self, client: str) -> bool:
        return any(whose == client for whose, _ in self._under_way)

    def start(self, client: str, job: Job, trial: bool = False) -> _Solve:
        """Run a solve in the background. Raises TooManyError or TooCostlyError."""
        if (solve := self._under_way.get((client, job.key))) is None:
            self._pay(client, job, trial)
            solve = self._under_way[client, job.key] = _Solve()
            solve.task = asyncio.create_task(self._run(client, job, solve))
            self._tasks.add(solve.task)
            solve.task.add_done_callback(self._tasks.discard)
        solve.wanted += 1
        return solve

    async def wait(self, client: str, job: Job, trial: Gone | None = None) -> None:
        """Wait for a solve. If it is a `trial` and the client goes, raises HTTPException."""
        solve = self.start(client, job, trial is not None)
        if trial:
            gone = asyncio.ensure_future(trial())
            await asyncio.wait([solve.task, gone], return_when=asyncio.FIRST_COMPLETED)
            gone.cancel()
            if not solve.task.done():
                solve.wanted -= 1
                if not solve.wanted:
                    del self._under_way[client, job.key]
                raise HTTPException(408)  # Nobody is there to read it.
        await asyncio.shield(solve.task)

    def _pay(self, client: str, job: Job, trial: bool) -> None:
        allowances = self._allowances
        if trial:
            instead = msg("Use these rules in a terminal, which has no limit.")
            allowances.require_within(client, allowances.limits.longest_solve, job.cost, instead)
        amount = max(job.cost, job.least) / SECONDS_A_SOLVE
        allowances.solves.spend(client, amount, SHARE_KEPT_FOR_GAMES * trial)

    async def _run(self, client: str, job: Job, solve: _Solve) -> None:
        used = 0.0

        def timed() -> None:
            nonlocal used
            started = time.perf_counter()
            solve.go_on()
            try:
                job.work(solve.go_on)
            finally:
                # A solve's threads cannot be timed apart, so assume that it used every core.
                seconds = time.perf_counter() - started
                used = max(seconds * core_count(), job.least)

        try:
            with suppress(_Unwanted):
                async with self.turn(client):
                    await self._on_a_thread(timed)
        finally:
            if solve.wanted:
                del self._under_way[client, job.key]
            unused = max(job.cost, job.least, used) - used
            self._allowances.solves.charge(client, -unused / SECONDS_A_SOLVE)
