"""Checking the JSON of an export, with errors that say where it is wrong."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from rollwise.games import stored_game
from rollwise.games.bounds import few, short
from rollwise.games.errors import IllegalMoveError, RollwiseError, UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.parsing import parse_few_dice, parse_number, quote
from rollwise.match.details import NO_DETAILS, STAMPED, Details, parse_best_of, parse_note
from rollwise.match.dice import CheckableDice, DiceSource, parse_source
from rollwise.match.export.writing import FORMAT, VERSION, ExportedEvent, ExportedSeat, GameExport
from rollwise.match.kinds import new_match
from rollwise.match.log import MOST_EVENTS, Event, Match
from rollwise.match.seats import Seat, parse_stored_name, seated
from rollwise.match.stamps import parse_stamp
from rollwise.text.messages import msg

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


class Document(NamedTuple):
    """An export as it was read: well formed, but not yet replayed through the rules."""

    game: Game[Any]
    seats: tuple[Seat, ...]
    dice: DiceSource
    events: list[Event]
    id: str | None
    started: float | None
    #: The indexes in `events` of the moves that a bot made for a person.
    stand_ins: frozenset[int] = frozenset()
    #: When it was last played.
    updated: float | None = None
    coaching: bool = False
    #: The keys that this release does not know, and so ignored.
    unknown_keys: tuple[str, ...] = ()
    details: Details = NO_DETAILS

    def replay(self) -> Match[Any]:
        """The match, with every move checked. Raises UnreadableError, which names the event."""
        match = new_match(self.game, self.seats, self.dice)
        for at, event in self.log():
            try:
                match.apply(event)
            except (UnreadableError, IllegalMoveError) as error:
                raise _refused_event(at, error) from error
        return match

    def log(self, first: int = 0) -> Iterator[tuple[int, Event]]:
        """The events from index `first` on, each with its index.

        An export only marks the moves that a bot made for a person. This puts back the "away" and
        "back" events around them.
        """
        away: set[int] = set()
        for at, event in enumerate(self.events[first:], start=first):
            if (at in self.stand_ins) != (event.seat in away):
                away ^= {event.seat}
                yield at, Event("away" if event.seat in away else "back", event.seat)
            yield at, event
        for seat in sorted(away):
            yield len(self.events) - 1, Event("back", seat)


def from_json(document: object) -> Document:
    """The parts of an export whose JSON is already decoded. Raises UnreadableError."""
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
        try:
            events.append(_event(entry, len(seats)))
            if "stand_in" in entry and _field(entry, "stand_in", bool, False):
                stand_ins.add(at)
        except UnreadableError as error:
            raise _refused_event(at, error) from error
    with _place("id"):
        id = _optional_id(document, "id")
    with _place("started"):
        started = _time(_field(document, "started", str, ""))
    with _place("updated"):
        updated = _time(_field(document, "updated", str, ""))
    with _place("coaching"):
        coaching = _field(document, "coaching", bool, False)
    details = _details(document)
    unknown = [
        *_unknown_keys([document], GameExport.__annotations__),
        *_unknown_keys(players, ExportedSeat.__annotations__),
        *_unknown_keys([document.get("dice") or {}], {*dice.as_json(), "later"}),
        *_unknown_keys([document["changed"]] if details.changed else [], STAMPED),
        *_unknown_keys(entries, ExportedEvent.__annotations__),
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
        details,
    )


def _details(document: Json) -> Details:
    with _place("note"):
        note = parse_note(_field(document, "note", str, ""))
    with _place("best_of"):
        best_of = parse_best_of(document.get("best_of") or 0)
    with _place("changed"):
        given = _field(document, "changed", dict, {})
        changed: Json = {key: parse_stamp(given[key]) for key in STAMPED if given.get(key)}
    return Details(note, best_of, changed)


def parse_id(id: object) -> str:
    """The id of a game or a person, from a file. Raises UnreadableError."""
    if isinstance(id, str) and ID.fullmatch(id):
        return id
    raise UnreadableError(
        msg("An id is 6 to 32 small letters or digits, not {given}.", given=quote(id))
    )


def _optional_id(entry: object, key: str) -> str:
    return (id := _field(entry, key, str, "")) and parse_id(id)


def _unknown_keys(objects: Iterable[Json], known: Iterable[str]) -> list[str]:
    return sorted(set[str]().union(*objects).difference(known))


@contextmanager
def _place(key: str) -> Iterator[None]:
    """Name a key of the document in any error raised within."""
    try:
        yield
    except UnreadableError as error:
        raise _refused(key, error) from error


def _refused(place: str, error: RollwiseError) -> UnreadableError:
    return UnreadableError(
        msg("The game is refused at {place}: {error}", place=place, error=error.message)
    )


def _refused_event(index: int, error: RollwiseError) -> UnreadableError:
    return _refused(msg("event {number}", number=index + 1), error)


def _field(entry: object, key: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(entry, dict):
        raise UnreadableError(msg("Expected an object, not {given}.", given=quote(entry)))
    if isinstance(value := entry.get(key), kind):
        return value
    if value is not None:
        raise UnreadableError(
            msg(
                '"{key}" must be {kind}, not {given}.',
                key=key,
                kind=_KINDS[kind],
                given=quote(value),
            )
        )
    if default is None:
        raise UnreadableError(msg('"{key}" is missing.', key=key))
    return default


def _seat(entry: Any) -> Seat:
    name = parse_stored_name(_field(entry, "name", str))
    bot = short(_field(entry, "bot", str, ""), msg("a bot's level"))
    seat = Seat(name, bot or None, _field(entry, "assisted", bool, False))
    person = "" if bot else _optional_id(entry, "person")
    return seat._replace(person=person, changed=parse_stamp(entry.get("changed", 0)))


def _source(entry: Json, seats: int) -> DiceSource:
    # The limit is here and not in `parse_source`, so that a stored list of any length still opens.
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
    move = _field(entry, "move", str)
    dice = parse_few_dice(_field(entry, "dice", list, [])) if "dice" in entry else ()
    seat = parse_number(entry.get("seat"), 0, seats - 1, _THE_SEAT)
    at = parse_stamp(entry["at"]) if "at" in entry else 0
    match move:
        case "undo" | "redo":
            return Event(move, seat, at=at)
    return Event("move", seat, move, dice, at)


def _time(text: str) -> float | None:
    if not text:
        return None
    try:
        when = datetime.fromisoformat(text)
        # A game with no date starts on 2 January 1970.
        if (1970, 1, 2) <= (when.year, when.month, when.day) < (3000, 1, 1):
            return when.timestamp()
    except ValueError:
        pass
    raise UnreadableError(
        msg("{given} is not a time such as 2026-01-31T18:05:00+00:00.", given=quote(text))
    )
