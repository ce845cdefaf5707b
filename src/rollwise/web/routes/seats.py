"""Who sits where: joining, leaving, stand-ins, and taking a seat to another device."""

import time
from collections.abc import Callable

import segno
from fastapi import APIRouter, Request, Response

from rollwise.games.game import Json
from rollwise.store import holders
from rollwise.store.requests import Request as SeatRequest
from rollwise.tables import requests, seating
from rollwise.tables.table import NotAllowedError, Table
from rollwise.web.routes.bodies import Entropy, Join, Leave, OwnToken
from rollwise.web.site import is_loopback
from rollwise.web.visitor import Asking, Visitor

router = APIRouter(prefix="/api/tables/{id}", tags=["seats"])

#: A machine that runs containers may have dozens of addresses, and each code takes time to make.
_MOST_OTHERS = 4


@router.post("/join")
async def join(id: str, body: Join, visitor: Asking) -> Response:
    """Take the first open seat. The answer's `token` plays it. It is safe to repeat."""
    token, hashes = visitor.new_token(body.token)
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
async def leave(id: str, visitor: Asking, body: Leave | None = None) -> Response:
    """In the lobby your seats open again. In a game a bot stands in until you are back."""

    def stand_up(table: Table) -> set[int]:
        held = visitor.own_seats(table)
        leaving = held if body is None or body.seat is None else {body.seat}
        if not leaving <= held:
            raise NotAllowedError("That seat is not yours to leave.")
        for seat in sorted(leaving):
            seating.leave(table, seat)
        return visitor.seats(table)

    return await visitor.at_table(id, stand_up)


@router.post("/put-away", status_code=204)
async def put_away(id: str, visitor: Asking) -> Response:
    """Leave the table and take it off your lists. It stays for the others."""
    browser = visitor.browser_hashes()
    visitor.shown = visitor.shown or next(iter(browser), None)

    def hide(table: Table) -> None:
        if not (visitor.owns_server and visitor.shown):
            visitor.own_seats(table)
        seating.put_away(table, visitor.shown or "")

    visitor.hub.start_bots(
        (await visitor.hub.act(id, hide, client=visitor.client)).live, visitor.client
    )
    return visitor.with_cookie(Response(status_code=204))


@router.post("/back")
async def back(id: str, visitor: Asking) -> Response:
    """Take your seats back from their stand-ins."""

    def sit_down(table: Table) -> set[int]:
        seats = visitor.own_seats(table)
        for seat in sorted(seats):
            seating.come_back(table, seat)
        seating.take_out(table, visitor.shown or "")
        return seats

    return await visitor.at_table(id, sit_down)


async def _request(
    id: str, visitor: Visitor, action: Callable[[Table, set[int]], None], **extra: object
) -> Response:
    """Make or answer a request, knowing who is connected, and tell the table at once."""
    connected = (await visitor.hub.look(id, visitor.client)).connected

    def act(table: Table) -> list[SeatRequest]:
        action(table, connected)
        return requests.pending(table)

    live, _, pending = await visitor.hub.act(id, act)
    live.hear_requests(pending, time.time())
    return await visitor.at_table(id, visitor.seats, 200, False, **extra)


@router.post("/seats/{seat}/bot")
async def hand_to_bot(id: str, seat: int, visitor: Asking) -> Response:
    """Let a bot play an open or idle seat. A connected player is warned first: then ask again."""

    def hand_over(table: Table, connected: set[int]) -> None:
        visitor.own_seats(table)
        requests.ask_for_bot(table, seat, visitor.hub.limits.patience, connected)

    return await _request(id, visitor, hand_over)


@router.post("/seats/{seat}/ask")
async def ask_for_seat(
    id: str, seat: int, visitor: Asking, body: OwnToken | None = None
) -> Response:
    """Ask for a seat whose holder is not connected. Once granted, the answer's `token` plays it."""
    token, hashes = visitor.new_token(body.token if body else None)

    def ask(table: Table, connected: set[int]) -> None:
        requests.ask_for_seat(table, seat, hashes, connected)

    return await _request(id, visitor, ask, token=token)


@router.post("/requests/{request}/grant")
async def grant(id: str, request: str, visitor: Asking) -> Response:
    """Give a watcher the seat that they asked for."""

    def give(table: Table, connected: set[int]) -> None:
        requests.grant(table, request, visitor.own_seats(table), connected)

    return await _request(id, visitor, give)


@router.post("/requests/{request}/refuse")
async def refuse(id: str, request: str, visitor: Asking) -> Response:
    """Turn a watcher's request down."""

    def turn_down(table: Table, _: set[int]) -> None:
        visitor.own_seats(table)
        requests.refuse(table, request)

    return await _request(id, visitor, turn_down)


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
    """The table's link, and its QR code as rows of 0 and 1. `others` are links to try next."""
    await visitor.hub.look(id, visitor.client)
    return _link(request, f"/t/{id}")


def _link(request: Request, path: str) -> Json:
    site = request.app.state.hub.site
    # The address that a visitor came by works for their friends too, unless it is loopback.
    base = site.public_url or f"{request.url.scheme}://{request.url.netloc}"
    others = []
    if site.shared and is_loopback(request.url.hostname or ""):
        base = site.shared
        # Which networks this machine is on is for its own user to know.
        if request.client and is_loopback(request.client.host):
            others = [_with_qr(other + path) for other in site.others[:_MOST_OTHERS]]
    return {**_with_qr(base + path), "local": site.shared is None, "others": others}


def _with_qr(url: str) -> Json:
    rows = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    return {"url": url, "qr": rows}
