"""Coming and going at an online table: joining, leaving, and bots that stand in."""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product

from rollwise.coach import DEFAULT_LEVEL
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json, replaced
from rollwise.match import Event, Seat
from rollwise.match.dice import CheckableDice
from rollwise.match.presence import GUEST_LEFT, REOPENED, TOO_SLOW, let_in_by
from rollwise.match.seats import name_key, parse_name, seated
from rollwise.tables import guests, slow
from rollwise.tables.errors import NotAllowedError, TableFullError
from rollwise.tables.store import SeatRequest, SeatToken
from rollwise.tables.table import Table
from rollwise.text.messages import msg, plural

#: Seconds that a bot delays an online game's first throw, so that devices can add their entropy.
ENTROPY_WAIT = 3.0
#: Seconds that it delays that throw after a seat went to a bot, so that the seat can be reopened.
REOPEN_WAIT = 8.0
#: Limits on the joins and returns at one table, and on the tokens of one seat.
MOST_ARRIVALS = 200
MOST_TOKENS = 40
NOT_REOPENABLE = msg(
    "Only a seat that was given to a bot can be opened, and before the first throw."
)


def join(
    table: Table, name: str, tokens: Sequence[str], entropy: str = "", seat: int | None = None
) -> int:
    """Take an open seat for these token hashes, by default the first, and return it.

    Joining again gives the same seat. The first token was made for this one seat, so it is known
    again under any name. The others, such as a browser's, may be used by several people, so they
    are known again only under the same name.
    """
    for token in tokens:
        for held in table.seats_held(token):
            if token == tokens[0] or name_key(table.row.seats[held].name) == name_key(name):
                share(table, tokens, [held], token)
                return held
    at = _seat_to_take(table, seat)
    name = seated(replaced(table.row.seats, at, Seat(parse_name(name))))[at].name
    _limit_arrivals(table)
    joined = table.change_for(
        Event("join", at), {"name": name}, dice=_with_entropy(table, at, entropy)
    )
    table.save(joined._replace(tokens=_new_tokens(table, tokens, [at])))
    return at


def _seat_to_take(table: Table, wanted: int | None) -> int:
    free = [at for at, seat in enumerate(table.row.seats) if seat.open]
    head_starts = table.match.game.head_starts
    if not free:
        raise TableFullError(msg("Every seat at this table is taken. You can still watch."))
    if wanted is None and len({head_starts[at] for at in free}) > 1:
        raise UnreadableError(msg("Choose the head start that is meant for you."), field="seat")
    if wanted is not None and wanted not in free:
        raise UnreadableError(msg("That seat is not open. Choose another."), field="seat")
    return free[0] if wanted is None else wanted


def add_entropy(table: Table, seat: int, entropy: str) -> None:
    """Mix a seat's own randomness into the dice: once, and before the first throw."""
    dice = table.match.dice
    if not isinstance(dice, CheckableDice) or table.match.thrown or dice.entropy[seat]:
        raise NotAllowedError(msg("A seat adds its randomness once, before the first throw."))
    table.commit(Event("entropy", seat), dice=_with_entropy(table, seat, entropy))


def _with_entropy(table: Table, seat: int, entropy: str) -> Json:
    dice = table.match.dice
    return (dice.with_entropy(seat, entropy) if isinstance(dice, CheckableDice) else dice).as_json()


def awaits_entropy(table: Table) -> bool:
    """Whether a bot should delay the first throw, because a person's entropy has not come."""
    row, dice = table.row, table.match.dice
    if not row.online or table.match.thrown or not isinstance(dice, CheckableDice):
        return False
    missing = (not (seat.bot or added) for seat, added in zip(row.seats, dice.entropy, strict=True))
    return any(missing) and time.time() < row.started + ENTROPY_WAIT


def holds_first_throw(table: Table) -> bool:
    """Whether a bot should delay the first throw, for entropy or so that a seat can be reopened."""
    just_seated = time.time() < table.row.updated + REOPEN_WAIT
    return awaits_entropy(table) or (just_seated and bool(reopenable(table)))


def share(
    table: Table, tokens: Collection[str], seats: Collection[int], by: str | None = None
) -> None:
    """Let more token hashes play some seats of the token `by`."""
    fields = {"guests": guests.after_sharing(table.row, by, tokens, seats)}
    table.save(table.change(tokens=_new_tokens(table, tokens, seats), fields=fields))


def _new_tokens(table: Table, tokens: Collection[str], seats: Collection[int]) -> set[SeatToken]:
    new = set(product(tokens, seats))
    counts = Counter(seat for _, seat in table.store.seat_tokens(table.id) | new)
    if max(counts.values(), default=0) > MOST_TOKENS:
        raise NotAllowedError(msg("That seat is on too many devices already."))
    return new


def leave(table: Table, seat: int, why: str = "") -> None:
    """Give a seat up: in the lobby it opens again, and in a game a bot stands in."""
    _require_online_game(table)
    if table.row.status == "lobby":
        _vacate(table, seat)
    elif not table.row.seats[seat].away:
        table.commit(Event("away", seat, why), {"away": True, "assisted": True})


def give_up(table: Table, seat: int, token: str | None) -> None:
    """`leave`, for one token. If a guest leaves a lobby, the earlier devices keep the seat."""
    guest = guests.guest_id(table.row, token, seat)
    if guest and table.row.status == "lobby":
        guests.remove(table, guest, seat)
    else:
        leave(table, seat, GUEST_LEFT if guest else "")


def _vacate(table: Table, seat: int, why: str = "") -> None:
    fields = {
        "dice": _with_entropy(table, seat, ""),
        "guests": guests.after_vacating(table.row, seat),
    }
    left = table.change_for(Event("leave", seat, why), Seat()._asdict(), **fields)
    table.save(left._replace(vacated=seat))


def reopenable(table: Table) -> list[int]:
    """The seats that were open and then went to bots. After the first throw there are none."""
    if not table.row.online or table.match.steps:
        return []
    events = table.match.events
    if any(event.kind == "move" for event in events):
        return []
    return sorted({e.seat for e in events if e.kind == "join" and table.row.seats[e.seat].bot})


def reopen(table: Table, seat: int) -> None:
    """Take a seat from its bot, and wait for a friend again. It is safe to repeat."""
    if seat in reopenable(table):
        _limit_arrivals(table)
        _vacate(table, seat, REOPENED)
    elif not seat_at(table, seat).open:
        raise NotAllowedError(NOT_REOPENABLE)


def seats_left(table: Table) -> set[int]:
    """The seats whose players have left. Not those who were only slow, or whose guest left."""
    why = {event.seat: event.move for event in table.match.events if event.kind == "away"}
    away = (at for at, seat in enumerate(table.row.seats) if seat.away)
    return {at for at in away if why.get(at) not in (TOO_SLOW, GUEST_LEFT)}


def idle_in(table: Table, patience: float) -> float | None:
    """The seconds until the seat to move may be handed to a bot; None if it never may."""
    if not table.row.online or table.row.status != "person":
        return None
    allowed = max(patience, slow.PATIENCE) if table.row.slow else patience
    return max(0.0, table.row.updated + allowed - time.time())


def is_idle(table: Table, seat: int, patience: float) -> bool:
    return seat == table.match.state.to_move and idle_in(table, patience) == 0


def seat_at(table: Table, seat: int) -> Seat:
    """A seat, by its number. Raises unless the game is online and unfinished."""
    _require_online_game(table)
    if seat not in range(len(table.row.seats)):
        last = len(table.row.seats) - 1
        raise UnreadableError(msg("The seats are 0 to {last}, not {seat}.", last=last, seat=seat))
    return table.row.seats[seat]


def hand_to_bot(table: Table, seat: int, patience: float, why: str = "") -> None:
    """Let a bot play a seat that nobody took, or one that has been idle on its own turn."""
    if seat_at(table, seat).open:
        name = seated(replaced(table.row.seats, seat, Seat(bot=DEFAULT_LEVEL)))[seat].name
        table.commit(Event("join", seat), {"name": name, "bot": DEFAULT_LEVEL})
    elif is_idle(table, seat, patience):
        leave(table, seat, why)
    elif table.row.slow:
        raise NotAllowedError(
            plural(
                "In a slow game, a seat goes to a bot only after {count} idle day on its turn.",
                "In a slow game, a seat goes to a bot only after {count} idle days on its turn.",
                round(slow.PATIENCE / slow.DAY),
            )
        )
    else:
        raise NotAllowedError(
            msg(
                "A seat goes to a bot only after {seconds:g} idle seconds on its own turn.",
                seconds=patience,
            )
        )


def come_back(table: Table, seat: int) -> None:
    """Take a seat back from its stand-in."""
    _require_online_game(table)
    if table.row.seats[seat].away:
        _limit_arrivals(table)
        table.commit(Event("back", seat), {"away": False})


def let_in(table: Table, request: SeatRequest, by: int, token: str | None) -> None:
    """Give a seat to the device that asked for it. `token`, which plays seat `by`, allowed it."""
    _limit_arrivals(table)
    back = table.change_for(
        Event("back", request.seat, let_in_by(by)),
        {"away": False},
        guests=guests.after_grant(table, request, by, token),
    )
    tokens = _new_tokens(table, request.tokens, [request.seat])
    table.save(back._replace(tokens=tokens, answered=request))


def _limit_arrivals(table: Table) -> None:
    """A game has a limit on its events, and joins and returns must not use them all up."""
    if sum(event.kind in ("join", "back") for event in table.match.events) >= MOST_ARRIVALS:
        raise NotAllowedError(msg("Seats have changed hands too often at this table."))


def _require_online_game(table: Table) -> None:
    if not table.row.online or table.row.over:
        raise NotAllowedError(msg("Seats change hands only in an online game that is not over."))
