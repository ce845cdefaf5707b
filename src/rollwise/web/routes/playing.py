"""Making tables, and playing at them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Depends, Header, Query, Response
from starlette.responses import JSONResponse

from rollwise.coach import coach_for
from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.match.dice import CheckableDice, RealDice
from rollwise.store import holders
from rollwise.store.games import Row
from rollwise.store.records import record_name, record_text
from rollwise.tables.room import USUAL_SEATS, checked_seats, summary
from rollwise.tables.table import NotAllowedError, Table
from rollwise.web import costs, views
from rollwise.web.limits import require_within
from rollwise.web.live import Stream
from rollwise.web.routes.bodies import NewMove, NewTable, Undo
from rollwise.web.visitor import Asking, Playing, Visitor

T = TypeVar("T")

router = APIRouter(prefix="/api/tables", tags=["playing"])


@router.post("", status_code=201)
async def open_table(body: NewTable, visitor: Asking) -> Response:
    """Start a game. The answer's `token` plays the named seats."""
    hub = visitor.hub
    given = [seat.seat(at) for at, seat in enumerate(body.seats or ())]
    wanted = USUAL_SEATS if body.seats is None else given
    game = new_game(body.game, body.rules, len(wanted))
    seats = checked_seats(game, wanted)
    if all(seat.bot for seat in seats) and not visitor.owns_server:
        # It would play itself, with no request to count against anybody.
        raise NotAllowedError("On a shared server, a table needs a seat for a person.")
    hub.allowances.tables.spend(visitor.client)
    # The table is solved while the first move is made.
    hub.thinkers.prepare(visitor.client, coach_for(game))
    dice = RealDice() if body.real_dice else CheckableDice.fresh(len(seats))
    token, hashes = visitor.new_token()
    table = await hub.thinkers.think(
        visitor.client,
        lambda: hub.room.open(game, seats, dice, coaching=body.coaching, tokens=hashes),
        "load",
    )
    hub.adopt(table)
    return await visitor.at_table(table.id, visitor.seats, 201, token=token)


@router.get("")
async def history(
    visitor: Asking,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
    first: Annotated[
        Literal["waiting"] | None, Query(description="Put online games where it is your turn first")
    ] = None,
) -> Response:
    """The games played last, newest first. Beyond loopback, only your own."""
    room, token = visitor.hub.room, visitor.shown or ""

    def entry(row: Row, yours: list[int]) -> Json:
        return summary(row) | {
            "yours": yours,
            "your_turn": row.status == "person" and row.to_move in yours,
            "deletable": visitor.may_delete(row, yours),
        }

    def listing() -> Response:
        with room.database.reading() as connection:
            held = holders.seats_by_table(connection, token)
        waiting = room.waiting_for(token) if first else []
        rows = {row.id: row for row in (*waiting, *room.history(visitor.history_key, limit, token))}
        return JSONResponse([entry(row, held.get(id, [])) for id, row in rows.items()])

    return await visitor.hub.thinkers.think(visitor.client, listing)


@router.get("/{id}")
async def table(id: str, visitor: Asking) -> Response:
    """The table. Knowing its id is enough to watch."""
    return await visitor.at_table(id, visitor.seats)


@router.delete("/{id}", status_code=204)
async def delete(id: str, visitor: Asking) -> None:
    """Drop a game in which every person's seat is yours."""

    def drop(table: Table) -> None:
        if not visitor.may_delete(table.row, visitor.seats(table)):
            visitor.own_seats(table)
            raise NotAllowedError(
                "Other people sit at this table, so it is not yours to delete. You can put it away."
            )
        visitor.hub.room.delete(id)

    await visitor.hub.act(id, drop, client=visitor.client)
    visitor.hub.drop(id)


@router.post("/{id}/moves")
async def move(id: str, body: NewMove, visitor: Playing) -> Response:
    """Make a move on the version that you saw. Bots reply just after the answer."""

    def play(table: Table) -> set[int]:
        seats = visitor.own_seats(table)
        table.expect(body.version)
        to_move = table.match.state.to_move
        if table.row.status == "person" and to_move not in seats:
            raise NotAllowedError(f"It is {table.match.names[to_move]}'s turn.")
        table.move(body.move, body.dice)
        return seats

    return await visitor.at_table(id, play, commits=True)


@router.post("/{id}/undo")
async def undo(id: str, visitor: Asking, body: Undo | None = None) -> Response:
    """Take your last choice back, where the table allows it."""

    def take_back(table: Table) -> set[int]:
        seats = visitor.own_seats(table)
        table.expect(body.version if body else None)
        if table.undo_event().seat not in seats:
            raise NotAllowedError("Only the player who made a move can take it back.")
        table.undo()
        return seats

    return await visitor.at_table(id, take_back)


@router.post("/{id}/rematch")
async def rematch(id: str, visitor: Asking) -> Response:
    """The next game of the same players. Asking twice gives the same one."""
    hub = visitor.hub

    def again(old: Table) -> str:
        seat = min(visitor.own_seats(old))
        if old.row.over and not old.row.rematch:
            hub.allowances.tables.spend(visitor.client)
        return hub.room.rematch(old, seat).id

    done = await hub.act(id, again, client=visitor.client)
    return await visitor.at_table(done.result, visitor.seats)


async def _counted_stream(visitor: Asking) -> AsyncIterator[None]:
    with visitor.hub.allowances.stream(visitor.client):
        yield


@router.get("/{id}/events", dependencies=[Depends(_counted_stream)])
async def events(
    id: str,
    visitor: Asking,
    after: Annotated[int | None, Query(ge=0)] = None,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
) -> Stream:
    """Server-sent events: the table at each version, which is also the event's id."""
    hub, client = visitor.hub, visitor.client
    live, view, seats = await hub.act(id, visitor.seats, client=client)
    seen = after if last_event_id is None else last_event_id
    if seen is None or seen > view["version"]:
        seen = view["version"] - 1
    missed = view["version"] - seen
    cost = missed * costs.EVENT
    instead = "Open the stream without after or Last-Event-ID, and read the past from /log."
    require_within(hub.limits.longest_answer, cost, f"Replaying {missed:,} events", instead)
    hub.thinkers.pay(client, cost)

    async def in_turns() -> AsyncIterator[bytes]:
        """However many streams a client has, it is sent one event for each round of the loop."""
        paid = missed
        async with aclosing(live.events(seen, seats)) as stream:  # type: ignore[type-var]
            async for event in stream:
                yield event
                async with hub.thinkers.turn(client, "stream", 0 if paid > 0 else costs.EVENT):
                    paid -= 1
                    await asyncio.sleep(0)

    return Stream(in_turns(), sep="\n", send_timeout=hub.limits.unread)


async def _written(visitor: Visitor, table: Table, write: Callable[[Table], T]) -> T:
    """Work that takes a line for each event. No game is so long that this is refused outright."""
    cost = table.row.version * costs.LINE
    return await visitor.hub.thinkers.think(visitor.client, lambda: write(table), cost=cost)


@router.get("/{id}/log")
async def log(id: str, visitor: Asking) -> Response:
    """Every event, in words."""

    def lines(table: Table) -> list[Json]:
        versions = range(1, table.row.version + 1)
        return [{"version": at, **(views.event(table.match, at) or {})} for at in versions]

    live = await visitor.hub.look(id, visitor.client)
    return await _written(visitor, live.table, lambda table: views.LongResponse(lines(table)))


@router.get("/{id}/record")
async def record(id: str, visitor: Asking) -> Response:
    """The game as `rollwise export` writes it."""
    live = await visitor.hub.look(id, visitor.client)
    document = await _written(visitor, live.table, Table.export)
    return Response(document, media_type="application/json")


@router.get("/{id}/record.txt")
async def text_record(id: str, visitor: Asking) -> Response:
    """The text record of a finished game."""

    def text(table: Table) -> Response:
        match = table.snapshot()
        if not match.over:
            raise NotAllowedError("The record is written when the game ends.")
        # An imported game does not say when it ended.
        played = table.row.started if table.row.record == "" else table.row.updated
        download = f'attachment; filename="{record_name(played)}"'
        return Response(record_text(match), 200, {"Content-Disposition": download}, "text/plain")

    live = await visitor.hub.look(id, visitor.client)
    return await _written(visitor, live.table, text)
