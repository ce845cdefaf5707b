"""Parsing a server's responses. The server is not trusted, so every part used is checked."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple, get_args

from rollwise.games import Game, new_game
from rollwise.games.bounds import few, short
from rollwise.games.errors import RollwiseError
from rollwise.games.game import State
from rollwise.games.parsing import parse_few_dice, parse_number, parse_word
from rollwise.match import Event, Seat
from rollwise.match.dice import parse_hash
from rollwise.match.export import ID
from rollwise.match.log import MOST_EVENTS, Kind
from rollwise.match.seats import parse_stored_name
from rollwise.terminal.online.errors import ServerError
from rollwise.terminal.online.link import TOKEN
from rollwise.text.messages import joined, msg

_REQUEST_ID = re.compile(r"[\w-]{1,64}", re.ASCII)  # It becomes part of a route.
_MOST_REQUESTS = 1000
_DAY = 24 * 60 * 60
_PARSE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class SeatRequest(NamedTuple):
    """A watcher's request for a seat ("seat"), or a warning to the player in it ("move")."""

    id: str
    kind: str
    seat: int
    seconds: float
    device: str


class Guest(NamedTuple):
    """A device that was let in to one of our seats after us."""

    id: str
    seat: int
    by: str
    device: str
    time: datetime
    #: Whether we have yet to say that it may stay.
    new: bool


class Snapshot(NamedTuple):
    """What a terminal needs of a table. The position is not here: it is replayed from events."""

    version: int
    game: Game[State]
    seats: tuple[Seat, ...]
    event: Event | None
    connected: frozenset[int]
    yours: frozenset[int]
    coaching: bool
    coach_open: bool
    real_dice: bool
    #: Empty unless the dice are checkable.
    commitment: str
    #: Every seat's randomness, joined by commas. Empty until the first throw makes it final.
    all_entropy: str
    idle_in: float | None
    rematch: str | None
    #: The seat that may undo now.
    undo: int | None
    requests: tuple[SeatRequest, ...]
    #: When a lobby's link stops working.
    lapses: datetime | None
    #: Like `yours`, these are in answers, and not in events.
    guests: tuple[Guest, ...]
    #: The bots' seats that can still be opened for a friend.
    reopenable: frozenset[int]


@contextmanager
def parsing_response() -> Iterator[None]:
    """Turn any failure to parse within the block into a ServerError."""
    try:
        yield
    except (RollwiseError, *_PARSE_ERRORS) as error:
        cause = error.message if isinstance(error, RollwiseError) else ""
        wrong = joined([msg("The server's answer makes no sense here."), cause])
        fix = msg("Check the link, and that both sides run the same version of Rollwise.")
        raise ServerError(joined([wrong, fix], "\n")) from error


def read_snapshot(table: Any) -> Snapshot:
    with parsing_response():
        game = new_game(table["game"], table["rules"], len(table["seats"]))
        seats = tuple(
            Seat(
                name=parse_stored_name(seat["name"]) if seat["name"] else "",
                bot="bot" if seat["bot"] else None,
                away=bool(seat["away"]),
            )
            for seat in table["seats"]
        )
        dice, rematch = table["dice"], table["rematch"]
        if rematch is not None and not ID.fullmatch(rematch):
            raise ValueError(rematch)
        return Snapshot(
            version=parse_number(table["version"], 0, MOST_EVENTS, msg("The version")),
            game=game,
            seats=seats,
            event=table["event"] and read_event(table["event"], game.seats),
            connected=frozenset(at for at, seat in enumerate(table["seats"]) if seat["connected"]),
            yours=read_seats(table.get("yours", []), game.seats),
            coaching=bool(table["coaching"]),
            coach_open=bool(table["coach_open"]),
            real_dice=dice["source"] == "real",
            commitment=parse_hash(dice["commitment"], msg("The commitment"))
            if "commitment" in dice
            else "",
            all_entropy=",".join(few(dice.get("entropy", ()), msg("seats")))
            if table["steps"]
            else "",
            idle_in=None if table["idle_in"] is None else float(table["idle_in"]),
            rematch=rematch,
            undo=table.get("undo"),
            requests=read_requests(table, game.seats),
            lapses=datetime.fromtimestamp(table["lapses"]) if table.get("lapses") else None,
            guests=tuple(
                _read_guest(each, game.seats)
                for each in few(table.get("guests", ()), msg("seats"), _MOST_REQUESTS)
            ),
            reopenable=read_seats(table.get("reopenable", []), game.seats),
        )


def _read_guest(guest: Any, seats: int) -> Guest:
    if not _REQUEST_ID.fullmatch(guest["id"]):
        raise ValueError(guest["id"])
    (seat,) = read_seats([guest["seat"]], seats)
    by, time = parse_stored_name(guest["by"]), datetime.fromtimestamp(guest["time"])
    return Guest(guest["id"], seat, by, _read_device(guest), time, bool(guest["new"]))


def _read_device(owner: Any) -> str:
    """It is printed, so it is held to the rules of a name."""
    return parse_stored_name(owner["device"]) if owner.get("device") else ""


def read_requests(answer: Any, seats: int) -> tuple[SeatRequest, ...]:
    found = []
    for each in few(answer.get("requests", ()), msg("requests"), _MOST_REQUESTS):
        (seat,) = read_seats([each["seat"]], seats)
        seconds = float(each["seconds"] or 0)
        request = SeatRequest(str(each["id"]), str(each["kind"]), seat, seconds, _read_device(each))
        if not (_REQUEST_ID.fullmatch(request.id) and 0 <= request.seconds <= _DAY):
            raise ValueError(request)
        found.append(request)
    return tuple(found)


def read_event(event: Any, seats: int) -> Event:
    kind: Any = parse_word(event["kind"], get_args(Kind), msg("event"))
    (seat,) = read_seats([event["seat"]], seats)
    return Event(
        kind, seat, short(str(event["move"]), msg("a move")), parse_few_dice(event["dice"])
    )


def read_seats(numbers: Any, seats: int) -> frozenset[int]:
    return frozenset(
        parse_number(number, 0, seats - 1, msg("A seat")) for number in few(numbers, msg("seats"))
    )


def read_token(answer: Any) -> str:
    with parsing_response():
        if not TOKEN.fullmatch(answer["token"]):
            raise ValueError("token")
        return str(answer["token"])
