"""Reading the parts of a position that several games have."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from rollwise.games.errors import UnreadableError, about
from rollwise.games.parsing import parse_list
from rollwise.text.messages import msg

T = TypeVar("T")


def items(value: object, what: str) -> list[object]:
    """One value, or several in a list or with commas between them."""
    return parse_list(value if isinstance(value, list | tuple | set | frozenset) else [value], what)


def me_and_them(
    position: Mapping[str, object], mine: str, theirs: str, read: Callable[[object, str], T]
) -> tuple[T, ...]:
    """The mover's value, and then each opponent's in the order of play.

    `mine` and `theirs` name it in errors: "your block", "their block". `read` takes what was
    typed, and one of those.
    """
    with about("me"):
        if "me" not in position:
            raise UnreadableError(msg("Give {what}.", what=mine))
        first = read(position["me"], mine)
    with about("them"):
        if not (them := items(position.get("them", []), msg("opponents"))):
            raise UnreadableError(msg("Give {what}.", what=theirs))
        return (first, *(read(each, theirs) for each in them))
