"""Taking a move back and putting it back. A table allows less of this than a match does."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Any

from rollwise.games.errors import IllegalMoveError
from rollwise.games.game import Json
from rollwise.match import Event, Match
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.table import Table
from rollwise.text.messages import msg


def undo(table: Table, seats: Collection[int] | None = None) -> None:
    """Take the last choice back. If `seats` are given, one of them must have made it.

    The seat is marked as assisted, unless the undo only corrects a mistyped throw or a pad.
    """
    event, match = undo_event(table), table.match
    _require_own(event, seats, msg("Only the player who made a move can take it back."))
    helped = match.can_be_coached and not match.step_to_undo().dice
    table.commit(event, {"assisted": True} if helped else None, **_dice_after_undo(match))


def redo(table: Table, seats: Collection[int] | None = None) -> None:
    """Put back what the last undo took. If `seats` are given, one of them must have taken it."""
    event = redo_event(table)
    _require_own(event, seats, msg("Only the player who took a move back can put it back."))
    table.commit(event)


def _require_own(event: Event, seats: Collection[int] | None, refusal: str) -> None:
    if seats is not None and event.seat not in seats:
        raise NotAllowedError(refusal)


def can_undo(table: Table) -> bool:
    with suppress(NotAllowedError):
        return bool(undo_event(table))
    return False


def undo_event(table: Table) -> Event:
    """The undo that is possible now. Raises NotAllowedError, with the reason."""
    match = table.match
    with _changing_the_past(table):
        event = match.undo_event()
        _dice_after_undo(match)  # Raises if no secret seed is left.
    if table.bot_due and not (match.real_dice or match.against_bots):
        raise NotAllowedError(msg("A bot throws at once, so that move cannot be taken back."))
    # Without this limit, one player could keep the others waiting for ever.
    if table.row.online and not match.against_bots and _undone_lately(match):
        raise NotAllowedError(msg("Online, there is one undo at a time: play on first."))
    return event


def redo_event(table: Table) -> Event:
    """The redo that is possible now. Raises NotAllowedError, with the reason."""
    with _changing_the_past(table):
        return table.match.redo_event()


@contextmanager
def _changing_the_past(table: Table) -> Iterator[None]:
    """Raises NotAllowedError if the match refuses, or else if a rematch has begun."""
    try:
        yield
    except IllegalMoveError as error:
        raise NotAllowedError(error.message) from error
    if table.row.rematch:
        raise NotAllowedError(msg("The rematch has begun, so this result stands."))


def _dice_after_undo(match: Match[Any]) -> Json:
    """A game's ending reveals the seed of its dice, so playing on needs a new seed."""
    return {"dice": match.dice.after_ending(match.thrown).as_json()} if match.over else {}


def _undone_lately(match: Match[Any]) -> bool:
    """Whether the game is no further on than when a move was last taken back."""
    now = len(match.steps)
    lately = takewhile(lambda moment: moment.steps >= now - 1, reversed(match.moments))
    return any(moment.undone for moment in lately)
