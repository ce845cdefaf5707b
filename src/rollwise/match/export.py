"""A game as one versioned JSON document, and back. docs/storage.md describes the format."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

from rollwise.games import stored_game
from rollwise.games.bounds import few, short
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.parsing import Dice, parse_few_dice, parse_number, quote
from rollwise.match.dice import CheckableDice, DiceSource, DiceView, parse_source
from rollwise.match.log import MOST_EVENTS, PLAY, Event, Match, Moment
from rollwise.match.pad import new_match
from rollwise.match.seats import Seat, parse_stored_name, seated, spare_names
from rollwise.text.messages import msg

FORMAT: Final = "rollwise"
VERSION = 3
LARGEST_FILE = 5 * 1024 * 1024
#: More than any system's command line holds, so every game played with --dice can be imported.
MOST_LISTED_DICE = 2**20
#: An export lists its dice as numbers. Somebody who writes a file may give them as one text.
LONGEST_DICE_TEXT = 2**17
ID = re.compile(r"[0-9a-z]{6,32}")

T = TypeVar("T")
_KINDS: dict[type, str] = {
    str: msg("text"),
    list: msg("a list"),
    dict: msg("an object"),
    bool: msg("true or false"),
}
_THE_SEAT = msg("The seat")
_KEYS = {"format", "version", "id", "started", "updated"}
_KEYS |= {"game", "rules", "seats", "coaching", "dice", "events"}
_SEAT_KEYS = {"name", "bot", "assisted"}
_EVENT_KEYS = {"seat", "move", "dice", "stand_in"}


class ExportedSeat(TypedDict):
    name: str
    bot: str | None
    assisted: bool


class ExportedEvent(TypedDict):
    seat: int
    #: A move, or "undo" or "redo".
    move: str
    dice: NotRequired[Dice]
    #: Present if a bot made this move for a person.
    stand_in: NotRequired[bool]


class GameExport(TypedDict):
    """One game, as `rollwise export` writes it."""

    format: Literal["rollwise"]
    version: int
    id: str | None
    started: str | None
    updated: str | None
    game: str
    rules: Json
    seats: list[ExportedSeat]
    coaching: bool
    dice: DiceView
    events: list[ExportedEvent]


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
    #: When it was last played.
    updated: float | None = None
    coaching: bool = False
    #: The keys that mean nothing to this release.
    unknown_keys: tuple[str, ...] = ()

    def replay(self) -> Match[Any]:
        """The match, every move checked. Raises UnreadableError, naming the place."""
        match = new_match(self.game, self.seats, self.dice)
        for at, event in self.log():
            with _place(at):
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


def _played(match: Match[Any]) -> Iterator[tuple[Event, Moment[Any]]]:
    for moment in match.moments:
        if moment.event and moment.event.kind in PLAY:
            yield moment.event, moment


def played(match: Match[Any]) -> list[Event]:
    """The events that an export holds: moves, undos and redos."""
    return [event for event, _ in _played(match)]


def dumps(
    match: Match[Any],
    id: str | None = None,
    started: float | None = None,
    updated: float | None = None,
    coaching: bool = False,
) -> str:
    """The export, one event a line."""
    spare = spare_names("Open seat", match.seats)
    export: GameExport = {
        "format": FORMAT,
        "version": VERSION,
        "id": id,
        "started": _iso(started),
        "updated": _iso(updated),
        "game": match.game.name,
        "rules": match.game.stored_rules,
        "seats": [
            {"name": seat.name or next(spare), "bot": seat.bot, "assisted": seat.assisted}
            for seat in match.seats
        ],
        "coaching": coaching,
        "dice": match.dice.public_json(match.over),
        "events": [_event_json(*each) for each in _played(match)],
    }
    events = ",".join(f"\n    {json.dumps(event)}" for event in export["events"])
    lines = [f'  "{key}": {json.dumps(value)},' for key, value in export.items() if key != "events"]
    return "\n".join(["{", *lines, f'  "events": [{events}', "  ]", "}", ""])


def _iso(when: float | None) -> str | None:
    return None if when is None else datetime.fromtimestamp(when, UTC).isoformat()


def _event_json(event: Event, moment: Moment[Any]) -> ExportedEvent:
    exported: ExportedEvent = {"seat": event.seat, "move": event.move or event.kind}
    if event.dice:
        exported["dice"] = event.dice
    if moment.stand_in:
        exported["stand_in"] = True
    return exported


def loads(data: bytes | str) -> Match[Any]:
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
        raise UnreadableError(
            msg("Cannot read {path}: {cause}.", path=repr(str(path)), cause=error.strerror)
        ) from error


def parse(data: bytes | str) -> Document:
    """An export's parts, from UTF-8, UTF-16 or UTF-32 with or without a byte-order mark."""
    document = _json(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise UnreadableError(
            msg(
                'This is not a Rollwise game: it lacks "format": "{format}". '
                "Make one with rollwise export.",
                format=FORMAT,
            )
        )
    with _place("version"):
        version = parse_number(document.get("version"), 1, 10**9, msg("The format's version"))
    if version > VERSION:
        raise UnreadableError(
            msg(
                "This game is in format version {version}, and this Rollwise reads up to "
                "version {newest}. Upgrade Rollwise.",
                version=version,
                newest=VERSION,
            )
        )
    with _place("seats"):
        players = _field(document, "seats", list)
    with _place(msg("game and rules")):
        rules = _field(document, "rules", dict)
        if blank := [name for name, value in few(rules.items(), msg("rules")) if value is None]:
            raise UnreadableError(msg("{rule} has no value.", rule=quote(blank[0])))
        game = stored_game(document.get("game"), rules, len(players))
    with _place("seats"):
        seats = seated(map(_seat, players))
    with _place("dice"):
        dice = _source(_field(document, "dice", dict, DiceSource().as_json()), len(seats))
    with _place("events"):
        entries = _field(document, "events", list)
        if len(entries) > MOST_EVENTS:
            raise UnreadableError(
                msg(
                    "A game holds at most {most:,}, not {given:,}.",
                    most=MOST_EVENTS,
                    given=len(entries),
                )
            )
    events, stand_ins = [], set()
    for at, entry in enumerate(entries):
        with _place(at):
            events.append(_event(entry, len(seats)))
            if _field(entry, "stand_in", bool, False):
                stand_ins.add(at)
    with _place("id"):
        if (id := _field(document, "id", str, "")) and not ID.fullmatch(id):
            raise UnreadableError(
                msg("An id is 6 to 32 small letters or digits, not {given}.", given=quote(id))
            )
    with _place("started"):
        started = _time(_field(document, "started", str, ""))
    with _place("updated"):
        updated = _time(_field(document, "updated", str, ""))
    with _place("coaching"):
        coaching = _field(document, "coaching", bool, False)
    # This looks at every object, so it waits until the file is known not to be swollen.
    _json(data, _each_key_once)
    unknown = [
        *_unknown_keys([document], _KEYS),
        *_unknown_keys(players, _SEAT_KEYS),
        *_unknown_keys([document.get("dice") or {}], {*dice.as_json(), "later"}),
        *_unknown_keys(entries, _EVENT_KEYS),
    ]
    return Document(
        game,
        seats,
        dice,
        events,
        id or None,
        started,
        frozenset(stand_ins),
        updated,
        coaching,
        tuple(unknown),
    )


def _unknown_keys(objects: Iterable[Json], known: Set[str]) -> list[str]:
    return sorted({key for each in objects for key in each} - known)


def _each_key_once(pairs: list[tuple[str, object]]) -> Json:
    """An object of the file. With a key that comes twice, only one of its values would be read."""
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise UnreadableError(msg("The key {key} comes twice. Remove one.", key=quote(key)))
    return found


def _json(data: bytes | str, read_object: Callable[[Any], Json] | None = None) -> object:
    if len(data) > LARGEST_FILE:
        raise UnreadableError(msg("A game file is at most 5 MB, and this one is larger."))
    if not data.strip():
        raise UnreadableError(msg("The file is empty. Make one with rollwise export."))
    try:
        text = data.removeprefix("\ufeff") if isinstance(data, str) else data
        return json.loads(text, object_pairs_hook=read_object)
    except UnreadableError:
        raise
    except json.JSONDecodeError as error:
        problem = msg(
            "The file is not a game's JSON, or is damaged at line {line}, column {column}: "
            "{cause}.",
            line=error.lineno,
            column=error.colno,
            cause=error.msg.removesuffix(" at"),
        )
    except UnicodeDecodeError as error:
        problem = msg(
            "The file is not a game's JSON, or is damaged at byte {byte}: "
            "it is not {encoding} text. Save it as UTF-8.",
            byte=error.start,
            encoding=error.encoding,
        )
    except (ValueError, RecursionError):
        problem = msg(
            "The file is not a game's JSON, or is damaged by a number too long "
            "or nesting too deep to be part of a game."
        )
    raise UnreadableError(problem)


@contextmanager
def _place(where: str | int) -> Iterator[None]:
    """Name the key of the document, or the index of the event, in any error raised within."""
    try:
        yield
    except (UnreadableError, IllegalMoveError) as error:
        place = msg("event {number}", number=where + 1) if isinstance(where, int) else where
        raise UnreadableError(
            msg("The game is refused at {place}: {error}", place=place, error=error.message)
        ) from error


def _field(entry: object, key: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(entry, dict):
        raise UnreadableError(msg("Expected an object, not {given}.", given=quote(entry)))
    value = default if entry.get(key) is None else entry[key]
    if value is None:
        raise UnreadableError(msg('"{key}" is missing.', key=key))
    if not isinstance(value, kind):
        raise UnreadableError(
            msg(
                '"{key}" must be {kind}, not {given}.',
                key=key,
                kind=_KINDS[kind],
                given=quote(value),
            )
        )
    return value


def _seat(entry: object) -> Seat:
    name = parse_stored_name(_field(entry, "name", str))
    bot = short(_field(entry, "bot", str, ""), msg("a bot's level"))
    return Seat(name, bot or None, _field(entry, "assisted", bool, False))


def _source(entry: Json, seats: int) -> DiceSource:
    # Measured here and not in `parse_source`: a list that is in the database opens at any length.
    match entry.get("dice"):
        case list(dice):
            few(dice, msg("dice"), MOST_LISTED_DICE)
        case str(text):
            short(text, msg("dice as text"), LONGEST_DICE_TEXT)
    source = parse_source(entry)
    if isinstance(source, CheckableDice) and len(source.entropy) != seats:
        raise UnreadableError(msg("The entropy must have one entry for each seat."))
    return source


def _event(entry: Any, seats: int) -> Event:
    move, dice = _field(entry, "move", str), parse_few_dice(_field(entry, "dice", list, []))
    seat = parse_number(entry.get("seat"), 0, seats - 1, _THE_SEAT)
    match move:
        case "undo" | "redo":
            return Event(move, seat)
    return Event("move", seat, move, dice)


def _time(text: str) -> float | None:
    if not text:
        return None
    try:
        when = datetime.fromisoformat(text)
        if 1971 <= when.year < 3000:
            return when.timestamp()
    except ValueError:
        pass
    raise UnreadableError(
        msg("{given} is not a time such as 2026-01-31T18:05:00+00:00.", given=quote(text))
    )
