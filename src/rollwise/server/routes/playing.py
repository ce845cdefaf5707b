"""Making tables, and playing at them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Response
from starlette.responses import PlainTextResponse

from rollwise.coach import coach_for
from rollwise.games import new_game
from rollwise.server import costs
from rollwise.server.routes.bodies import MoveBody, TableBody, UndoBody
from rollwise.server.stream import StreamResponse
from rollwise.server.visitor import AnyVisitor, VisitorWithToken
from rollwise.tables import replay
from rollwise.tables.player import First
from rollwise.tables.room import USUAL_SEATS, checked_seats
from rollwise.tables.table import Table
from rollwise.transfer import records

router = APIRouter(prefix="/api/tables", tags=["playing"])


@router.post("", status_code=201)
async def open_table(body: TableBody, visitor: AnyVisitor) -> Response:
    """Start a game. The answer's `token` plays the named seats."""
    services, client = visitor.services, visitor.client
    given = [seat.seat(at) for at, seat in enumerate(body.seats or ())]
    wanted = USUAL_SEATS if body.seats is None else given
    game = new_game(body.game, body.rules, len(wanted))
    seats = checked_seats(game, wanted)
    services.allowances.tables.spend(client)
    # The game is solved while the first move is made.
    services.workers.prepare(client, coach_for(game))
    token, hashes = visitor.new_token()
    options = {"real_dice": body.real_dice, "coaching": body.coaching, "pad": body.pad}
    opening = partial(visitor.player.open, game, seats, hashes, **options)
    stream = services.tables.add(await services.workers.run(client, opening, "load"))
    return await visitor.table_after(stream.table.id, status=201, token=token)


@router.get("")
async def history(
    visitor: AnyVisitor,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
    first: Annotated[
        First | None,
        Query(description="At the top: online games where it is your turn, or all unfinished ones"),
    ] = None,
    before: Annotated[str | None, Query(description="The last id of the page before")] = None,
) -> Response:
    """The games, newest first. Beyond loopback, only your own."""
    return await visitor.slow_answer(partial(visitor.player.history, limit, first, before))


@router.get("/{id}")
async def table(id: str, visitor: AnyVisitor) -> Response:
    """The table. Knowing its id is enough to watch."""
    return await visitor.table_after(id)


@router.delete("/{id}", status_code=204)
async def delete(id: str, visitor: AnyVisitor) -> None:
    """Drop a game in which every person's seat is yours."""
    await visitor.act(id, visitor.player.delete)
    visitor.services.tables.drop(id)


@router.post("/{id}/moves")
async def move(id: str, body: MoveBody, visitor: VisitorWithToken) -> Response:
    """Make a move on the version that you saw. Bots reply just after the answer."""
    play = partial(visitor.player.move, version=body.version, move=body.move, dice=body.dice)
    if body.seat is not None:
        play = partial(visitor.player.enter, version=body.version, seat=body.seat, entry=body.move)
    return await visitor.table_after(id, play, commits=True)


@router.post("/{id}/undo")
async def undo(id: str, visitor: AnyVisitor, body: UndoBody | None = None) -> Response:
    """Take your last choice back, where the table allows it."""
    version = body.version if body else None
    return await visitor.table_after(id, partial(visitor.player.undo, version=version))


@router.post("/{id}/redo")
async def redo(id: str, visitor: AnyVisitor, body: UndoBody | None = None) -> Response:
    """Put back what your last undo took, if no move has been made since."""
    version = body.version if body else None
    return await visitor.table_after(id, partial(visitor.player.redo, version=version))


@router.post("/{id}/rematch")
async def rematch(id: str, visitor: AnyVisitor) -> Response:
    """The next game of the same players. Asking twice gives the same one."""

    def again(old: Table) -> Table:
        if visitor.player.own_seats(old) and old.row.over and not old.row.rematch:
            visitor.services.allowances.tables.spend(visitor.client)
        return visitor.player.rematch(old)

    return await visitor.table_after((await visitor.act(id, again)).result.id)


async def _counted_stream(visitor: AnyVisitor) -> AsyncIterator[None]:
    with visitor.services.allowances.stream(visitor.client):
        yield


@router.get(
    "/{id}/events",
    dependencies=[Depends(_counted_stream)],
    responses={200: {"content": {"text/event-stream": {}}}},
)
async def events(
    id: str,
    visitor: AnyVisitor,
    after: Annotated[int | None, Query(ge=0)] = None,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
    pulse: Annotated[bool, Query(description="Send a `pulse` event every two seconds")] = False,
) -> StreamResponse:
    """Server-sent events: the table at each version, which is also the event's id."""
    workers, limits, client = visitor.services.workers, visitor.services.limits, visitor.client
    stream, view, seats = await visitor.act(id, visitor.player.seats)
    seen = after if last_event_id is None else last_event_id
    if seen is None or seen > view["version"]:
        seen = view["version"] - 1

    async def in_turns() -> AsyncIterator[bytes]:
        """However many streams a client has, it is sent one event for each round of the loop."""
        async with aclosing(stream.subscribe(seen, seats)) as subscription:
            async for event in subscription:
                yield event
                async with workers.turn(client, "stream", costs.EVENT):  # pays for the next
                    await asyncio.sleep(0)

    return StreamResponse(in_turns(), pulse, sep="\n", send_timeout=limits.unread)


@router.get("/{id}/log")
async def log(id: str, visitor: AnyVisitor) -> Response:
    """Every event, in words."""
    table = await visitor.snapshot(id)
    return await visitor.slow_answer(lambda: replay.log(table), table.row.version * costs.LINE)


@router.get("/{id}/positions")
async def positions(id: str, visitor: AnyVisitor) -> Response:
    """The position before each move that stands, and after the last."""
    table = await visitor.snapshot(id)
    cost = len(table.match.steps) * costs.POSITION
    return await visitor.slow_answer(lambda: replay.positions(table), cost)


@router.get("/{id}/record")
async def record(id: str, visitor: AnyVisitor) -> Response:
    """The game as `rollwise export` writes it."""
    table = await visitor.snapshot(id)
    cost = table.row.version * costs.LINE
    document = await visitor.services.workers.run(
        visitor.client, partial(records.export_game, table), cost=cost
    )
    return Response(document, media_type="application/json")


@router.get("/{id}/record.txt", responses={200: {"content": {"text/plain": {}}}})
async def text_record(id: str, visitor: AnyVisitor) -> Response:
    """The text record of a finished game."""
    table = await visitor.snapshot(id)
    write, cost = partial(records.text_record, table), table.row.version * costs.LINE
    name, text = await visitor.services.workers.run(visitor.client, write, cost=cost)
    return PlainTextResponse(
        text, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
