"""Long solves that a person has asked a server for. Visitors' run one at a time."""

import asyncio
from typing import Any

from rollwise.api.caller import LongSolveView
from rollwise.coach import Coach
from rollwise.games.errors import RollwiseError
from rollwise.games.game import Game
from rollwise.server.limits import OWNER, Allowances, TooCostlyError, TooManyError
from rollwise.server.workers import WorkerPool
from rollwise.solvers import Needs, cache
from rollwise.text.messages import msg

#: The most bytes of one long solve's values, and of all that are kept.
LARGEST, ALL_TOGETHER = 600 * 10**6, 2 * 10**9
_INSTEAD = msg("Run rollwise solve with these rules in a terminal on the server's machine.")


class LongSolves:
    def __init__(self, allowances: Allowances, workers: WorkerPool) -> None:
        self._allowances, self._workers = allowances, workers
        self._running: dict[Game[Any], asyncio.Task[None]] = {}
        self._done: dict[Game[Any], float] = {}
        self._failed: tuple[Game[Any], str] | None = None

    def describe(self, client: str, coach: Coach[Any, Any]) -> LongSolveView | None:
        """The long solve that would make a coach exact, if there is one."""
        if (needs := coach.solver.long_solve) is None:
            return None
        running = coach.game in self._running
        refusal = self._failed[1] if self._failed and self._failed[0] == coach.game else None
        try:
            if not running:
                self._require_within_limits(client, needs)
        except TooCostlyError as error:
            refusal = error.message
        done = self._done.get(coach.game, 0.0)
        return {"seconds": needs.seconds, "done": done, "running": running, "refusal": refusal}

    def start(self, client: str, coach: Coach[Any, Any]) -> None:
        """Unless it is running or not needed. Raises TooCostlyError or TooManyError."""
        needs = coach.solver.long_solve
        if needs is None or coach.game in self._running:
            return
        self._require_within_limits(client, needs)
        if self._running and client != OWNER:
            raise TooManyError(msg("long solves at once"), 30)
        self._allowances.long_solves.spend(client)
        self._done[coach.game], self._failed = 0.0, None
        self._running[coach.game] = asyncio.create_task(self._solve(coach))

    async def _solve(self, coach: Coach[Any, Any]) -> None:
        def tell(done: float) -> None:
            self._done[coach.game] = done

        try:
            await self._workers.on_a_thread(lambda: coach.solver.solve(progress=tell))
        except RollwiseError as error:
            self._failed = coach.game, error.message
        finally:
            del self._running[coach.game], self._done[coach.game]

    def _require_within_limits(self, client: str, needs: Needs) -> None:
        longest = self._allowances.limits.longest_asked_solve
        self._allowances.require_within(client, longest, needs.seconds, _INSTEAD)
        kept = sum(entry.size for entry in cache.entries() if entry.is_long_solve)
        if needs.disk > LARGEST or kept + needs.disk > ALL_TOGETHER:
            raise TooCostlyError(
                msg("This server has no room for those values. {instead}", instead=_INSTEAD)
            )
