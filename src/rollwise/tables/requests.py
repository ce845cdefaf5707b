"""A seat changes hands only after asking: the others for a watcher, and its holder for a bot."""

import secrets
import time
from collections.abc import Collection, Iterable

from rollwise.games.game import Json
from rollwise.match import Event
from rollwise.store import games, requests
from rollwise.store.requests import Request
from rollwise.tables import seating
from rollwise.tables.table import NotAllowedError, Table

#: Seconds that the table has to answer a watcher, and that a warned player has to move.
TO_ANSWER, TO_MOVE = 120.0, 30.0


def standing(table: Table, made: Iterable[Request]) -> list[Request]:
    """The requests that still hold. A warning ends when the game goes on."""

    def holds(request: Request) -> bool:
        if request.kind == "move":
            return table.row.status == "person" and request.made >= table.row.updated
        return not table.row.over and time.time() < request.made + TO_ANSWER

    return list(filter(holds, made))


def pending(table: Table) -> list[Request]:
    with table.database.reading() as connection:
        return standing(table, requests.of(connection, [table.id])[table.id])


def seconds_left(request: Request, patience: float) -> float:
    allowed = min(TO_MOVE, patience) if request.kind == "move" else TO_ANSWER
    return max(0.0, request.made + allowed - time.time())


def as_json(request: Request, patience: float) -> Json:
    seconds = seconds_left(request, patience)
    return {"id": request.id, "kind": request.kind, "seat": request.seat, "seconds": seconds}


def _make(table: Table, request: Request) -> None:
    with table.database.writing() as connection:
        games.lock(connection, table.id)
        requests.put(connection, table.id, request)


def _find(table: Table, kind: str, seat: int) -> Request | None:
    return next((each for each in pending(table) if (each.kind, each.seat) == (kind, seat)), None)


def ask_for_bot(table: Table, seat: int, patience: float, connected: Collection[int]) -> None:
    """Hand a seat to a bot. A player who is connected is first warned, and given time."""
    if seating.is_idle(table, seat, patience):
        warning = _find(table, "move", seat)
        if not warning and seat in connected:
            return _make(table, Request("move", seat, secrets.token_hex(8), time.time()))
        if warning and seconds_left(warning, patience):
            return None
    return seating.hand_to_bot(table, seat, patience)


def ask_for_seat(
    table: Table, seat: int, tokens: Collection[str], connected: Collection[int]
) -> None:
    """Ask the others to let these token hashes play a seat whose holder is not connected."""
    wanted = seating.seat_at(table, seat)
    if wanted.open or wanted.bot:
        raise NotAllowedError("Only a person's seat can be asked for. An open one can be joined.")
    _require_absent(table, seat, connected)
    earlier = _find(table, "seat", seat)
    if earlier and not set(earlier.tokens) & set(tokens):
        raise NotAllowedError(f"Somebody else is asking for {wanted.name}'s seat just now.")
    _make(table, Request("seat", seat, secrets.token_hex(8), time.time(), list(tokens)))


def _require_absent(table: Table, seat: int, connected: Collection[int]) -> None:
    if seat in connected:
        raise NotAllowedError(
            f"{table.row.seats[seat].name} is connected. If that is you on another device, "
            "choose Move to another device there."
        )


def _asked(table: Table, id: str) -> Request:
    for request in pending(table):
        if (request.kind, request.id) == ("seat", id):
            return request
    raise NotAllowedError("That request has been answered, or has run out of time.")


def grant(table: Table, id: str, by: Collection[int], connected: Collection[int]) -> None:
    """Give a watcher the seat. Whoever held it keeps it too, so a wrong tap locks nobody out."""
    request = _asked(table, id)
    if request.seat not in by:
        _require_absent(table, request.seat, connected)
    seating.limit_arrivals(table)
    with table.committing(Event("back", request.seat), {"away": False}) as connection:
        seating.add_holders(connection, table, request.tokens, [request.seat])
        requests.drop(connection, table.id, request.kind, request.seat)


def refuse(table: Table, id: str) -> None:
    request = _asked(table, id)
    with table.database.writing() as connection:
        requests.drop(connection, table.id, request.kind, request.seat)
