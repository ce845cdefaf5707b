"""Hints, win chances, reviews and statistics. These may wait for a solve; moves never do."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from rollwise.coach import Coach
from rollwise.people import stats, summaries
from rollwise.server.answers import Answer, LongAnswer
from rollwise.server.limits import TooCostlyError, TooManyError
from rollwise.server.solves import Job
from rollwise.server.visitor import AnyVisitor, Visitor
from rollwise.server.workers import needs_a_solve
from rollwise.tables import coaching
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.table import Table
from rollwise.text.messages import msg

router = APIRouter(prefix="/api", tags=["coach"])

Wait = Annotated[bool, Query(description="If false, what would take a solve is left out for now")]
#: Statistics start only so many CPU seconds of solves at a time, as a game's would be behind them.
_SOLVES_AT_A_TIME = 2.0


async def _with_coach_open(visitor: Visitor, id: str) -> Table:
    """A snapshot of the table. The core would refuse too, but only after a solve."""
    table = await visitor.snapshot(id)
    coaching.require_open(table)
    return table


async def _with_distribution(visitor: Visitor, table: Table) -> Table:
    """Solving how perfect games fall is paid for as a solve, not as part of an answer."""
    coach = table.coach
    if table.row.over and (seconds := coach.distribution_seconds):
        job = Job(("totals", coach.game), partial(coach.distribution, False), seconds)
        await visitor.services.workers.solves.wait(visitor.client, job)
    return table


def _review_cost(visitor: Visitor, table: Table) -> float:
    """Raises TooCostlyError, but only for a game that is longer than people play."""
    services, steps = visitor.services, table.match.steps
    cost = table.coach.costs.review(steps)
    if sum(step.after.to_move != step.seat for step in steps) > services.limits.longest_game:
        instead = msg(
            "Download the export of game {id}, and run rollwise review on it.", id=table.id
        )
        most = services.limits.longest_answer
        services.allowances.require_within(visitor.client, most, cost, instead)
    return cost


async def _reviewed(visitor: Visitor, id: str, review: Callable[[Table], Any]) -> Response:
    table = await _with_coach_open(visitor, id)
    cost = await visitor.services.workers.run(visitor.client, partial(_review_cost, visitor, table))
    return await visitor.coach_answer(table.coach, partial(review, table), cost, "review")


@router.get("/tables/{id}/advice")
async def advice(id: str, visitor: AnyVisitor) -> Response:
    """A hint for the seat to move. If that seat is yours, it is marked as assisted."""
    table = await _with_coach_open(visitor, id)
    found = await visitor.services.workers.run_with_coach(
        visitor.client, table.coach, partial(coaching.advice, table)
    )
    seat = table.match.state.to_move
    await visitor.act(id, partial(visitor.player.note_hint, seat=seat, advice=found))
    return Answer(found.as_json() | {"version": table.row.version})


@router.get("/tables/{id}/warning")
async def warning(id: str, move: str, visitor: AnyVisitor, wait: Wait = True) -> Response:
    """With the coach on: what a mistake or a blunder would cost, before it is made."""
    table = await _with_coach_open(visitor, id)
    if not wait and needs_a_solve(table.coach):
        visitor.services.workers.prepare(visitor.client, table.coach)
        return Answer({"version": table.row.version, "warning": None})
    work = partial(coaching.warning, table, move)
    return await visitor.coach_answer(table.coach, work, kind="warning")


@router.get("/tables/{id}/chances")
async def chances(id: str, visitor: AnyVisitor) -> Response:
    """Each seat's win chance."""
    table = await visitor.snapshot(id)
    coaching.require_chances(table)
    return await visitor.coach_answer(table.coach, partial(coaching.chances, table))


@router.get("/tables/{id}/review")
async def review(id: str, visitor: AnyVisitor) -> Response:
    """What was luck and what was play."""
    await _with_distribution(visitor, await _with_coach_open(visitor, id))
    return await _reviewed(visitor, id, lambda table: coaching.review(table).as_json())


@router.get("/tables/{id}/accounts")
async def seat_accounts(id: str, visitor: AnyVisitor) -> Response:
    """The review's `seats` alone and without grades, which is much quicker."""
    return await _reviewed(visitor, id, coaching.accounts)


@router.get("/tables/{id}/standing")
async def standing(id: str, visitor: AnyVisitor) -> Response:
    """Once a game of Yacht is over: each total's percentile, and the curve of perfect games."""
    table = await _with_distribution(visitor, await visitor.snapshot(id))
    return await visitor.slow_answer(partial(coaching.standing, table))


@router.get("/tables/{id}/verdict")
async def verdict(id: str, step: int, visitor: AnyVisitor, move: str | None = None) -> Response:
    """The grade of the move made at a step, or of another tried in its place."""
    table = await _with_coach_open(visitor, id)
    return await visitor.coach_answer(table.coach, partial(coaching.verdict, table, step, move))


@router.get("/stats")
async def statistics(visitor: AnyVisitor, name: str | None = None, wait: Wait = True) -> Response:
    """Results, loss and luck over the finished games that you can list.

    `left_out`, if it is there, has a sentence for each game that is damaged or too long to review.
    `pending`, if it is there, counts the games that have no loss and luck yet.
    """
    services, left_out = visitor.services, await summarise_new_games(visitor, wait)
    add_up = partial(stats.added_up, services.room, name, visitor.player.games, left_out)
    return await services.workers.run(visitor.client, lambda: LongAnswer(add_up()), "stats")


async def summarise_new_games(visitor: Visitor, wait: bool) -> list[str]:
    """Review their newly finished games, and give a sentence for each that cannot be.

    A game whose rules are not solved gets only its results for now.
    """
    services, client, games = visitor.services, visitor.client, visitor.player.games
    workers, left_out = services.workers, []
    unsolved: list[Coach[Any, Any]] = []
    # One game at a time, each paid for as the client can: a long history is slow, not refused.
    async with workers.turn(client, "history"):
        new = await workers.run(client, partial(summaries.new_games, services.room, games), "stats")
        for id in new:
            try:
                with suppress(NoSuchTableError):
                    table = await services.tables.load(id, client, "stats")
                    if not await _summarise(visitor, table, wait) and _has_room(unsolved, table):
                        unsolved.append(table.coach)
            except (TooCostlyError, DamagedGameError) as error:
                left_out.append(error.message)
    if not workers.solves.is_busy(client):
        for coach in unsolved:
            workers.prepare(client, coach, trial=True)
    return left_out


def _has_room(unsolved: list[Coach[Any, Any]], table: Table) -> bool:
    is_new = all(coach.game != table.match.game for coach in unsolved)
    return is_new and sum(coach.costs.solve for coach in unsolved) < _SOLVES_AT_A_TIME


async def _summarise(visitor: Visitor, table: Table, wait: bool) -> bool:
    """Keep a game's summaries, and say whether they are whole."""
    workers, client, coach = visitor.services.workers, visitor.client, table.coach
    work = partial(summaries.summarise, table)
    if not summaries.needs_review(table.match):
        await workers.run(client, work, "stats")
        return True
    cost = _review_cost(visitor, table)
    if wait:
        with suppress(TooManyError, TooCostlyError):
            await visitor.try_rules(coach)
    if needs_a_solve(coach):
        await workers.run(client, partial(summaries.summarise_results, table), "stats")
        return False
    await workers.run_with_coach(client, coach, work, "stats", cost)
    return True
