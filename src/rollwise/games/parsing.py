"""Reading dice, numbers and words as people type them.

A parser's `what` is a message that names the input in an error, such as `msg("The seed")`.
"""

import operator
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

from rollwise.games.bounds import LONGEST_LIST, LONGEST_TEXT, MOST_ITEMS, few, short
from rollwise.games.errors import UnreadableError
from rollwise.text.messages import joined, listed, msg, plural

Dice = tuple[int, ...]
FACES = range(1, 7)
_FACE_SET = frozenset(FACES)

_PIPS_AS_DIGITS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\ufe0e\ufe0f\ufeff")
_SEPARATORS = re.compile(r"(?<=\d)\s*[-–]\s*(?=\d)|[\s,;、\[\](){}]")

# Made once, for speed: reading any move needs them.
_A_NUMBER, _DICE = msg("a number"), msg("dice")

# Unlike `repr`, this stops early on a very long or deeply nested value.
_BRIEF = reprlib.Repr()
_BRIEF.maxlevel, _BRIEF.maxlist, _BRIEF.maxtuple = 2, 14, 14
_BRIEF.maxstring = _BRIEF.maxlong = _BRIEF.maxother = 100


def tidy(text: str) -> str:
    """Fold case, width and spacing, and turn dice symbols such as ⚂ into digits."""
    if not text.isascii():
        # In pieces, because normalising a long run of combining marks takes quadratic time.
        pieces = (text[at : at + LONGEST_TEXT] for at in range(0, len(text), LONGEST_TEXT))
        text = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)
        text = text.translate(_PIPS_AS_DIGITS)
    return " ".join(text.lower().split())


def as_word(value: object, what: str) -> str:
    """Short text, tidied; empty if it is not text. Raises UnreadableError if it is long."""
    return tidy(short(value, what)) if isinstance(value, str) else ""


def parse_list(values: Iterable[object], what: str, separator: str = ",") -> list[object]:
    """The values, with any text among them tidied and split at a pattern. Raises UnreadableError.

    >>> parse_list(["Ones, twos", 3], msg("boxes"))
    ['ones', 'twos', 3]
    """
    given = few(values, what)
    text = "".join(value for value in given if isinstance(value, str))
    short(text, msg("a list of {what}", what=what), LONGEST_LIST)
    found: list[object] = []
    for value in given:
        parts = re.split(separator, tidy(value)) if isinstance(value, str) else None
        found += [value] if parts is None else filter(None, map(str.strip, parts))
    return few(found, what)


def quote(value: object) -> str:
    """Somebody's input for an error message: shortened, and with control characters escaped."""
    text = _BRIEF.repr(value)
    return text if len(text) <= 42 else f"{text[:38]}...{text[-1]}"


def spaced(dice: Iterable[int]) -> str:
    """Dice as every move and message writes them: "3 3 5"."""
    return " ".join(map(str, dice))


def suggest(word: str, known: Collection[str]) -> str | None:
    """The known word that a typo most likely meant."""
    from difflib import get_close_matches  # only a typo pays for this import

    return next(iter(get_close_matches(word[:40], known, n=1)), None)


def did_you_mean(guess: str) -> str:
    """The question that follows the error for a typo."""
    return msg("Did you mean {guess}?", guess=guess)


def parse_word(value: object, known: Collection[str], what: str) -> str:
    """One of the known words, typed in any case. `what` is a bare noun, like "game"."""
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        short(value, msg("the {what}", what=what))
    if (word := as_word(value, what)) in known:
        return word
    guess = suggest(word, known)
    fix = did_you_mean(guess) if guess else msg("Choose {words}.", words=listed(known, "or"))
    unknown = msg("There is no {what} called {given}.", what=what, given=quote(value))
    raise UnreadableError(joined([unknown, fix]))


def _as_given(value: object) -> str:
    blank = value is None or (isinstance(value, str) and not value.strip())
    return msg("empty") if blank else quote(value)


def _whole(value: object) -> int | None:
    if type(value) is int:  # the usual case, for which the check of a protocol below is slow
        return value
    if isinstance(value, str):
        word = as_word(value, _A_NUMBER)
        digits = re.fullmatch(r"[+-]?([0-9]{1,18}|[1-9][0-9]{0,2}(,[0-9]{3}){1,5})", word)
        return int(digits[0].replace(",", "")) if digits else None
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        return operator.index(value)
    return None


def parse_number(value: object, low: int, high: int, what: str) -> int:
    """A whole number from low to high, given as one or as text."""
    number = _whole(value)
    if number is not None and low <= number <= high:
        return number
    given = _as_given(value) if number is None else quote(number)
    if low == high:
        raise UnreadableError(
            msg("{what} must be {only}, not {given}.", what=what, only=low, given=given)
        )
    raise UnreadableError(
        msg(
            "{what} must be a whole number from {low:,} to {high:,}, not {given}.",
            what=what,
            low=low,
            high=high,
            given=given,
        )
    )


def parse_flag(value: object, what: str) -> bool:
    """True or False. Values such as 1 or "yes" are refused."""
    if not isinstance(value, bool):
        raise UnreadableError(
            msg("{what} must be true or false, not {given}.", what=what, given=quote(value))
        )
    return value


def parse_title(value: object, what: str, longest: int = 40) -> str:
    """One short line that somebody wrote; empty for None."""
    if value is None:
        return ""
    if isinstance(value, str):
        title = unicodedata.normalize("NFC", " ".join(short(value, what).split()))
        # Emoji and some scripts are written with joiners.
        if len(title) <= longest and re.sub("[\u200c\u200d]", "", title).isprintable():
            return title
    raise UnreadableError(
        msg(
            "{what} must be plain text of up to {most} characters, not {given}.",
            what=what,
            most=longest,
            given=quote(value),
        )
    )


def parse_dice(dice: object, count: int | None = None) -> Dice:
    """Dice in the order given, from text or from numbers; exactly `count` if that is set.

    >>> parse_dice("3-3-5"), parse_dice("⚂⚂⚄"), parse_dice([3, 3, 5])
    ((3, 3, 5), (3, 3, 5), (3, 3, 5))
    """
    if count is None:
        return _faces(list(_each_die(dice)))
    faces = parse_few_dice(dice)
    if len(faces) != count:
        raise UnreadableError(
            plural(
                "That takes {count} die, not {given}.",
                "That takes {count} dice, not {given}.",
                count,
                given=len(faces),
            )
        )
    return faces


def parse_few_dice(dice: object) -> Dice:
    """One throw's dice. Unlike `parse_dice` with no count, this refuses a very long list."""
    if isinstance(dice, tuple | list) and _are_faces(dice):
        return tuple(dice)
    return _faces(few(_each_die(short(dice, _DICE) if isinstance(dice, str) else dice), _DICE))


def _are_faces(dice: Sequence[object]) -> bool:
    """Whether some dice need no reading, as those of a stored move. True and 1.0 are no faces."""
    return len(dice) <= MOST_ITEMS and set(map(type, dice)) <= {int} and _FACE_SET.issuperset(dice)


def _each_die(dice: object) -> Iterable[object]:
    if isinstance(dice, str):
        # Each digit is a die, but a word is reported whole.
        return re.findall(r"[^\W\d]+|\S", _SEPARATORS.sub(" ", tidy(dice)))
    if isinstance(dice, Iterable) and not isinstance(dice, dict):
        return dice
    raise UnreadableError(
        msg("Give the dice as a list, such as [3, 5], not {given}.", given=quote(dice))
    )


def _faces(items: list[object]) -> Dice:
    # A long list repeats itself, so each spelling is read once. Only int and str take this path,
    # because True and 1.0 are the same dictionary key as 1 and must be refused.
    if len(items) > len(FACES) and set(map(type, items)) <= {int, str}:
        faces = {item: _face(item) for item in dict.fromkeys(items)}
        return tuple(map(faces.__getitem__, items))
    return tuple(map(_face, items))


def _face(item: object) -> int:
    face = _whole(item)
    if face is None or face not in FACES:
        raise UnreadableError(msg("{given} is not a face of a die: use 1 to 6.", given=quote(item)))
    return face


def by_known_keys(
    table: Mapping[Any, object], known: Collection[str], prefix: str = ""
) -> dict[str, object]:
    """A TOML table with its keys tidied: "Bonus_At" becomes "bonus-at".

    Raises UnreadableError for an unknown or repeated key. `prefix` begins that error's `field`.
    """
    found: dict[str, object] = {}
    for given, value in few(table.items(), msg("keys")):
        key = re.sub(r"[ _]", "-", as_word(given, msg("a key")))
        if key not in known:
            guess = suggest(key, known)
            fix = did_you_mean(guess) if guess else msg("The keys are {keys}.", keys=listed(known))
            unknown = msg("There is no key called {given}.", given=quote(given))
            raise UnreadableError(joined([unknown, fix]))
        if key in found:
            raise UnreadableError(msg("It is given twice. Keep one."), field=prefix + key)
        found[key] = value
    return found
