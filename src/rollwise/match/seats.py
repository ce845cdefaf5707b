"""Who sits at a table, and what they may be called."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.reading import listed, quote, tidy

LONGEST_NAME = 30
PERSON, COMPUTER = "Player", "Computer"

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_TEXT_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Seat(NamedTuple):
    #: Empty while the seat is open, and for a bot that is yet to be named.
    name: str = ""
    #: A bot's level; None for a person.
    bot: str | None = None
    #: Whether a hint, the coach, an undo or a stand-in has helped.
    assisted: bool = False
    #: Whether a bot stands in for the person.
    away: bool = False

    @property
    def open(self) -> bool:
        return not self.name and self.bot is None


def parse_name(text: object) -> str:
    """A player's name, in any script. Raises UnreadableError."""
    if not isinstance(text, str):
        raise UnreadableError(f"A name is text, not {quote(text)}.")
    name = unicodedata.normalize("NFC", text).strip(" \u3000")
    for character in name:
        if (
            unicodedata.category(character) in _CONTROL_CATEGORIES
            or unicodedata.bidirectional(character) in _TEXT_DIRECTION_CONTROLS
        ):
            raise UnreadableError(f"The name {quote(name)} has a control character. Remove it.")
    if all(unicodedata.category(character) in ("Cf", "Zs", "Mn") for character in name):
        raise UnreadableError("A name cannot be blank.")
    if len(name) > LONGEST_NAME:
        raise UnreadableError(f"A name has at most {LONGEST_NAME} characters, not {len(name)}.")
    return name


def name_key(name: str) -> str:
    """What two names share if nobody could tell them apart when spoken."""
    return tidy(name).casefold()


def seated(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """The seats with their names checked and every bot named. Raises UnreadableError."""
    named = [seat._replace(name=parse_name(seat.name)) if seat.name else seat for seat in seats]
    taken: set[str] = set()
    for name in filter(None, (seat.name for seat in named)):
        if name_key(name) in taken:
            raise UnreadableError(f"Two seats are called {quote(name)}. Choose another name.")
        taken.add(name_key(name))
    names = (COMPUTER if number == 1 else f"{COMPUTER} {number}" for number in count(1))
    spare = (name for name in names if name_key(name) not in taken)
    return tuple(
        seat._replace(name=next(spare)) if seat.bot and not seat.name else seat for seat in named
    )


def result_sentence(names: Sequence[str], winners: Sequence[int], scores: Sequence[int]) -> str:
    """How a finished game ended."""
    if len(names) == 1:
        return f"{names[0]} finished with {scores[0]}."
    if len(winners) == 1:
        return f"{names[winners[0]]} wins!"
    return f"A tie: {listed(names[seat] for seat in winners)} finished with {scores[winners[0]]}."
