"""The solves that a server runs as they are needed: one at a time for each client, and paid first.

A worker solves, and leaves the values in the cache for every process. A solve that no table needs,
such as one for rules in the editor, is a trial. Trials may use only part of the allowance, and a
trial is stopped when nobody waits for it any more.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from rollwise.api.caller import needs_a_solve
from rollwise.coach import Coach, coach_for
from rollwise.games.game import Game
from rollwise.server.limits import (
    SECONDS_A_SOLVE,
    Allowances,
    TooCostlyError,
    TooManyError,
    require_within,
)
from rollwise.server.progress import SharedProgress, StoppedError
from rollwise.server.tasks import in_background
from rollwise.server.workers import Workers
from rollwise.solvers import Progress
from rollwise.text.messages import msg

SHARE_KEPT_FOR_GAMES = 0.5
#: A solve is charged at least these CPU seconds, because even a quick one takes room in the cache.
_LEAST = 0.5
#: In CPU seconds.
_QUICK_TURN = 0.001

#: Ends when the client has stopped waiting for its answer.
Gone = Callable[[], Awaitable[object]]


class Solve(NamedTuple):
    game: Game[Any]
    #: The values that play needs, or how the totals of perfect games are spread.
    what: Literal["values", "totals"] = "values"

    @property
    def cost(self) -> float:
        """The CPU seconds that it is expected to take."""
        solver = coach_for(self.game).solver
        return solver.costs.solve if self.what == "values" else solver.distribution_seconds

    @property
    def is_needed(self) -> bool:
        return needs_a_solve(coach_for(self.game)) if self.what == "values" else bool(self.cost)

    def run(self, progress: Progress) -> None:
        solver = coach_for(self.game).solver
        if self.what == "values":
            solver.prepare(progress)
        else:
            solver.distribution(False, progress)


@dataclass
class _UnderWay:
    #: The CPU seconds that the client has paid for, and those that a worker has used.
    paid: float
    used: float = 0
    task: "asyncio.Task[None]" = field(init=False)
    #: How many requests want the result. A start in the background counts until the end.
    wanted: int = 0
    #: It is there while a worker solves.
    progress: SharedProgress | None = None

    def stop(self) -> None:
        if self.progress:
            self.progress.stop()


class Solves:
    def __init__(self, allowances: Allowances, workers: Workers) -> None:
        self._allowances, self._workers = allowances, workers
        self._under_way: dict[tuple[str, Solve], _UnderWay] = {}
        self._locks: WeakValueDictionary[Solve, asyncio.Lock] = WeakValueDictionary()

    def is_busy(self, client: str) -> bool:
        return any(whose == client for whose, _ in self._under_way)

    def start(self, client: str, solve: Solve, trial: bool = False) -> None:
        """Run a solve in the background, if the client can pay."""
        with suppress(TooManyError, TooCostlyError):
            self._join(client, solve, trial)

    async def wait(self, client: str, solve: Solve, trial: Gone | None = None) -> None:
        """Raises TooManyError or TooCostlyError, and HTTPException if a `trial`'s client goes."""
        under_way = self._join(client, solve, trial is not None)
        if trial:
            gone = asyncio.ensure_future(trial())
            await asyncio.wait([under_way.task, gone], return_when=asyncio.FIRST_COMPLETED)
            gone.cancel()
            if not under_way.task.done():
                under_way.wanted -= 1
                if not under_way.wanted:
                    del self._under_way[client, solve]
                    under_way.stop()
                raise HTTPException(408)  # Nobody is there to read it.
        await asyncio.shield(under_way.task)

    async def prepare(self, client: str, coach: Coach[Any, Any]) -> None:
        """Have a new table's values solved. Raises TooManyError.

        If its win chances take next to no time, the server keeps the values too, and shows them
        with every move. Otherwise the page asks a worker for them.
        """
        if needs_a_solve(coach):
            await self.wait(client, Solve(coach.solver.game))
        if coach.has_solver and not coach.solver.ready and coach.solver.costs.turn < _QUICK_TURN:
            await asyncio.to_thread(coach.solver.prepare)

    def _join(self, client: str, solve: Solve, trial: bool) -> _UnderWay:
        """Start a solve, unless the client has it under way."""
        if (under_way := self._under_way.get((client, solve))) is None:
            under_way = _UnderWay(paid=self._pay(client, solve.cost, trial))
            under_way.task = in_background(self._run(client, solve, under_way))
            self._under_way[client, solve] = under_way
        under_way.wanted += 1
        return under_way

    def _pay(self, client: str, cost: float, trial: bool) -> float:
        allowances, paid = self._allowances, max(cost, _LEAST)
        if trial:
            instead = msg("Use these rules in a terminal, which has no limit.")
            require_within(client, allowances.limits.longest_solve, cost, instead)
        allowances.solves.spend(client, paid / SECONDS_A_SOLVE, SHARE_KEPT_FOR_GAMES * trial)
        return paid

    async def _run(self, client: str, solve: Solve, under_way: _UnderWay) -> None:
        """Wait for the client's turn, solve if that is still needed, and refund what is left."""
        # If several clients want the same solve, one worker does it while the others wait here.
        lock = self._locks.setdefault(solve, asyncio.Lock())
        try:
            async with self._allowances.turn(client, "solve", may_refuse=False), lock:
                if under_way.wanted and solve.is_needed:
                    await self._solve(solve, under_way)
        finally:
            under_way.stop()
            if under_way.wanted:  # If nobody wants it, `wait` has removed it already.
                del self._under_way[client, solve]
            refund = max(under_way.paid - under_way.used, 0)
            self._allowances.solves.charge(client, -refund / SECONDS_A_SOLVE)

    async def _solve(self, solve: Solve, under_way: _UnderWay) -> None:
        under_way.used = under_way.paid  # There is no refund if the worker is lost.
        under_way.progress = SharedProgress()
        job = partial(solve.run, under_way.progress.tell)
        done = await self._workers.do("solve", job)
        under_way.used = max(done.seconds, _LEAST)
        with suppress(StoppedError):
            done.result()
            if solve.is_needed:  # The cache cannot be written, so this process keeps the values.
                await asyncio.to_thread(job)
