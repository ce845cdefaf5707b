"""Who sits at a table, and what they may be called."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from rollwise.games.bounds import LONGEST_TEXT
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote, tidy
from rollwise.text.languages import catalogues
from rollwise.text.messages import in_words, joined, msg

LONGEST_NAME = 30
#: Names for seats that nobody named. A person's is translated once, when the seat is taken.
PERSON, COMPUTER = msg("Player"), msg("Computer")
#: A bot's usual name. Old games have it in the language of whoever set them up.
_USUAL_BOT = re.compile(r"(?:Computer|Dator|컴퓨터)(?: (\d))?")

_CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_TEXT_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_BLANK_CATEGORIES = {"Cf", "Zs", "Mn"}
# Invisible characters that Unicode classes as letters or symbols, or has not assigned.
_FILLERS = re.compile(
    r"[\u115f\u1160\u3164\uffa0"  # Hangul fillers
    r"\u2065\ufff0-\ufff8\U000e0000-\U000e0fff"  # the rest of Unicode's default ignorables
    r"\u2800\u303f\ufffc\U00013441\U00013442\U0001d159]"  # blanks of Braille and other scripts
)


class Seat(NamedTuple):
    #: Empty while the seat is open, and for a bot that is yet to be named.
    name: str = ""
    #: A bot's level; None for a person.
    bot: str | None = None
    #: Whether the player had help: a hint, the coach, an undo, or a bot that played for them.
    assisted: bool = False
    #: Whether the person is away, so that a bot (their "stand-in") plays for them.
    away: bool = False
    #: The person's id. While it is empty, the seat belongs to whoever has this name.
    person: str = ""
    #: The stamp of when the seat was last given to another person.
    changed: int = 0

    @property
    def label(self) -> str:
        """The name to show. A bot's usual name is a message, and so in each reader's language."""
        usual = self.bot and _USUAL_BOT.fullmatch(self.name)
        return joined([COMPUTER, usual[1]]) if usual else self.name

    @property
    def open(self) -> bool:
        return not self.name and self.bot is None


def parse_name(text: object) -> str:
    """A name that a player chooses now, in any script. Raises UnreadableError."""
    name = parse_stored_name(text)
    _require_visible(_FILLERS.sub("", name))
    return name


def parse_stored_name(text: object) -> str:
    """The name of a stored seat. Earlier releases accepted invisible names, so this does too."""
    if not isinstance(text, str):
        raise UnreadableError(msg("A name is text, not {given}.", given=quote(text)))
    name = text.strip(" \u3000")
    if len(name) <= LONGEST_TEXT:  # A letter and its combining accent count as one.
        name = unicodedata.normalize("NFC", name)
    if len(name) > LONGEST_NAME:
        raise UnreadableError(
            msg(
                "A name has at most {most} characters, not {length:,}.",
                most=LONGEST_NAME,
                length=len(name),
            )
        )
    if has_control_character(name):
        raise UnreadableError(
            msg("The name {name} has a control character. Remove it.", name=quote(name))
        )
    _require_visible(name)
    return name


def has_control_character(text: str) -> bool:
    return any(
        unicodedata.category(character) in _CONTROL_CATEGORIES
        or unicodedata.bidirectional(character) in _TEXT_DIRECTION_CONTROLS
        for character in text
    )


def _require_visible(name: str) -> None:
    if all(unicodedata.category(character) in _BLANK_CATEGORIES for character in name):
        raise UnreadableError(msg("A name cannot be blank."))


def name_key(name: str) -> str:
    """A name without its case, spacing and invisible marks. Equal keys mean the same person."""
    if len(name) > LONGEST_TEXT:
        return name  # No valid name is this long, so it is not worth normalising.
    if not name.isascii():
        name = "".join(each for each in name if unicodedata.category(each) != "Cf")
    return tidy(name).casefold()


def is_unnamed(name: str) -> bool:
    """Whether this is "Player" or "Player 2" in any language, and so could be anybody."""
    stem = re.sub(r" \d$", "", name_key(name))
    return stem in (name_key(PERSON), *(name_key(e.gettext(PERSON)) for e in catalogues().values()))


def spare_names(stem: str, seats: Iterable[Seat]) -> Iterator[str]:
    """Names that none of the seats has: "Computer", "Computer 2" and so on."""
    taken = {name_key(seat.name) for seat in seats}
    first = str(in_words(stem))
    names = (
        f"{first[: LONGEST_NAME - 2]} {number}" if number > 1 else first for number in count(1)
    )
    return (name for name in names if name_key(name) not in taken)


def seated(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """The seats with their names checked and every bot named. Raises UnreadableError.

    Stored names must still open, so this check is lenient: give a new name to `parse_name` first.
    """
    named = [
        seat._replace(name=parse_stored_name(seat.name if seat.bot else in_words(seat.name)))
        if seat.name
        else seat
        for seat in seats
    ]
    taken: set[str] = set()
    for at, name in enumerate(seat.name for seat in named):
        if name and name_key(name) in taken:
            message = msg("Two seats are called {name}. Choose another name.", name=quote(name))
            raise UnreadableError(message, field=f"seats.{at}")
        taken.add(name_key(name))
    spare = spare_names(str(COMPUTER), named)
    return tuple(
        seat._replace(name=next(spare)) if seat.bot and not seat.name else seat for seat in named
    )
