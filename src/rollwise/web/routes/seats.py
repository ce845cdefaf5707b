"""Who sits where: joining, leaving, stand-ins, and taking a seat to another device."""

import segno
from fastapi import APIRouter, Request, Response

from rollwise.games.game import Json
from rollwise.store import holders
from rollwise.tables import seating
from rollwise.tables.table import Table
from rollwise.web.routes.bodies import Entropy, Join
from rollwise.web.site import is_loopback
from rollwise.web.visitor import Asking

router = APIRouter(prefix="/api/tables/{id}", tags=["seats"])


@router.post("/join")
async def join(id: str, body: Join, visitor: Asking) -> Response:
    """Take the first open seat. The answer's `token` plays it."""
    token, hashes = visitor.new_token()
    return await visitor.at_table(
        id, lambda table: {seating.join(table, body.name, hashes, body.entropy)}, token=token
    )


@router.post("/entropy")
async def entropy(id: str, body: Entropy, visitor: Asking) -> Response:
    """Mix randomness of your own into the dice: once, and before the first throw."""

    def add(table: Table) -> set[int]:
        seats = visitor.own_seats(table)
        seating.add_entropy(table, min(seats), body.entropy)
        return seats

    return await visitor.at_table(id, add)


@router.post("/leave")
async def leave(id: str, visitor: Asking) -> Response:
    """In the lobby your seats open again. In a game a bot stands in until you are back."""

    def stand_up(table: Table) -> set[int]:
        for seat in sorted(visitor.own_seats(table)):
            seating.leave(table, seat)
        return visitor.seats(table)

    return await visitor.at_table(id, stand_up)


@router.post("/back")
async def back(id: str, visitor: Asking) -> Response:
    """Take your seats back from their stand-ins."""

    def sit_down(table: Table) -> set[int]:
        seats = visitor.own_seats(table)
        for seat in sorted(seats):
            seating.come_back(table, seat)
        return seats

    return await visitor.at_table(id, sit_down)


@router.post("/seats/{seat}/bot")
async def hand_to_bot(id: str, seat: int, visitor: Asking) -> Response:
    """Let a bot play a seat that is open, or has been idle on its own turn."""

    def hand_over(table: Table) -> set[int]:
        seats = visitor.own_seats(table)
        seating.hand_to_bot(table, seat, visitor.hub.limits.patience)
        return seats

    return await visitor.at_table(id, hand_over)


@router.post("/tokens")
async def another_token(id: str, visitor: Asking, request: Request) -> Json:
    """Another token for your seats, and a private link that takes them to another device."""
    token = holders.new_token()
    hashes = [holders.hashed(token)]
    await visitor.hub.act(
        id, lambda table: seating.share(table, hashes, lambda: visitor.own_seats(table))
    )
    return {"token": token, **_link(request, f"/t/{id}#seat={token}")}


@router.post("/claim")
async def claim(id: str, visitor: Asking) -> Response:
    """Give this browser the seats of the token sent, or on loopback those of a local game."""
    hashes = visitor.browser_hashes()

    def take(table: Table) -> set[int]:
        return seating.share(
            table, hashes, lambda: visitor.may_claim(table) or visitor.own_seats(table)
        )

    return await visitor.at_table(id, take)


@router.get("/invitation")
async def invitation(id: str, visitor: Asking, request: Request) -> Json:
    """The table's link, and its QR code as rows of 0 and 1."""
    await visitor.hub.look(id)
    return _link(request, f"/t/{id}")


def _link(request: Request, path: str) -> Json:
    site = request.app.state.hub.site
    # The address that a visitor came by works for their friends too, unless it is loopback.
    base = site.public_url or f"{request.url.scheme}://{request.url.netloc}"
    if site.shared and is_loopback(request.url.hostname or ""):
        base = site.shared
    rows = ["".join(map(str, row)) for row in segno.make_qr(base + path, error="m").matrix]
    return {"url": base + path, "local": site.shared is None, "qr": rows}
