"""What the coach says of a table: hints, win chances and the review."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rollwise.api.caller import Caller
from rollwise.api.operation import Operation
from rollwise.api.parameters import Wait
from rollwise.coach.advice import AdviceView
from rollwise.coach.review.results import ReviewView
from rollwise.coach.verdict import RunnerUpView, VerdictView
from rollwise.tables import coaching
from rollwise.tables.table import Table

T = TypeVar("T")


class HintView(AdviceView):
    """Advice, with the version of the table that it is for."""

    version: int


async def _with_coach_open(caller: Caller, id: str) -> Table:
    """The table. The coach would refuse a closed one too, but only after a solve."""
    table = await caller.snapshot(id)
    coaching.require_open(table)
    return table


async def _reviewed(caller: Caller, table: Table, review: Callable[[Table], T]) -> T:
    cost = await caller.review_cost(table)
    return await caller.coach_work(table.coach, partial(review, table), cost, "review")


@Operation("GET /tables/{id}/advice", cancellable=True)
async def hint(caller: Caller, id: str) -> HintView:
    """A hint for the seat to move. If that seat is yours, it is marked as assisted."""
    table = await _with_coach_open(caller, id)
    advice = await caller.coach_work(table.coach, partial(coaching.advice, table))
    seat = table.match.state.to_move
    await caller.at_table(id, partial(caller.player.note_hint, seat=seat, advice=advice))
    return {**advice.as_json(), "version": table.row.version}


@Operation("GET /tables/{id}/warning")
async def warning(caller: Caller, id: str, move: str, wait: Wait = True) -> coaching.WarningView:
    """With the coach on: what a mistake or a blunder would cost, before it is made."""
    table = await _with_coach_open(caller, id)
    if not (wait or caller.has_values(table.coach)):
        caller.start_solve(table.coach)
        return {"version": table.row.version, "warning": None}
    return await caller.coach_work(
        table.coach, partial(coaching.warning, table, move), kind="warning"
    )


@Operation("GET /tables/{id}/chances", cancellable=True)
async def chances(caller: Caller, id: str) -> coaching.TableChancesView:
    """Each seat's win chance."""
    table = await caller.snapshot(id)
    coaching.require_chances(table)
    return await caller.coach_work(table.coach, partial(coaching.chances, table))


@Operation("GET /tables/{id}/review", cancellable=True)
async def review(caller: Caller, id: str) -> ReviewView:
    """What was luck and what was play."""
    table = await _with_coach_open(caller, id)
    if table.row.over:
        await caller.wait_for_totals(table.coach)
    return await _reviewed(caller, table, lambda table: coaching.review(table).as_json())


@Operation("GET /tables/{id}/accounts", cancellable=True)
async def accounts(caller: Caller, id: str) -> coaching.AccountsView:
    """The review's `seats` alone and without grades, which is much quicker."""
    return await _reviewed(caller, await _with_coach_open(caller, id), coaching.accounts)


@Operation("GET /tables/{id}/standing", cancellable=True)
async def standing(caller: Caller, id: str) -> coaching.TableStandingView:
    """Once a game of Yacht is over: each total's percentile, and the curve of perfect games."""
    table = await caller.snapshot(id)
    if table.row.over:
        await caller.wait_for_totals(table.coach)
    return await caller.work(partial(coaching.standing, table))


@Operation("GET /tables/{id}/verdict", cancellable=True)
async def verdict(caller: Caller, id: str, step: int, move: str | None = None) -> VerdictView:
    """The grade of the move made at a step, or of another tried in its place."""
    table = await _with_coach_open(caller, id)
    return await caller.coach_work(table.coach, partial(coaching.verdict, table, step, move))


@Operation("GET /tables/{id}/runner-up", cancellable=True)
async def runner_up(caller: Caller, id: str, step: int) -> RunnerUpView:
    """The second-best move at a step, and why the best move beats it."""
    table = await _with_coach_open(caller, id)
    return await caller.coach_work(table.coach, partial(coaching.runner_up_at, table, step))
