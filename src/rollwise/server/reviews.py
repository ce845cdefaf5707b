"""What a server lets a review cost, and how it reviews a client's new games for the statistics."""

from contextlib import suppress
from functools import partial
from typing import Any

from rollwise.api.caller import needs_a_solve
from rollwise.coach import Coach
from rollwise.people import summaries
from rollwise.server.limits import TooCostlyError, TooManyError
from rollwise.server.services import Services
from rollwise.server.solves import Gone
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.store import Selection
from rollwise.tables.table import Table
from rollwise.text.messages import msg

#: The statistics start only so many CPU seconds of solves, since a game's solve would queue behind.
_SOLVES_AT_A_TIME = 2.0


def cost_of(services: Services, client: str, table: Table) -> float:
    """Raises TooCostlyError, but only for a game that is longer than people play."""
    steps = table.match.steps
    cost = table.coach.solver.costs.review(steps)
    if sum(step.after.to_move != step.seat for step in steps) > services.limits.longest_game:
        instead = msg(
            "Download the export of game {id}, and run rollwise review on it.", id=table.id
        )
        services.allowances.require_within(client, services.limits.longest_answer, cost, instead)
    return cost


async def review_new_games(
    services: Services, client: str, games: Selection, wait: Gone | None
) -> list[str]:
    """With `wait`, rules that are not solved yet are solved first, unless the client goes."""
    workers, left_out = services.workers, []
    unsolved: list[Coach[Any, Any]] = []
    # One game at a time, each paid for as the client can: a long history is slow, not refused.
    async with workers.turn(client, "history"):
        new = await workers.run(
            client, partial(summaries.new_games, services.store, games), "stats"
        )
        for id in new:
            try:
                with suppress(NoSuchTableError):
                    table = await services.tables.load(id, client, "stats")
                    is_reviewed = await _summarise(services, client, table, wait)
                    if not is_reviewed and _has_room(unsolved, table):
                        unsolved.append(table.coach)
            except (TooCostlyError, DamagedGameError) as error:
                left_out.append(error.message)
    if not workers.solves.is_busy(client):
        for coach in unsolved:
            workers.prepare(client, coach, trial=True)
    return left_out


def _has_room(unsolved: list[Coach[Any, Any]], table: Table) -> bool:
    is_new = all(coach.game != table.match.game for coach in unsolved)
    return is_new and sum(coach.solver.costs.solve for coach in unsolved) < _SOLVES_AT_A_TIME


async def _summarise(services: Services, client: str, table: Table, wait: Gone | None) -> bool:
    """Keep a game's summaries. False if they hold only its results for now."""
    workers, coach, cost = services.workers, table.coach, 0.0
    if summaries.needs_review(table.match):
        cost = cost_of(services, client, table)
        if wait:
            with suppress(TooManyError, TooCostlyError):
                await workers.wait_for_values(client, coach, wait)
        if needs_a_solve(coach):
            await workers.run(
                client, partial(summaries.summarise_results, services.store, table), "stats"
            )
            return False
        await workers.wait_for_values(client, coach)
    await workers.run(client, partial(summaries.summarise, services.store, table), "stats", cost)
    return True
