"""Coming and going at an online table: joining, leaving, and bots that stand in."""

import time
from collections import Counter
from collections.abc import Callable, Collection
from itertools import product

import sqlalchemy as sa

from rollwise.coach import DEFAULT_LEVEL
from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.game import Json, replaced
from rollwise.match import Event, Seat
from rollwise.match.dice import CheckableDice
from rollwise.match.seats import name_key, parse_name, parse_stored_name, seated
from rollwise.store import games, holders, requests
from rollwise.tables.table import NotAllowedError, Table

#: Seconds that a bot holds back an online game's first throw for entropy that has not come.
ENTROPY_WAIT = 3.0
MOST_ARRIVALS = 200
MOST_HOLDERS = 40


class TableFullError(RollwiseError):
    """There is no open seat."""


def join(table: Table, name: str, tokens: Collection[str], entropy: str = "") -> int:
    """Take the first open seat for these token hashes, and say which it was.

    Somebody who already sits here under this name gets that seat again.
    """
    held = {at for token in tokens for at in table.seats_held(token)}
    key = name_key(parse_stored_name(name))
    same = {at for at in held if name_key(table.row.seats[at].name) == key}
    if same:
        return min(share(table, tokens, lambda: same))
    at = next((at for at, seat in enumerate(table.row.seats) if seat.open), None)
    if at is None:
        raise TableFullError("Every seat at this table is taken. You can still watch.")
    name = seated(replaced(table.row.seats, at, Seat(parse_name(name))))[at].name
    limit_arrivals(table)
    dice = _with_entropy(table, at, entropy)
    with table.committing(Event("join", at), {"name": name}, dice=dice) as connection:
        holders.grant(connection, table.id, ((token, at) for token in tokens))
    return at


def add_entropy(table: Table, seat: int, entropy: str) -> None:
    """Mix a seat's own randomness into the dice: once, and before the first throw."""
    dice = table.match.dice
    if not isinstance(dice, CheckableDice) or table.match.thrown or dice.entropy[seat]:
        raise NotAllowedError("A seat adds its randomness once, before the first throw.")
    table.commit(Event("entropy", seat), dice=_with_entropy(table, seat, entropy))


def _with_entropy(table: Table, seat: int, entropy: str) -> Json:
    dice = table.match.dice
    return (dice.with_entropy(seat, entropy) if isinstance(dice, CheckableDice) else dice).as_json()


def awaits_entropy(table: Table) -> bool:
    """Whether a bot should hold back the first throw, for people's devices to add to the dice."""
    row, dice = table.row, table.match.dice
    if not row.online or table.match.thrown or not isinstance(dice, CheckableDice):
        return False
    missing = (not (seat.bot or added) for seat, added in zip(row.seats, dice.entropy, strict=True))
    return any(missing) and time.time() < row.started + ENTROPY_WAIT


def share(table: Table, tokens: Collection[str], seats: Callable[[], set[int]]) -> set[int]:
    """Let more token hashes play the seats that somebody holds, and say which those are."""
    with table.database.writing() as connection:
        # Asked under the lock, so that a seat which is being given up is not shared.
        games.lock(connection, table.id)
        shared = seats()
        add_holders(connection, table, tokens, shared)
    table.refresh()
    return shared


def add_holders(
    connection: sa.Connection, table: Table, tokens: Collection[str], seats: Collection[int]
) -> None:
    held = holders.of(connection, table.id) | set(product(tokens, seats))
    if max(Counter(seat for _, seat in held).values(), default=0) > MOST_HOLDERS:
        raise NotAllowedError("That seat is on too many devices already.")
    holders.grant(connection, table.id, held)


def leave(table: Table, seat: int) -> None:
    """Give a seat up: in the lobby it opens again, and in a game a bot stands in."""
    _require_live(table)
    if table.row.status == "lobby":
        dice = _with_entropy(table, seat, "")
        with table.committing(Event("leave", seat), {"name": ""}, dice=dice) as connection:
            holders.revoke(connection, table.id, seat)
            requests.drop(connection, table.id, "seat", seat)
    elif not table.row.seats[seat].away:
        table.commit(Event("away", seat), {"away": True, "assisted": True})


def put_away(table: Table, token: str) -> None:
    """Leave an online table, and stop listing it for this token hash."""
    if table.row.online and not table.row.over:
        for seat in sorted(table.seats_held(token)):
            leave(table, seat)
    with table.database.writing() as connection:
        games.set_put_away(connection, table.id, token, True)


def take_out(table: Table, token: str) -> None:
    """List a game again that this token hash had put away."""
    with table.database.writing() as connection:
        games.set_put_away(connection, table.id, token, False)


def idle_in(table: Table, patience: float) -> float | None:
    """The seconds until the seat to move may be handed to a bot; None if it never may."""
    if not table.row.online or table.row.status != "person":
        return None
    return max(0.0, table.row.updated + patience - time.time())


def seat_at(table: Table, seat: int) -> Seat:
    """A seat of an online game that is not over."""
    _require_live(table)
    if seat not in range(len(table.row.seats)):
        raise UnreadableError(f"The seats are 0 to {len(table.row.seats) - 1}, not {seat}.")
    return table.row.seats[seat]


def is_idle(table: Table, seat: int, patience: float) -> bool:
    return seat == table.match.state.to_move and idle_in(table, patience) == 0


def hand_to_bot(table: Table, seat: int, patience: float) -> None:
    """Let a bot play a seat that nobody took, or one that has been idle on its own turn."""
    if seat_at(table, seat).open:
        name = seated(replaced(table.row.seats, seat, Seat(bot=DEFAULT_LEVEL)))[seat].name
        table.commit(Event("join", seat), {"name": name, "bot": DEFAULT_LEVEL})
    elif is_idle(table, seat, patience):
        leave(table, seat)
    else:
        raise NotAllowedError(
            f"A seat goes to a bot only after {patience:g} idle seconds on its own turn."
        )


def come_back(table: Table, seat: int) -> None:
    """Take a seat back from its stand-in."""
    _require_live(table)
    if table.row.seats[seat].away:
        limit_arrivals(table)
        table.commit(Event("back", seat), {"away": False})


def limit_arrivals(table: Table) -> None:
    """Comings and goings must not use up the events that the game itself needs."""
    if sum(event.kind in ("join", "back") for event in table.match.events) >= MOST_ARRIVALS:
        raise NotAllowedError("Seats have changed hands too often at this table.")


def _require_live(table: Table) -> None:
    if not table.row.online or table.row.over:
        raise NotAllowedError("Seats change hands only in an online game that is not over.")
