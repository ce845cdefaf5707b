"""Reading a server's answers. The server is not trusted.

msgspec checks an answer's keys and types. What is checked here is each value that becomes an
index, a part of a route, a date or a name on the screen.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from rollwise.api.operation import Presence
from rollwise.games import Game, new_game
from rollwise.games.bounds import few, short
from rollwise.games.errors import RollwiseError
from rollwise.games.game import State
from rollwise.games.parsing import parse_few_dice, parse_number
from rollwise.match import Event, Seat
from rollwise.match.dice import parse_hash
from rollwise.match.export import ID
from rollwise.match.log import MOST_EVENTS
from rollwise.match.seats import parse_stored_name
from rollwise.tables import slow
from rollwise.tables.guests import GuestView
from rollwise.tables.player import PlayerTableView
from rollwise.tables.replay import EventView
from rollwise.tables.requests import SeatRequestView
from rollwise.tables.views import TableView
from rollwise.terminal.online.errors import ServerError
from rollwise.terminal.online.link import TOKEN
from rollwise.text.messages import joined, msg

T = TypeVar("T")

_ID_IN_A_ROUTE = re.compile(r"[\w-]{1,64}", re.ASCII)
_MOST_REQUESTS = 1000
#: In seconds since 1970. Every system can show a date between these.
_EARLIEST, _LATEST = 2 * slow.DAY, 2**34
_PARSE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


@contextmanager
def parsing_response() -> Iterator[None]:
    """Turn any failure to parse within the block into a ServerError."""
    try:
        yield
    except (RollwiseError, msgspec.DecodeError, *_PARSE_ERRORS) as error:
        cause = error.message if isinstance(error, RollwiseError) else ""
        wrong = joined([msg("The server's answer makes no sense here."), cause])
        fix = msg("Check the link, and that both sides run the same version of Rollwise.")
        raise ServerError(joined([wrong, fix], "\n")) from error


def decoded(data: bytes, answer_type: type[T]) -> T:
    with parsing_response():
        return msgspec.json.decode(data, type=answer_type)


def read_table(data: bytes) -> PlayerTableView:
    """The answer to a request about the table."""
    table = decoded(data, PlayerTableView)
    with parsing_response():
        _check_table(table)
        _check_seats(table["yours"], len(table["seats"]))
        _check_devices(table["guests"], len(table["seats"]))
        for guest in table["guests"]:
            parse_stored_name(guest["by"])
            _require(_EARLIEST < guest["time"] < _LATEST)
    return table


def read_table_event(data: bytes) -> TableView:
    """The table as the stream sends it, without the parts that are one person's own."""
    table = decoded(data, TableView)
    with parsing_response():
        _check_table(table)
    return table


def read_presence(data: bytes, seats: int) -> Presence:
    presence = decoded(data, Presence)
    with parsing_response():
        _check_seats(presence["connected"], seats)
        _check_requests(presence.get("requests", []), seats)
    return presence


def game_of(table: TableView) -> Game[State]:
    with parsing_response():
        rules = {**table["rules"], "head_starts": table["head_starts"]}
        return new_game(table["game"], rules, len(table["seats"]))


def seats_of(table: TableView) -> tuple[Seat, ...]:
    """A bot's level is left out, because its moves come from the server."""
    return tuple(
        Seat(seat["name"], "bot" if seat["bot"] else None, away=seat["away"])
        for seat in table["seats"]
    )


def event_of(event: EventView, seats: int) -> Event:
    with parsing_response():
        _check_seats([event["seat"]], seats)
        move, dice = short(event["move"], msg("a move")), parse_few_dice(event["dice"])
    return Event(event["kind"], event["seat"], move, dice)


def checked_token(token: str | None) -> str:
    with parsing_response():
        _require(TOKEN.fullmatch(token or ""))
    return str(token)


def _check_table(table: TableView) -> None:
    seats, dice = len(few(table["seats"], msg("seats"))), table["dice"]
    parse_number(table["version"], 0, MOST_EVENTS, msg("The version"))
    for seat in table["seats"]:
        seat["name"] = seat["name"] and parse_stored_name(seat["name"])
    if "commitment" in dice:
        dice["commitment"] = parse_hash(dice["commitment"], msg("The commitment"))
    few(dice.get("entropy", ()), msg("seats"))
    _require(table["rematch"] is None or ID.fullmatch(table["rematch"]))
    _require(table["lapses"] is None or _EARLIEST < table["lapses"] < _LATEST)
    _check_seats(table["reopenable"], seats)
    _check_requests(table["requests"], seats)


def _check_requests(requests: list[SeatRequestView], seats: int) -> None:
    _check_devices(requests, seats)
    _require(all(0 <= request["seconds"] <= slow.TO_ANSWER + slow.DAY for request in requests))


def _check_devices(devices: Iterable[SeatRequestView | GuestView], seats: int) -> None:
    """A request and a guest each have an id, a seat and perhaps the name of a device."""
    for each in few(devices, msg("requests"), _MOST_REQUESTS):
        _require(_ID_IN_A_ROUTE.fullmatch(each["id"]))
        _check_seats([each["seat"]], seats)
        if device := each.get("device"):
            parse_stored_name(device)


def _check_seats(numbers: Iterable[int], seats: int) -> None:
    for number in few(numbers, msg("seats")):
        parse_number(number, 0, seats - 1, msg("A seat"))


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("A value in the server's answer is out of bounds.")
