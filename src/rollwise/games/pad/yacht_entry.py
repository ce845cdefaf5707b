"""An entry on Yacht's pad as people type it: a box and its points or dice, in either order."""

import re
from contextlib import suppress
from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import Dice, parse_dice, parse_number
from rollwise.games.yacht.box_names import is_box_name, parse_box
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.text.messages import msg

_NUMBERS = re.compile(r"[\d\W]+")
_STRIKES = "strike", "scratch", "cross"


class TypedEntry(NamedTuple):
    """What somebody typed, not yet checked against their card."""

    place: int
    #: None if they were not given.
    points: int | None = None
    dice: Dice = ()
    #: Whether it ended in a word such as "extra", which claims a further five alike.
    extra: bool = False


def parse_entry(ruleset: RuleSet, text: str) -> TypedEntry:
    """The box, with its points or dice, that some text gives. Raises UnreadableError.

    >>> from rollwise import Yacht
    >>> rules = Yacht().ruleset
    >>> parse_entry(rules, "9 threes")[:2], parse_entry(rules, "3 3 3 3 5 4 of a kind").dice
    ((2, 9), (3, 3, 3, 3, 5))
    """
    words = re.sub(r"[=:]", " ", text).split()
    flags = ["extra", f"+{ruleset.extra}", *["joker"] * ("joker" not in ruleset.places)]
    if extra := len(words) > 1 and words[-1] in flags:
        del words[-1]
    if words and words[0] in _STRIKES and words[0] not in ruleset.places:
        return TypedEntry(_place(ruleset, words[1:]), 0, extra=extra)
    if len(words) == 2 and words[0] in ruleset.places and words[1].isdecimal():
        # The page and the log write entries in this form, which needs no language's box names.
        return _with_numbers(ruleset, words[:1], words[1:], extra)
    ends_in_dash = len(words) > 1 and words[-1] == "-"
    is_name_alone = not ends_in_dash and is_box_name(ruleset, "".join(words))
    if not is_name_alone and (readings := _readings(ruleset, words)):
        for box, numbers in readings:
            with suppress(UnreadableError):
                return _with_numbers(ruleset, box, numbers, extra)
        return _with_numbers(ruleset, *readings[0], extra)  # This raises the likeliest error.
    if _NUMBERS.fullmatch("".join(words)):
        raise UnreadableError(msg("Name the box too, such as threes 9 or 33355 full house."))
    return TypedEntry(_place(ruleset, words), extra=extra)


def _readings(ruleset: RuleSet, words: list[str]) -> list[tuple[list[str], list[str]]]:
    """Each way to split the words into a box and numbers, those with a box's whole name first.

    There may be several, because a box's name can begin with a digit: "4 of a kind".
    """
    splits = [(words[:at], words[at:]) for at in range(1, len(words))]
    either_way = [*splits, *((box, numbers) for numbers, box in reversed(splits))]
    readings = [each for each in either_way if _NUMBERS.fullmatch("".join(each[1]))]
    return sorted(readings, key=lambda each: not is_box_name(ruleset, "".join(each[0])))


def _place(ruleset: RuleSet, words: list[str]) -> int:
    return ruleset.places[parse_box(ruleset, " ".join(words))]


def _with_numbers(ruleset: RuleSet, box: list[str], numbers: list[str], extra: bool) -> TypedEntry:
    place, text = _place(ruleset, box), " ".join(numbers)
    if text in ("-", "–", "/"):
        return TypedEntry(place, 0, extra=extra)
    if len(numbers) == 1 and len(text) <= 3:
        return TypedEntry(place, parse_number(text, 0, 999, msg("The points")), extra=extra)
    return TypedEntry(place, dice=parse_dice(text, ruleset.dice), extra=extra)
