"""Devices that were let in to a seat. Whoever held it before is told, and can put them out.

A guest is kept with its seniors, the tokens that came before it, and not with its own. So a token
that the guest makes later is the guest's too, and goes when the guest does.
"""

import time
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, TypedDict

from rollwise.games.game import Json
from rollwise.match import Event
from rollwise.match.presence import PUT_OUT
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.store import SeatRequest, TableRow
from rollwise.tables.table import Table
from rollwise.text.messages import msg


class Guest(NamedTuple):
    id: str
    seat: int
    #: The name of the player who let it in, what it is, and when it came.
    by: str
    device: str
    time: float
    #: The hashes of the tokens that held the seat before it, and of those that they have made.
    seniors: Sequence[str]
    #: The guest of the same seat that let it in, if one did.
    through: str | None = None
    #: The seniors that have said that it may stay.
    known_to: Sequence[str] = ()


def _of(row: TableRow) -> list[Guest]:
    """The earliest first."""
    return [Guest(**stored) for stored in row.guests]


def _stored(guests: Iterable[Guest]) -> list[Json]:
    return [guest._asdict() for guest in guests]


def guest_id(row: TableRow, token: str | None, seat: int) -> str | None:
    """The guest as which a token holds a seat. None if it is a first holder's."""
    latest = (each for each in reversed(_of(row)) if each.seat == seat)
    return next((guest.id for guest in latest if token not in guest.seniors), None)


class GuestView(TypedDict):
    """A device that was let in to your seat."""

    id: str
    seat: int
    #: The name of the player who let it in.
    by: str
    device: str
    time: float
    #: True until you have said that it may stay.
    new: bool


def seen_by(row: TableRow, token: str | None) -> list[GuestView]:
    """The guests that a token may put out."""
    return [
        {
            "id": guest.id,
            "seat": guest.seat,
            "by": guest.by,
            "device": guest.device,
            "time": guest.time,
            "new": token not in guest.known_to,
        }
        for guest in _of(row)
        if token in guest.seniors
    ]


# These give the row's `guests` as they are after something has happened.


def after_grant(table: Table, request: SeatRequest, by: int, token: str | None) -> list[Json]:
    row, seat = table.row, request.seat
    seniors = sorted(holder for holder, at in table.store.seat_tokens(table.id) if at == seat)
    guest = Guest(request.id, seat, row.seats[by].name, request.device, time.time(), seniors)
    if by == seat:
        guest = guest._replace(through=guest_id(row, token, seat))
    return [*row.guests, guest._asdict()]


def after_sharing(
    row: TableRow, token: str | None, new: Collection[str], seats: Collection[int]
) -> list[Json]:
    """New tokens stand where the one that made them does."""

    def joined(tokens: Sequence[str]) -> Sequence[str]:
        return sorted({*tokens, *new}) if token in tokens else tokens

    return _stored(
        guest._replace(seniors=joined(guest.seniors), known_to=joined(guest.known_to))
        if guest.seat in seats
        else guest
        for guest in _of(row)
    )


def after_vacating(row: TableRow, seat: int) -> list[Json]:
    return _stored(guest for guest in _of(row) if guest.seat != seat)


def in_rematch(row: TableRow, order: Sequence[int], left: Collection[int]) -> list[Json]:
    kept = (guest for guest in _of(row) if guest.seat not in left)
    return _stored(guest._replace(seat=order.index(guest.seat)) for guest in kept)


# What a senior can do.


def _junior(row: TableRow, id: str, token: str) -> Guest:
    for guest in _of(row):
        if guest.id == id and token in guest.seniors:
            return guest
    raise NotAllowedError(msg("No such device was let in to your seat after this one."))


def let_stay(table: Table, id: str, token: str) -> None:
    """Stop telling a token of a guest. It can still put the guest out."""
    known = _junior(table.row, id, token)
    known = known._replace(known_to=sorted({*known.known_to, token}))
    guests = (known if guest.id == id else guest for guest in _of(table.row))
    table.save(table.change(fields={"guests": _stored(guests)}))


def put_out(table: Table, id: str, token: str) -> None:
    remove(table, id, _junior(table.row, id, token).seat)


def remove(table: Table, id: str, seat: int) -> None:
    """Take a seat from a guest, and from every device that the guest passed it to."""
    row, gone = table.row, {id}
    for guest in _of(row):
        if guest.through in gone:
            gone.add(guest.id)
    holders = (token for token, at in table.store.seat_tokens(table.id) if at == seat)
    tokens = {token for token in holders if guest_id(row, token, seat) in gone}
    staying = (
        guest._replace(seniors=sorted(set(guest.seniors) - tokens)) if guest.seat == seat else guest
        for guest in _of(row)
        if guest.id not in gone
    )
    change = table.change_for(
        Event("back", seat, PUT_OUT), {"away": False}, guests=_stored(staying)
    )
    table.save(change._replace(revoked={(token, seat) for token in tokens}))
