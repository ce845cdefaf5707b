"""Score pads. An entry on a pad is a `move` with a seat."""

from functools import partial

from rollwise.api.caller import Caller, WorkerCaller
from rollwise.api.operation import Operation
from rollwise.api.parameters import Version
from rollwise.coach.advice import AdviceView
from rollwise.games.pad.box_points import PointsByRoll
from rollwise.tables import pads
from rollwise.tables.player import PlayerTableView


@Operation("POST /tables/{id}/players", who="token")
async def add_player(caller: Caller, id: str, version: Version, name: str) -> PlayerTableView:
    """Give somebody who comes late a column."""
    add = partial(caller.player.add_player, version=version, name=name)
    return await caller.table_after(id, add)


@Operation("GET /tables/{id}/pad/advice", cancellable=True, queue="play")
async def pad_hint(
    caller: WorkerCaller,
    id: str,
    seat: int,
    dice: str | None = None,
    rolls_left: int | None = None,
    turn: int | None = None,
) -> AdviceView:
    """A hint for a seat's dice in Yacht, or its turn score in Pig. The seat is then assisted."""
    table = caller.table(id)
    await caller.wait_for_values(table.coach)
    advice = pads.advice(table, seat, {"dice": dice, "rolls_left": rolls_left, "turn": turn})
    await caller.at_table(id, partial(caller.player.note_hint, seat=seat, advice=advice))
    return advice.as_json()


@Operation("GET /tables/{id}/pad/offers")
async def pad_offers(caller: Caller, id: str, seat: int, dice: str) -> pads.PadOffersView:
    """What a seat's final dice would score in each box where they may go."""
    return await caller.at_table(id, lambda table: pads.offers(table, seat, dice))


@Operation("GET /tables/{id}/pad/rolls", queue="play")
async def pad_rolls(caller: WorkerCaller, id: str) -> PointsByRoll:
    """What every roll scores in each box, jokers aside."""
    return pads.rolls(caller.table(id))
