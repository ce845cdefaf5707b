"""Who sits where: joining, leaving, stand-ins, and taking a seat to another device."""

import time
from collections.abc import Callable
from functools import partial

import segno
from fastapi import APIRouter, Request, Response

from rollwise.games.game import Json
from rollwise.server.address import is_loopback
from rollwise.server.devices import device_of
from rollwise.server.routes.bodies import EntropyBody, JoinBody, LeaveBody, TokenBody
from rollwise.server.visitor import AnyVisitor, Visitor
from rollwise.tables import guests, requests, seating, tokens
from rollwise.tables.store import SeatRequest
from rollwise.tables.table import Table

router = APIRouter(prefix="/api/tables/{id}", tags=["seats"])

#: A machine that runs containers may have dozens of addresses, and each code takes time to make.
_MOST_OTHERS = 4


@router.post("/join")
async def join(id: str, body: JoinBody, visitor: AnyVisitor) -> Response:
    """Take the first open seat. The answer's `token` plays it. It is safe to repeat."""
    token, hashes = visitor.new_token(body.token)
    sit = partial(seating.join, name=body.name, tokens=hashes, entropy=body.entropy)
    return await visitor.table_after(id, sit, token=token)


@router.post("/entropy")
async def entropy(id: str, body: EntropyBody, visitor: AnyVisitor) -> Response:
    """Mix randomness of your own into the dice: once, and before the first throw."""
    return await visitor.table_after(id, partial(visitor.player.add_entropy, entropy=body.entropy))


@router.post("/leave")
async def leave(id: str, visitor: AnyVisitor, body: LeaveBody | None = None) -> Response:
    """In the lobby your seats open again. In a game a bot stands in until you are back."""
    seat = body.seat if body else None
    return await visitor.table_after(id, partial(visitor.player.leave, seat=seat))


@router.post("/put-away", status_code=204)
async def put_away(id: str, visitor: AnyVisitor) -> Response:
    """Leave the table and take it off your lists. It stays for the others."""
    visitor.browser_hashes()
    stream, _, _ = await visitor.act(id, visitor.player.put_away)
    visitor.services.bots.start(stream, visitor.client)
    return visitor.with_cookie(Response(status_code=204))


@router.post("/back")
async def back(id: str, visitor: AnyVisitor) -> Response:
    """Take your seats back from their stand-ins."""
    return await visitor.table_after(id, visitor.player.come_back)


async def _request(
    id: str, visitor: Visitor, action: Callable[[Table, set[int]], None], token: str | None = None
) -> Response:
    """Make or answer a request, knowing who is connected, and tell the table at once."""
    connected = (await visitor.services.tables.refresh(id, visitor.client)).connected

    def act(table: Table) -> list[SeatRequest]:
        action(table, connected)
        return requests.pending(table)

    stream, _, pending = await visitor.act(id, act)
    stream.publish_requests(pending, time.time())
    return await visitor.table_after(id, token=token)


@router.post("/seats/{seat}/bot")
async def hand_to_bot(id: str, seat: int, visitor: AnyVisitor) -> Response:
    """Let a bot play an open or idle seat. A connected player is warned first: then ask again."""
    ask, patience = visitor.player.ask_for_bot, visitor.services.limits.patience
    return await _request(id, visitor, lambda table, here: ask(table, seat, patience, here))


@router.post("/seats/{seat}/open")
async def reopen(id: str, seat: int, visitor: AnyVisitor) -> Response:
    """Open a seat that was given to a bot again, before the first throw."""

    def act(table: Table) -> None:
        visitor.player.own_seats(table)
        seating.reopen(table, seat)

    return await visitor.table_after(id, act)


@router.post("/seats/{seat}/ask")
async def ask_for_seat(
    id: str, seat: int, visitor: AnyVisitor, request: Request, body: TokenBody | None = None
) -> Response:
    """Ask for a seat whose holder is not connected. Once granted, the answer's `token` plays it."""
    token, hashes = visitor.new_token(body.token if body else None)
    ask = partial(requests.ask_for_seat, device=device_of(request.headers.get("user-agent", "")))
    return await _request(id, visitor, lambda table, here: ask(table, seat, hashes, here), token)


@router.post("/requests/{request}/grant")
async def grant(id: str, request: str, visitor: AnyVisitor) -> Response:
    """Give a watcher the seat that they asked for."""
    return await _request(
        id, visitor, lambda table, here: visitor.player.grant(table, request, here)
    )


@router.post("/requests/{request}/refuse")
async def refuse(id: str, request: str, visitor: AnyVisitor) -> Response:
    """Turn a watcher's request down."""
    return await _request(id, visitor, lambda table, _: visitor.player.refuse(table, request))


@router.post("/guests/{guest}/put-out")
async def put_out(id: str, guest: str, visitor: AnyVisitor) -> Response:
    """Take your seat from a device that was let in after yours, and from any it passed it to."""
    token = visitor.player.require_token()
    return await visitor.table_after(id, partial(guests.put_out, id=guest, token=token))


@router.post("/guests/{guest}/let-stay")
async def let_stay(id: str, guest: str, visitor: AnyVisitor) -> Response:
    """Say that you know of such a device, so that it is no longer `new`."""
    token = visitor.player.require_token()
    return await visitor.table_after(id, partial(guests.let_stay, id=guest, token=token))


@router.post("/tokens")
async def another_token(id: str, visitor: AnyVisitor, request: Request) -> Json:
    """Another token for your seats, and a private link that takes them to another device."""
    token = tokens.new_token()
    await visitor.act(id, partial(visitor.player.share, tokens=[tokens.hashed(token)]))
    return {"token": token, **_link(request, f"/t/{id}#seat={token}")}


@router.post("/claim")
async def claim(id: str, visitor: AnyVisitor) -> Response:
    """Give this browser the seats of the token sent, or on loopback those of a local game."""
    hashes = visitor.browser_hashes()
    return await visitor.table_after(id, partial(visitor.player.claim, tokens=hashes))


@router.get("/invitation")
async def invitation(id: str, visitor: AnyVisitor, request: Request) -> Json:
    """The table's link, and its QR code as rows of 0 and 1. `others` are links to try next."""
    await visitor.services.tables.refresh(id, visitor.client)
    return _link(request, f"/t/{id}")


def _link(request: Request, path: str) -> Json:
    site = request.app.state.services.site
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
