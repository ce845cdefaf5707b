"""What the coach says of a table: hints, win chances and the review."""

from functools import partial

from rollwise.api.caller import WorkerCaller
from rollwise.api.operation import Operation
from rollwise.api.parameters import Wait
from rollwise.coach.advice import AdviceView
from rollwise.coach.review.results import ReviewView
from rollwise.coach.verdict import RunnerUpView, VerdictView
from rollwise.tables import coaching
from rollwise.tables.table import Table


class HintView(AdviceView):
    """Advice, with the version of the table that it is for."""

    version: int


def _with_coach_open(caller: WorkerCaller, id: str) -> Table:
    """The table. The coach would refuse a closed one too, but only after a solve."""
    coaching.require_open(table := caller.table(id))
    return table


async def _with_values(caller: WorkerCaller, id: str) -> Table:
    table = _with_coach_open(caller, id)
    await caller.wait_for_values(table.coach)
    return table


async def _to_review(caller: WorkerCaller, id: str) -> Table:
    """As `_with_values`, but a game that is too long is refused before any solve."""
    caller.require_reviewable(table := _with_coach_open(caller, id))
    await caller.wait_for_values(table.coach)
    return table


@Operation("GET /tables/{id}/advice", cancellable=True, queue="play")
async def hint(caller: WorkerCaller, id: str) -> HintView:
    """A hint for the seat to move. If that seat is yours, it is marked as assisted."""
    table = await _with_values(caller, id)
    # Marking the seat brings the table up to date, and a move may have been made meanwhile.
    advice, seat, version = coaching.advice(table), table.match.state.to_move, table.row.version
    await caller.at_table(id, partial(caller.player.note_hint, seat=seat, advice=advice))
    return {**advice.as_json(), "version": version}


@Operation("GET /tables/{id}/warning", queue="play")
async def warning(
    caller: WorkerCaller, id: str, move: str, wait: Wait = True
) -> coaching.WarningView:
    """With the coach on: what a mistake or a blunder would cost, before it is made."""
    table = _with_coach_open(caller, id)
    if not (wait or caller.has_values(table.coach)):
        caller.start_solve(table.coach)
        return {"version": table.row.version, "warning": None}
    await caller.wait_for_values(table.coach)
    return coaching.warning(table, move)


@Operation("GET /tables/{id}/chances", cancellable=True, queue="play")
async def chances(caller: WorkerCaller, id: str) -> coaching.TableChancesView:
    """Each seat's win chance."""
    coaching.require_chances(table := caller.table(id))
    await caller.wait_for_values(table.coach)
    return coaching.chances(table)


@Operation("GET /tables/{id}/review", cancellable=True, queue="study")
async def review(caller: WorkerCaller, id: str) -> ReviewView:
    """What was luck and what was play."""
    table = await _to_review(caller, id)
    if table.row.over:
        await caller.wait_for_totals(table.coach)
    return coaching.review(table).as_json()


@Operation("GET /tables/{id}/accounts", cancellable=True, queue="study")
async def accounts(caller: WorkerCaller, id: str) -> coaching.AccountsView:
    """The review's `seats` alone and without grades, which is much quicker."""
    return coaching.accounts(await _to_review(caller, id))


@Operation("GET /tables/{id}/standing", cancellable=True, queue="study")
async def standing(caller: WorkerCaller, id: str) -> coaching.TableStandingView:
    """Once a game of Yacht is over: each total's percentile, and the curve of perfect games."""
    table = caller.table(id)
    if table.row.over:
        await caller.wait_for_totals(table.coach)
    return coaching.standing(table)


@Operation("GET /tables/{id}/verdict", cancellable=True, queue="study")
async def verdict(caller: WorkerCaller, id: str, step: int, move: str | None = None) -> VerdictView:
    """The grade of the move made at a step, or of another tried in its place."""
    return coaching.verdict(await _with_values(caller, id), step, move)


@Operation("GET /tables/{id}/runner-up", cancellable=True, queue="study")
async def runner_up(caller: WorkerCaller, id: str, step: int) -> RunnerUpView:
    """The second-best move at a step, and why the best move beats it."""
    return coaching.runner_up_at(await _with_values(caller, id), step)
