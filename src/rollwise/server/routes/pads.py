"""Score pads. Their entries are moves, with a seat."""

from functools import partial

from fastapi import APIRouter, Response

from rollwise.server.answers import Answer
from rollwise.server.routes.bodies import PlayerBody
from rollwise.server.visitor import AnyVisitor, VisitorWithToken
from rollwise.tables import pads

router = APIRouter(prefix="/api/tables/{id}", tags=["score pad"])


@router.post("/players")
async def add_player(id: str, body: PlayerBody, visitor: VisitorWithToken) -> Response:
    """Give somebody who comes late a column."""
    add = partial(visitor.player.add_player, version=body.version, name=body.name)
    return await visitor.table_after(id, add)


@router.get("/pad/advice")
async def pad_advice(
    id: str,
    seat: int,
    visitor: AnyVisitor,
    dice: str | None = None,
    rolls_left: int | None = None,
    turn: int | None = None,
) -> Response:
    """A hint for a seat's dice in Yacht, or its turn score in Pig. The seat is then assisted."""
    table = await visitor.snapshot(id)
    ask = partial(pads.advice, table, seat, {"dice": dice, "rolls_left": rolls_left, "turn": turn})
    found = await visitor.services.workers.run_with_coach(visitor.client, table.coach, ask)
    await visitor.act(id, partial(visitor.player.note_hint, seat=seat, advice=found))
    return Answer(found.as_json())


@router.get("/pad/offers")
async def pad_offers(id: str, seat: int, dice: str, visitor: AnyVisitor) -> Response:
    """What a seat's final dice would score in each box where they may go."""
    return Answer(pads.offers(await visitor.snapshot(id), seat, dice))


@router.get("/pad/rolls")
async def pad_rolls(id: str, visitor: AnyVisitor) -> Response:
    """What every roll scores in each box, jokers aside."""
    return await visitor.slow_answer(partial(pads.rolls, await visitor.snapshot(id)))
