"""Long solves that a person has asked a server for. Visitors' run one at a time."""

from functools import partial
from typing import Any

from rollwise.api.caller import LongSolveView
from rollwise.coach import Coach, coach_for
from rollwise.games.errors import RollwiseError
from rollwise.games.game import Game
from rollwise.server.limits import (
    LOCAL_USER,
    Allowances,
    TooCostlyError,
    TooManyError,
    require_within,
)
from rollwise.server.progress import SharedProgress
from rollwise.server.tasks import in_background
from rollwise.server.workers import Workers
from rollwise.solvers import Needs, Progress, cache
from rollwise.text.messages import msg

#: The most bytes of one long solve's values, and of all that are kept.
LARGEST, ALL_TOGETHER = 600 * 10**6, 2 * 10**9
_INSTEAD = msg("Run rollwise solve with these rules in a terminal on the server's machine.")


class LongSolves:
    def __init__(self, allowances: Allowances, workers: Workers) -> None:
        self._allowances, self._workers = allowances, workers
        self._running: dict[Game[Any], SharedProgress] = {}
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
        done = self._running[coach.game].done if running else 0.0
        return {"seconds": needs.seconds, "done": done, "running": running, "refusal": refusal}

    def start(self, client: str, coach: Coach[Any, Any]) -> None:
        """Unless it is running or not needed. Raises TooCostlyError or TooManyError."""
        needs = coach.solver.long_solve
        if needs is None or coach.game in self._running:
            return
        self._require_within_limits(client, needs)
        if self._running and client != LOCAL_USER:
            raise TooManyError(msg("long solves at once"), 30)
        self._allowances.long_solves.spend(client)
        self._running[coach.game], self._failed = SharedProgress(), None
        in_background(self._solve(coach.game))

    async def _solve(self, game: Game[Any]) -> None:
        try:
            job = partial(_solve, game, self._running[game].tell)
            (await self._workers.do("long solve", job)).result()
        except RollwiseError as error:
            self._failed = game, error.message
        finally:
            self._running.pop(game).stop()

    def _require_within_limits(self, client: str, needs: Needs) -> None:
        longest = self._allowances.limits.longest_asked_solve
        require_within(client, longest, needs.seconds, _INSTEAD)
        kept = sum(entry.size for entry in cache.entries() if entry.is_long_solve)
        if needs.disk > LARGEST or kept + needs.disk > ALL_TOGETHER:
            raise TooCostlyError(
                msg("This server has no room for those values. {instead}", instead=_INSTEAD)
            )


def _solve(game: Game[Any], progress: Progress) -> None:
    coach_for(game).solver.solve(progress=progress)
