"""Merging copies of one game. It is pure: any order gives the same, and twice changes nothing.

docs/reference/storage.md has the rules. Persons, practice and named rules are simpler: the later
change to each stands, as their own modules say.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rollwise.games.head_starts import as_stored
from rollwise.match import Event, Match, Seat
from rollwise.match.details import STAMPED, Details, Stamped
from rollwise.match.dice import ChallengeDice, SheetDice
from rollwise.match.export import played
from rollwise.match.pad import PadMatch
from rollwise.match.seats import is_unnamed
from rollwise.tables import bin
from rollwise.transfer.pad_merge import Column, merged_log, pad_logs

#: The stamp of what a file does not say, so that it gives way to anything that is known.
UNSAID = -1


class Copy(NamedTuple):
    """One course of a game, as one device has it. Every person's seat has an id."""

    match: Match[Any]
    started: float
    updated: float
    coaching: bool
    details: Details

    def stamp(self, what: Stamped) -> int:
        return self.details.changed.get(what, 0)

    def with_stamp(self, what: Stamped, stamp: int) -> "Copy":
        """The copy with that stamp, unless it has a later one."""
        changed = {**self.details.changed, what: max(stamp, self.stamp(what))}
        return self._replace(details=self.details._replace(changed=changed))

    @property
    def is_deleted(self) -> bool:
        return bin.is_deleted(self.details.changed, self.match.seats, self.match.events)

    @property
    def moves(self) -> list[Event]:
        return [event._replace(at=0) if event.at else event for event in played(self.match)]

    def begins(self, other: "Copy") -> bool:
        """Whether the other copy has all of this one's moves, and perhaps goes further."""
        return other.moves[: len(ours := self.moves)] == ours

    def is_part_of(self, course: "Copy") -> bool:
        """Whether a merge put this copy into that course. A pad has only one."""
        return isinstance(self.match, PadMatch) or self.begins(course)


def is_same_game(one: Copy, other: Copy) -> bool:
    """Whether two copies that have one id can be merged."""
    if _setting(one) != _setting(other):
        return False
    if one.begins(other) or other.begins(one):
        return True
    # A file that somebody wrote may use an id twice. A sheet's game begins when it is imported.
    begun_together = one.started == other.started or isinstance(one.match.dice, SheetDice)
    return bool(begun_together or one.stamp("started") or other.stamp("started"))


def _setting(copy: Copy) -> tuple[object, ...]:
    match, game = copy.match, copy.match.game
    late = match.latecomers if isinstance(match, PadMatch) else ()
    bots = [seat.bot for at, seat in enumerate(match.seats) if at not in late]
    code = match.dice.code if isinstance(match.dice, ChallengeDice) else None
    return type(game), game.rules, as_stored(game.head_starts), bots, code


def merge(copies: Sequence[Copy]) -> list[Copy]:
    """The game that has all that the copies have: one course, or one for each way that it went."""
    courses = [_one_pad(copies)] if isinstance(copies[0].match, PadMatch) else _courses(copies)
    # Of two dates that were never changed, the earlier stands.
    started = -max((each.stamp("started"), -each.started) for each in copies)[1]
    note = max((each.stamp("note"), each.details.note) for each in copies)[1]
    best_of = max((each.stamp("best_of"), each.details.best_of or 0) for each in copies)[1]
    coaching = any(each.coaching for each in copies)

    def details(course: Copy) -> Details:
        # A course is deleted by itself, so that people can choose which one counts.
        own = {"deleted": [course], "restored": [course]}
        stamps = {what: max(each.stamp(what) for each in own.get(what, copies)) for what in STAMPED}
        return Details(note, best_of or None, {what: at for what, at in stamps.items() if at > 0})

    return [Copy(each.match, started, each.updated, coaching, details(each)) for each in courses]


def _courses(copies: Sequence[Copy]) -> list[Copy]:
    """The logs that no other carries further."""
    seats = [_one_seat(each) for each in zip(*(c.match.seats for c in copies), strict=True)]
    alike: dict[tuple[Event, ...], list[Copy]] = {}
    for copy in copies:
        alike.setdefault(tuple(copy.moves), []).append(copy)
    courses = []
    for moves in sorted(alike):
        if not any(other[: len(moves)] == moves for other in alike if other is not moves):
            match = alike[moves][0].match.copy()
            match.reseat(seats)
            courses.append(_with_times(match, alike[moves]))
    return courses


def _one_pad(copies: Sequence[Copy]) -> Copy:
    logs = pad_logs([each.match for each in copies if isinstance(each.match, PadMatch)])
    by_column: dict[Column, list[Seat]] = {}
    for log in logs:
        for column, seat in zip(log.columns, log.match.seats, strict=True):
            by_column.setdefault(column, []).append(seat)
    seats = {column: _one_seat(each) for column, each in by_column.items()}
    return _with_times(merged_log(logs, seats), copies)


def _with_times(match: Match[Any], copies: Sequence[Copy]) -> Copy:
    """A course that was last played, deleted and restored when the latest of its copies was."""
    course = copies[0]._replace(match=match, updated=max(each.updated for each in copies))
    for each in copies:
        course = course.with_stamp("deleted", each.stamp("deleted"))
        course = course.with_stamp("restored", each.stamp("restored"))
    return course


def _one_seat(copies: Iterable[Seat]) -> Seat:
    """Whoever was seated later. Renames of earlier releases left no stamp: then the first stays."""
    seats = list(copies)
    chosen = max(seats, key=lambda seat: seat.changed)
    others = [s for s in seats if s.changed == 0 and s.person not in ("", chosen.person)]
    if others and is_unnamed(chosen.name) and not chosen.changed:
        chosen = next((seat for seat in others if not is_unnamed(seat.name)), chosen)
    assisted = any(seat.assisted for seat in seats)
    return chosen._replace(changed=max(chosen.changed, 0), assisted=assisted)
