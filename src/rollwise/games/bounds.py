"""Limits on the length of input. Every parser checks them first, so huge input costs no time."""

from collections.abc import Iterable, Sized
from itertools import islice
from typing import TypeVar

from rollwise.games.errors import UnreadableError
from rollwise.text.messages import msg

#: The most characters in one word, number, move, throw or name.
LONGEST_TEXT = 200
#: The most characters in a whole list, such as every hole of the longest board.
LONGEST_LIST = 1000
MOST_ITEMS = 100

T = TypeVar("T")


def short(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """The text, if it is short enough to read. `what` is like "a move". Raises UnreadableError."""
    if len(text) > longest:
        raise UnreadableError(
            msg("That is too long for {what}: {length:,} characters.", what=what, length=len(text))
        )
    return text


def few(items: Iterable[T], what: str, most: int = MOST_ITEMS) -> list[T]:
    """The items as a list, if there are not too many. An endless iterator is safe.

    `what` is a plural, like "dice". Raises UnreadableError.
    """
    if isinstance(items, Sized) and len(items) > most:
        raise UnreadableError(
            msg("That is too many {what}: {length:,}.", what=what, length=len(items))
        )
    taken = list(islice(items, most + 1))
    if len(taken) > most:
        raise UnreadableError(msg("That is too many {what}: over {most:,}.", what=what, most=most))
    return taken
