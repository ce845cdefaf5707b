"""Guests: devices that asked for a person's seat and were let in.

The tokens that played the seat before a guest came are its seniors. They are told about the guest,
and can put it out. We store a guest's seniors and not its own tokens: every other token of the
seat is the guest's. So the tokens that a guest makes later also go when it is put out.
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
    #: The name of the player who let it in, the kind of device, and when it came.
    by: str
    device: str
    time: float
    #: The hashes of the tokens that played the seat before it, and of the tokens they made since.
    seniors: Sequence[str]
    #: If another guest of the same seat let it in, that guest's id.
    through: str | None = None
    #: The seniors that have said that it may stay.
    known_to: Sequence[str] = ()


def _of(row: TableRow) -> list[Guest]:
    """The earliest first."""
    return [Guest(**stored) for stored in row.guests]


def _stored(guests: Iterable[Guest]) -> list[Json]:
    return [guest._asdict() for guest in guests]


def guest_id(row: TableRow, token: str | None, seat: int) -> str | None:
    """The id of the guest that a seat's token belongs to. None if it is the original player's."""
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


# Each of these returns the row's new `guests`, for the caller to save.


def after_grant(table: Table, request: SeatRequest, by: int, token: str | None) -> list[Json]:
    row, seat = table.row, request.seat
    seniors = sorted(each for each, at in table.store.seat_tokens(table.id) if at == seat)
    guest = Guest(request.id, seat, row.seats[by].name, request.device, time.time(), seniors)
    if by == seat:
        guest = guest._replace(through=guest_id(row, token, seat))
    return [*row.guests, guest._asdict()]


def after_sharing(
    row: TableRow, token: str | None, new: Collection[str], seats: Collection[int]
) -> list[Json]:
    """New tokens are senior to the same guests as the token that made them."""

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


def _guest_under(row: TableRow, id: str, token: str) -> Guest:
    for guest in _of(row):
        if guest.id == id and token in guest.seniors:
            return guest
    raise NotAllowedError(msg("No such device was let in to your seat after this one."))


def let_stay(table: Table, id: str, token: str) -> None:
    """Stop showing a guest to a token as new. It can still put the guest out."""
    known = _guest_under(table.row, id, token)
    known = known._replace(known_to=sorted({*known.known_to, token}))
    guests = (known if guest.id == id else guest for guest in _of(table.row))
    table.save(table.change(fields={"guests": _stored(guests)}))


def put_out(table: Table, id: str, token: str) -> None:
    remove(table, id, _guest_under(table.row, id, token).seat)


def remove(table: Table, id: str, seat: int) -> None:
    """Take a seat from a guest, and from every device that the guest passed it to."""
    row, gone = table.row, {id}
    for guest in _of(row):
        if guest.through in gone:
            gone.add(guest.id)
    on_seat = (token for token, at in table.store.seat_tokens(table.id) if at == seat)
    tokens = {token for token in on_seat if guest_id(row, token, seat) in gone}
    staying = (
        guest._replace(seniors=sorted(set(guest.seniors) - tokens)) if guest.seat == seat else guest
        for guest in _of(row)
        if guest.id not in gone
    )
    change = table.change_for(
        Event("back", seat, PUT_OUT), {"away": False}, guests=_stored(staying)
    )
    table.save(change._replace(revoked={(token, seat) for token in tokens}))
