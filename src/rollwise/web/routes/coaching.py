"""Hints, win chances, reviews and statistics. These may wait for a solve; moves never do."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Response
from starlette.responses import JSONResponse

from rollwise.coach.review import accounts, judge
from rollwise.games.game import Json
from rollwise.games.reading import parse_number
from rollwise.tables.stats import stats
from rollwise.tables.table import NotAllowedError, Table
from rollwise.web import views
from rollwise.web.visitor import Asking, Visitor

router = APIRouter(prefix="/api", tags=["coach"])


async def _consult(visitor: Visitor, table: Table, work: Callable[[], object]) -> Response:
    return await visitor.hub.thinkers.consult(
        visitor.client, table.coach, lambda: JSONResponse(work())
    )


async def _open_table(visitor: Visitor, id: str) -> Table:
    return (await visitor.hub.act(id, Table.require_coach)).live.table


@router.get("/tables/{id}/advice")
async def advice(id: str, visitor: Asking) -> Response:
    """A hint for the seat to move. If that seat is yours, it is marked as assisted."""
    table = await _open_table(visitor, id)

    def hint() -> Json:
        with table.lock:
            version, own = table.row.version, table.match.state.to_move in visitor.seats(table)
        return table.hint(own).as_json() | {"version": version}

    return await _consult(visitor, table, hint)


@router.get("/tables/{id}/warning")
async def warning(id: str, move: str, visitor: Asking) -> Response:
    """With the coach on: what a mistake or a blunder would cost, before it is made."""
    table = await _open_table(visitor, id)
    return await _consult(
        visitor, table, lambda: {"version": table.row.version, "warning": table.warning(move)}
    )


@router.get("/tables/{id}/chances")
async def chances(id: str, visitor: Asking) -> Response:
    """Each seat's win chance."""
    table = (await visitor.hub.look(id)).table
    if not table.chances_open:
        table.require_coach()

    def latest() -> Json:
        version = table.row.version
        state = table.match.moments[version].state
        return {"version": version, "chances": views.chances(table, state, quick=False)}

    return await _consult(visitor, table, latest)


@router.get("/tables/{id}/review")
async def review(id: str, visitor: Asking) -> Response:
    """What was luck and what was play."""
    table = await _open_table(visitor, id)
    return await _consult(visitor, table, lambda: table.review().as_json())


@router.get("/tables/{id}/accounts")
async def seat_accounts(id: str, visitor: Asking) -> Response:
    """The review's `seats` alone and without grades, which is much quicker."""
    table = await _open_table(visitor, id)
    return await _consult(
        visitor, table, lambda: {"seats": [each.as_json() for each in accounts(table.snapshot())]}
    )


@router.get("/tables/{id}/positions")
async def positions(id: str, visitor: Asking) -> Response:
    """The position before each move that stands, and after the last."""
    match = (await visitor.hub.look(id)).table.match

    def every() -> Response:
        later = (views.position(match.game, step.after, step) for step in match.steps.copy())
        return JSONResponse([views.position(match.game, match.game.start(), None), *later])

    return await visitor.hub.thinkers.think(visitor.client, every)


@router.get("/tables/{id}/verdict")
async def verdict(id: str, step: int, visitor: Asking, move: str | None = None) -> Response:
    """The grade of the move made at a step, or of another tried in its place."""
    table = await _open_table(visitor, id)
    steps = table.match.steps.copy()
    if not steps:
        raise NotAllowedError("No move has been made yet.")
    made = steps[parse_number(step, 0, len(steps) - 1, "The step")]
    game = table.match.game
    tried = game.check(made.before, made.move if move is None else move)
    return await _consult(visitor, table, lambda: judge(game, made.before, tried).as_json())


@router.get("/stats")
async def statistics(visitor: Asking, name: Annotated[str | None, Query()] = None) -> Response:
    """Results, loss and luck over the finished games that you can list."""
    room = visitor.hub.room
    return await visitor.hub.thinkers.think(
        visitor.client, lambda: JSONResponse(stats(room, name, visitor.history_key)), "solve"
    )
