"""The export format, and writing a match in it."""

import json
from datetime import UTC, datetime
from typing import Any, Final, Literal, NotRequired, TypedDict

from rollwise.games.game import Json
from rollwise.games.parsing import Dice
from rollwise.match.details import NO_DETAILS, Details, Stamps
from rollwise.match.dice import DiceView
from rollwise.match.log import PLAY, Event, Match
from rollwise.match.seats import Seat, spare_names

FORMAT: Final = "rollwise"
VERSION = 5


class ExportedSeat(TypedDict):
    name: str
    bot: str | None
    assisted: bool
    person: NotRequired[str]
    changed: NotRequired[int]


class ExportedEvent(TypedDict):
    seat: int
    #: A move, or "undo" or "redo".
    move: str
    dice: NotRequired[Dice]
    #: Present if a bot made this move for a person.
    stand_in: NotRequired[bool]
    #: On a score pad, when it was entered.
    at: NotRequired[int]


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
    note: NotRequired[str]
    best_of: NotRequired[int]
    changed: NotRequired[Stamps]
    dice: DiceView
    events: list[ExportedEvent]


def played(match: Match[Any]) -> list[Event]:
    """The events that an export holds: moves, undos and redos."""
    return [event for event in match.events if event.kind in PLAY]


def as_json(
    match: Match[Any],
    id: str | None = None,
    started: float | None = None,
    updated: float | None = None,
    coaching: bool = False,
    details: Details = NO_DETAILS,
) -> GameExport:
    spare = spare_names("Open seat", match.seats)
    export: GameExport = {
        "format": FORMAT,
        "version": VERSION,
        "id": id,
        "started": _iso(started),
        "updated": _iso(updated),
        "game": match.game.name,
        "rules": match.game.stored_rules,
        "seats": [_seat_json(seat, seat.name or next(spare)) for seat in match.seats],
        "coaching": coaching,
        "dice": match.dice.public_json(match.over),
        "events": [
            _event_json(moment.event, moment.stand_in)
            for moment in match.moments
            if moment.event and moment.event.kind in PLAY
        ],
    }
    if details.note:
        export["note"] = details.note
    if details.best_of:
        export["best_of"] = details.best_of
    if details.changed:
        export["changed"] = details.changed
    return export


def dumps(match: Match[Any], id: str | None = None, started: float | None = None) -> str:
    return as_text(as_json(match, id, started))


def as_text(export: GameExport) -> str:
    """The text of an export, with one event on each line."""
    events = ",".join(f"\n    {json.dumps(event)}" for event in export["events"])
    lines = [f'  "{key}": {json.dumps(value)},' for key, value in export.items() if key != "events"]
    return "\n".join(["{", *lines, f'  "events": [{events}', "  ]", "}", ""])


def _iso(when: float | None) -> str | None:
    return None if when is None else datetime.fromtimestamp(when, UTC).isoformat()


def _seat_json(seat: Seat, name: str) -> ExportedSeat:
    exported: ExportedSeat = {"name": name, "bot": seat.bot, "assisted": seat.assisted}
    if seat.person:
        exported["person"] = seat.person
    if seat.changed:
        exported["changed"] = seat.changed
    return exported


def _event_json(event: Event, stand_in: bool) -> ExportedEvent:
    exported: ExportedEvent = {"seat": event.seat, "move": event.move or event.kind}
    if event.dice:
        exported["dice"] = event.dice
    if stand_in:
        exported["stand_in"] = True
    if event.at:
        exported["at"] = event.at
    return exported
