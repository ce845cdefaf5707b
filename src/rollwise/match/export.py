"""A game as one versioned JSON document, and back. docs/storage.md describes the format."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rollwise.games import new_game
from rollwise.games.bounds import few, short
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.parsing import parse_few_dice, parse_number, quote
from rollwise.match.dice import CheckableDice, DiceSource, parse_source
from rollwise.match.log import MOST_EVENTS, Event, Match, Moment
from rollwise.match.seats import Seat, parse_stored_name, seated, spare_names

FORMAT = "rollwise"
VERSION = 1
LARGEST_FILE = 5 * 1024 * 1024
#: More than any system's command line holds, so every game played with --dice can be imported.
MOST_LISTED_DICE = 2**20
#: An export lists its dice as numbers. Somebody who writes a file may give them as one text.
LONGEST_DICE_TEXT = 2**17
ID = re.compile(r"[0-9a-z]{6,32}")

T = TypeVar("T")
_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object", bool: "true or false"}


class Document(NamedTuple):
    """An export as it was read: well formed, but not yet replayed through the rules."""

    game: Game[Any]
    seats: tuple[Seat, ...]
    dice: DiceSource
    events: list[Event]
    id: str | None
    started: float | None
    #: The places in `events` of the moves that a bot made for a person.
    stand_ins: frozenset[int] = frozenset()

    def replay(self) -> Match:
        """The match, every move checked. Raises UnreadableError, naming the place."""
        match = Match(self.game, self.seats, self.dice)
        for at, event in self.log():
            with _place(f"event {at + 1}"):
                match.apply(event)
        return match

    def log(self, first: int = 0) -> Iterator[tuple[int, Event]]:
        """The events from one on, by their places, with a stand-in's coming and going put back."""
        away: set[int] = set()
        for at, event in enumerate(self.events[first:], start=first):
            if (at in self.stand_ins) != (event.seat in away):
                away ^= {event.seat}
                yield at, Event("away" if event.seat in away else "back", event.seat)
            yield at, event
        for seat in sorted(away):
            yield len(self.events) - 1, Event("back", seat)


def _played(match: Match) -> Iterator[tuple[Event, Moment]]:
    for moment in match.moments:
        if moment.event and moment.event.kind in ("move", "undo"):
            yield moment.event, moment


def played(match: Match) -> list[Event]:
    """The events that an export holds: moves and undos."""
    return [event for event, _ in _played(match)]


def dumps(match: Match, id: str | None = None, started: float | None = None) -> str:
    """The export, one event a line."""
    spare = spare_names("Open seat", match.seats)
    head = {
        "format": FORMAT,
        "version": VERSION,
        "id": id,
        "started": None if started is None else datetime.fromtimestamp(started, UTC).isoformat(),
        "game": match.game.name,
        "rules": match.game.rules,
        "seats": [
            {"name": seat.name or next(spare), "bot": seat.bot, "assisted": seat.assisted}
            for seat in match.seats
        ],
        "dice": match.dice.public_json(match.over),
    }
    events = ",".join(f"\n    {json.dumps(_event_json(*each))}" for each in _played(match))
    lines = [f'  "{key}": {json.dumps(value)},' for key, value in head.items()]
    return "\n".join(["{", *lines, f'  "events": [{events}', "  ]", "}", ""])


def _event_json(event: Event, moment: Moment) -> Json:
    optional = {"dice": event.dice, "stand_in": moment.stand_in}
    given = {key: value for key, value in optional.items() if value}
    return {"seat": event.seat, "move": event.move or event.kind, **given}


def loads(data: bytes | str) -> Match:
    """The match in an export, replayed through the rules. Raises UnreadableError."""
    return parse(data).replay()


def names_a_file(text: str) -> bool:
    """Whether "ID or FILE" was given a file. An id has only letters and digits."""
    return not text.isalnum() or (text != "last" and os.path.isfile(text))  # noqa: PTH113 - never raises


def read(path: str | PathLike[str]) -> Document:
    """The export in a file, or for "-" on standard input. Raises UnreadableError."""
    try:
        if path == "-":
            return parse(sys.stdin.buffer.read(LARGEST_FILE + 1))
        with Path(path).open("rb") as file:
            return parse(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise UnreadableError(f"Cannot read {str(path)!r}: {error.strerror}.") from error


def parse(data: bytes | str) -> Document:
    """An export's parts, from UTF-8, UTF-16 or UTF-32 with or without a byte-order mark."""
    document = _json(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise UnreadableError(
            f'This is not a Rollwise game: it lacks "format": "{FORMAT}". '
            "Make one with rollwise export."
        )
    with _place("version"):
        version = parse_number(document.get("version"), 1, 10**9, "The format's version")
    if version > VERSION:
        raise UnreadableError(
            f"This game is in format version {version}, and this Rollwise reads up to "
            f"version {VERSION}. Upgrade Rollwise."
        )
    with _place("seats"):
        players = _field(document, "seats", list)
    with _place("game and rules"):
        rules = _field(document, "rules", dict)
        if blank := [name for name, value in few(rules.items(), "rules") if value is None]:
            raise UnreadableError(f"{quote(blank[0])} has no value.")
        game = new_game(document.get("game"), rules, len(players))
    with _place("seats"):
        seats = seated(map(_seat, players))
    with _place("dice"):
        dice = _source(_field(document, "dice", dict, DiceSource().as_json()), len(seats))
    with _place("events"):
        entries = _field(document, "events", list)
        if len(entries) > MOST_EVENTS:
            raise UnreadableError(f"A game holds at most {MOST_EVENTS:,}, not {len(entries):,}.")
    events, stand_ins = [], set()
    for at, entry in enumerate(entries):
        with _place(f"event {at + 1}"):
            events.append(_event(entry, len(seats)))
            if _field(entry, "stand_in", bool, False):
                stand_ins.add(at)
    with _place("id"):
        if (id := _field(document, "id", str, "")) and not ID.fullmatch(id):
            raise UnreadableError(f"An id is 6 to 32 small letters or digits, not {quote(id)}.")
    with _place("started"):
        started = _time(_field(document, "started", str, ""))
    return Document(game, seats, dice, events, id or None, started, frozenset(stand_ins))


def _json(data: bytes | str) -> object:
    if len(data) > LARGEST_FILE:
        raise UnreadableError("A game file is at most 5 MB, and this one is larger.")
    if not data.strip():
        raise UnreadableError("The file is empty. Make one with rollwise export.")
    try:
        return json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except json.JSONDecodeError as error:
        cause = f"at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"
    except UnicodeDecodeError as error:
        cause = f"at byte {error.start}: it is not {error.encoding} text. Save it as UTF-8"
    except (ValueError, RecursionError):
        cause = "by a number too long or nesting too deep to be part of a game"
    raise UnreadableError(f"The file is not a game's JSON, or is damaged {cause}.")


@contextmanager
def _place(where: str) -> Iterator[None]:
    try:
        yield
    except (UnreadableError, IllegalMoveError) as error:
        raise UnreadableError(f"The game is refused at {where}: {error}") from error


def _field(entry: object, key: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(entry, dict):
        raise UnreadableError(f"Expected an object, not {quote(entry)}.")
    value = default if entry.get(key) is None else entry[key]
    if value is None:
        raise UnreadableError(f'"{key}" is missing.')
    if not isinstance(value, kind):
        raise UnreadableError(f'"{key}" must be {_KINDS[kind]}, not {quote(value)}.')
    return value


def _seat(entry: object) -> Seat:
    name = parse_stored_name(_field(entry, "name", str))
    bot = short(_field(entry, "bot", str, ""), "a bot's level")
    return Seat(name, bot or None, _field(entry, "assisted", bool, False))


def _source(entry: Json, seats: int) -> DiceSource:
    # Measured here and not in `parse_source`: a list that is in the database opens at any length.
    match entry.get("dice"):
        case list(listed):
            few(listed, "dice", MOST_LISTED_DICE)
        case str(text):
            short(text, "dice as text", LONGEST_DICE_TEXT)
    source = parse_source(entry)
    if isinstance(source, CheckableDice) and len(source.entropy) != seats:
        raise UnreadableError("The entropy must have one entry for each seat.")
    return source


def _event(entry: Any, seats: int) -> Event:
    move, dice = _field(entry, "move", str), parse_few_dice(_field(entry, "dice", list, []))
    seat = parse_number(entry.get("seat"), 0, seats - 1, "The seat")
    return Event("undo", seat) if move == "undo" else Event("move", seat, move, dice)


def _time(text: str) -> float | None:
    if not text:
        return None
    try:
        when = datetime.fromisoformat(text)
        if 1971 <= when.year < 3000:
            return when.timestamp()
    except ValueError:
        pass
    raise UnreadableError(f"{quote(text)} is not a time such as 2026-01-31T18:05:00+00:00.")
