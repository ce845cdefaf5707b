"""Hints, win chances, reviews and statistics. These may wait for a solve; moves never do."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from rollwise.coach import review as reviewing
from rollwise.coach.review import accounts, judge
from rollwise.games.game import Json
from rollwise.games.parsing import parse_number
from rollwise.match import Match
from rollwise.store.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.stats import kept_stats, new_games, sum_up
from rollwise.tables.table import NotAllowedError, Table
from rollwise.web import costs, views
from rollwise.web.limits import TooCostlyError, require_within
from rollwise.web.views import LongResponse
from rollwise.web.visitor import Asking, Visitor

router = APIRouter(prefix="/api", tags=["coach"])


async def _consult(visitor: Visitor, table: Table, work: Callable[[], object]) -> Response:
    return await visitor.hub.thinkers.consult(
        visitor.client, table.coach, lambda: LongResponse(work())
    )


async def _open_table(visitor: Visitor, id: str) -> Table:
    return (await visitor.hub.act(id, Table.require_coach, client=visitor.client)).live.table


def _review_cost(visitor: Visitor, table: Table, match: Match, what: str) -> float:
    """Raises TooCostlyError."""
    cost = table.coach.costs.review(match.steps)
    require_within(visitor.hub.limits.longest_answer, cost, what, costs.REVIEW_AT_HOME)
    return cost


async def _reviewed(visitor: Visitor, id: str, work: Callable[[Match], Json]) -> Response:
    table = await _open_table(visitor, id)

    def priced() -> tuple[Match, float]:
        match = table.snapshot()
        what = f"Reviewing these {len(match.steps):,} moves"
        return match, _review_cost(visitor, table, match, what)

    match, cost = await visitor.hub.thinkers.think(visitor.client, priced)
    return await visitor.hub.thinkers.consult(
        visitor.client, table.coach, lambda: LongResponse(work(match)), cost=cost
    )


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
    table = (await visitor.hub.look(id, visitor.client)).table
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
    return await _reviewed(visitor, id, lambda match: reviewing.review(match).as_json())


@router.get("/tables/{id}/accounts")
async def seat_accounts(id: str, visitor: Asking) -> Response:
    """The review's `seats` alone and without grades, which is much quicker."""
    return await _reviewed(
        visitor, id, lambda match: {"seats": [each.as_json() for each in accounts(match)]}
    )


@router.get("/tables/{id}/positions")
async def positions(id: str, visitor: Asking) -> Response:
    """The position before each move that stands, and after the last."""
    match = (await visitor.hub.look(id, visitor.client)).table.match

    def every() -> Response:
        later = (views.position(match.game, step.after, step) for step in match.steps.copy())
        return LongResponse([views.position(match.game, match.game.start(), None), *later])

    return await visitor.hub.thinkers.think(
        visitor.client, every, cost=len(match.steps) * costs.POSITION
    )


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
    """Results, loss and luck over the finished games that you can list.

    `left_out`, if it is there, has a sentence for each game that is damaged or too long to review.
    """
    hub, client, key = visitor.hub, visitor.client, visitor.history_key
    left_out = []
    # One game at a time, each paid for as the client can: a long history is slow, not refused.
    async with hub.thinkers.turn(client, "history"):
        for id in await hub.thinkers.think(client, partial(new_games, hub.room, key), "stats"):
            try:
                with suppress(NoSuchTableError):
                    table = await hub.load(id, client, "stats")
                    cost = _review_cost(visitor, table, table.match, f"Reviewing game {id}")
                    work = partial(sum_up, hub.room, id, table.match)
                    await hub.thinkers.consult(client, table.coach, work, "stats", cost)
            except (TooCostlyError, DamagedGameError) as error:
                left_out.append(str(error))

    def added_up() -> Response:
        found = kept_stats(hub.room, name, key, len(left_out))
        return LongResponse(found | ({"left_out": left_out} if left_out else {}))

    return await hub.thinkers.think(client, added_up, "stats")
