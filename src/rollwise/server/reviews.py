"""How a server's worker reviews a client's new games for the statistics."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rollwise.api.caller import Reviews, WorkerCaller
from rollwise.coach import Coach
from rollwise.people import summaries
from rollwise.server.limits import TooCostlyError, TooManyError
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.table import Table

#: The statistics start only so many CPU seconds of solves, since a game's solve would queue behind.
_SOLVES_AT_A_TIME = 2.0


async def review_new_games(
    caller: WorkerCaller,
    which: Reviews,
    take_turns: Callable[[], None],
    start_solve: Callable[[Coach[Any, Any]], None],
) -> list[str]:
    left_out, unsolved = [], set[Coach[Any, Any]]()
    for id in summaries.new_games(caller.store, caller.player.games):
        try:
            with suppress(NoSuchTableError):
                if await _summarise(caller, table := caller.player.room.table(id), which == "all"):
                    take_turns()
                elif sum(coach.solver.costs.solve for coach in unsolved) < _SOLVES_AT_A_TIME:
                    unsolved.add(table.coach)
        except (TooCostlyError, DamagedGameError) as error:
            left_out.append(error.message)
    for coach in unsolved:
        start_solve(coach)
    return left_out


async def _summarise(caller: WorkerCaller, table: Table, wait: bool) -> bool:
    """Keep a game's summaries. False if they hold only its results for now."""
    if summaries.needs_review(table.match):
        caller.require_reviewable(table)
        if wait:
            with suppress(TooManyError, TooCostlyError):
                await caller.wait_for_values(table.coach, trial=True)
        if not caller.has_values(table.coach):
            summaries.summarise_results(caller.store, table)
            return False
    summaries.summarise(caller.store, table)
    return True
