"""Who sits where: joining, leaving, stand-ins, and taking a seat to another device."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import Invitation, OnlineCaller
from rollwise.api.operation import Operation
from rollwise.api.operations.playing import TableWithToken
from rollwise.tables import guests, requests, seating, tokens
from rollwise.tables.player import PlayerTableView
from rollwise.tables.table import Table

OwnToken = Annotated[
    str,
    Meta(
        pattern=f"^{tokens.PATTERN}$",
        max_length=tokens.LENGTH,  # The pattern alone would let a final line break through.
        description="A random secret of your own, so that a lost answer does not lose the seat",
    ),
]


class SeatLink(Invitation):
    """Another token for some seats, and a private link that takes them to another device."""

    token: str


@Operation("GET /tables/{id}/invitation")
async def invitation(caller: OnlineCaller, id: str) -> Invitation:
    """The table's link, with its QR code."""
    await caller.at_table(id, lambda _: None)
    return caller.invitation(f"/t/{id}")


@Operation("POST /tables/{id}/join")
async def join(
    caller: OnlineCaller,
    id: str,
    name: str,
    entropy: str = "",
    token: OwnToken | None = None,
    seat: int | None = None,
) -> TableWithToken:
    """Take an open seat. The answer's `token` plays it. It is safe to repeat."""
    token, hashes = caller.new_token(token)
    hashes += await caller.member_tokens()
    joined = await caller.table_after(
        id, lambda table: seating.join(table, name, hashes, entropy, seat)
    )
    return {**joined, "token": token}


@Operation("POST /tables/{id}/entropy", who="token")
async def add_entropy(
    caller: OnlineCaller, id: str, entropy: Annotated[str, Meta(min_length=1)]
) -> PlayerTableView:
    """Mix randomness of your own into the dice: once, and before the first throw."""
    return await caller.table_after(id, partial(caller.player.add_entropy, entropy=entropy))


@Operation("POST /tables/{id}/leave", who="token")
async def leave(caller: OnlineCaller, id: str, seat: int | None = None) -> PlayerTableView:
    """Give up one seat, or all of yours. In the lobby it opens again; in a game a bot stands in."""
    return await caller.table_after(id, partial(caller.player.leave, seat=seat))


@Operation("POST /tables/{id}/put-away", status=204)
async def put_away(caller: OnlineCaller, id: str) -> None:
    """Leave the table and take it off your lists. It stays for the others."""
    caller.remember()
    await caller.table_after(id, caller.player.put_away)


@Operation("POST /tables/{id}/back", who="token")
async def come_back(caller: OnlineCaller, id: str) -> PlayerTableView:
    """Take your seats back from their stand-ins."""
    return await caller.table_after(id, caller.player.come_back)


@Operation("POST /tables/{id}/seats/{seat}/bot", who="token")
async def hand_to_bot(caller: OnlineCaller, id: str, seat: int) -> PlayerTableView:
    """Let a bot play an open or idle seat. A connected player is warned first: then ask again."""
    return await caller.table_after_request(
        id, lambda table, here: caller.player.ask_for_bot(table, seat, caller.patience, here)
    )


@Operation("POST /tables/{id}/seats/{seat}/open", who="token")
async def reopen_seat(caller: OnlineCaller, id: str, seat: int) -> PlayerTableView:
    """Open a seat that was given to a bot again, before the first throw."""

    def reopen(table: Table) -> None:
        caller.player.own_seats(table)
        seating.reopen(table, seat)

    return await caller.table_after(id, reopen)


@Operation("POST /tables/{id}/seats/{seat}/ask")
async def ask_for_seat(
    caller: OnlineCaller, id: str, seat: int, token: OwnToken | None = None
) -> TableWithToken:
    """Ask for a seat whose player is not connected. Once granted, the `token` plays it."""
    token, hashes = caller.new_token(token)
    asked = await caller.table_after_request(
        id, lambda table, here: requests.ask_for_seat(table, seat, hashes, here, caller.device)
    )
    return {**asked, "token": token}


@Operation("POST /tables/{id}/requests/{request}/grant", who="token")
async def grant_seat(caller: OnlineCaller, id: str, request: str) -> PlayerTableView:
    """Give a watcher the seat that they asked for."""
    return await caller.table_after_request(
        id, lambda table, here: caller.player.grant(table, request, here)
    )


@Operation("POST /tables/{id}/requests/{request}/refuse", who="token")
async def refuse_seat(caller: OnlineCaller, id: str, request: str) -> PlayerTableView:
    """Turn a watcher's request down."""
    return await caller.table_after_request(
        id, lambda table, _: caller.player.refuse(table, request)
    )


@Operation("POST /tables/{id}/guests/{guest}/put-out", who="token")
async def put_out(caller: OnlineCaller, id: str, guest: str) -> PlayerTableView:
    """Take your seat from a device that was let in after yours, and from any it passed it to."""
    token = caller.player.require_token()
    return await caller.table_after(id, lambda table: guests.put_out(table, guest, token))


@Operation("POST /tables/{id}/guests/{guest}/let-stay", who="token")
async def let_stay(caller: OnlineCaller, id: str, guest: str) -> PlayerTableView:
    """Say that you know of such a device, so that it is no longer `new`."""
    token = caller.player.require_token()
    return await caller.table_after(id, lambda table: guests.let_stay(table, guest, token))


@Operation("POST /tables/{id}/tokens", who="token")
async def seat_link(caller: OnlineCaller, id: str) -> SeatLink:
    """Another token for your seats, and a private link that takes them to another device."""
    token = tokens.new_token()
    await caller.at_table(id, partial(caller.player.share, tokens=[tokens.hashed(token)]))
    return {"token": token, **caller.invitation(f"/t/{id}#seat={token}")}


@Operation("POST /tables/{id}/claim")
async def claim(caller: OnlineCaller, id: str) -> PlayerTableView:
    """Give this browser the seats of the token sent, or on loopback those of a local game."""
    return await caller.table_after(id, partial(caller.player.claim, tokens=caller.remember()))
