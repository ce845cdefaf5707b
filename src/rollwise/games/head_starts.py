"""Reading, storing and telling head starts. Each game says what one means in it."""

from collections.abc import Sequence
from typing import Any

from rollwise.games.bounds import few
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import parse_number, quote
from rollwise.text.messages import joined, msg

#: Their key among a game's stored rules.
HEAD_STARTS = "head_starts"


def listed_head_starts(given: object) -> list[object]:
    """Raises UnreadableError unless it is a short list."""
    if not isinstance(given, list | tuple):
        raise UnreadableError(
            msg(
                "Head starts are a list with a number for each seat, not {given}.",
                given=quote(given),
            ),
            field=HEAD_STARTS,
        )
    return few(given, msg("head starts"))


def parse_head_start(given: object, possible: Sequence[int], seats: int) -> int:
    """Raises UnreadableError."""
    number = parse_number(given, 0, possible[-1], msg("A head start"))
    if number and seats == 1:
        raise UnreadableError(msg("A head start needs an opponent."))
    if number not in possible:
        raise UnreadableError(
            msg("No pawn rests on block {block}: that hole sends it to block 1.", block=number)
        )
    return number


def as_stored(head_starts: Sequence[int]) -> dict[str, Any]:
    """Zeros at the end are left out, so that a pad's latecomer does not change what is stored.

    >>> as_stored([0, 30, 0]), as_stored([0, 0])
    ({'head_starts': [0, 30]}, {})
    """
    last = max((seat for seat, each in enumerate(head_starts) if each), default=None)
    return {} if last is None else {HEAD_STARTS: list(head_starts[: last + 1])}


def head_start_notes(head_starts: Sequence[int], names: Sequence[str]) -> list[str]:
    """A phrase such as "head start: Mia 30, Ben 5", if anybody has one."""
    given = [
        joined([name, each])
        for name, each in zip(names, head_starts, strict=False)
        if name and each
    ]
    if len(given) > 3:  # The names would not fit under a title.
        return [msg("head starts")]
    return [msg("head start: {players}", players=joined(given, ", "))] if given else []
