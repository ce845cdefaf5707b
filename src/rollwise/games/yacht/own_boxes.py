"""Boxes that players define themselves, in a rule file or with the `boxes` option."""

import re
from collections.abc import Mapping

from rollwise.games.bounds import few
from rollwise.games.errors import UnreadableError, about
from rollwise.games.options import BoxDefinition
from rollwise.games.parsing import (
    FACES,
    as_word,
    by_known_keys,
    parse_few_dice,
    parse_list,
    parse_number,
    parse_title,
    quote,
)
from rollwise.games.yacht.box_names import box_key
from rollwise.games.yacht.boxes import Alike, Anything, Box, Only, Pattern, Run, Showing, Worth
from rollwise.games.yacht.rulesets import UPPER, RuleSet
from rollwise.games.yacht.titles import box_title, named_as
from rollwise.text.messages import listed, msg

MOST_POINTS = 200
LONGEST_NAME = 30
_POINTS = msg("points")
_NEEDS = "groups", "run", "faces", "only"
#: These already mean something on a card, at the prompt or in a list of boxes.
_RESERVED = {
    *("all", "none", "lower", "upper", "bonus", "extra", "total", "roll", "reroll", "keep"),
    *map(str, FACES),
}
#: These separate the items of a list or an entry, or mark a remark in a spreadsheet's heading.
_TAKEN_SIGNS = ",=:()#*"


def read_boxes(given: object) -> list[tuple[object, object]]:
    """Names with their definitions, from a mapping or from a list of definitions with a `name`."""
    if isinstance(given, Mapping):
        return few(given.items(), msg("boxes"))
    if isinstance(given, list | tuple) and all(
        isinstance(each, Mapping) for each in few(given, msg("boxes"))
    ):
        # A form may send back the whole card as it got it, each box with a `definition` key.
        lower = (each for each in given if not each.get("upper"))
        return [
            (each.get("written", each.get("name")), each.get("definition", each)) for each in lower
        ]
    raise UnreadableError(
        msg(
            "Give each box a table of its own, such as [boxes.two-pairs], not {given}.",
            given=quote(given),
        )
    )


def parse_definition(ruleset: RuleSet, name: object, definition: object) -> Box:
    """The box that is defined. A name on the card keeps its spelling. Raises UnreadableError."""
    name = _parse_name(ruleset, name)
    title = box_title(name)
    with about(f"boxes.{name}"):
        if not isinstance(definition, Mapping):
            raise UnreadableError(
                msg(
                    "Define {box} by what it needs and its points, such as groups = [2, 2] and "
                    "points = 15, not by {given}.",
                    box=title,
                    given=quote(definition),
                )
            )
        keys = by_known_keys(definition, (*_NEEDS, "points", "name"), f"boxes.{name}.")
        needs = [key for key in _NEEDS if key in keys]
        if len(needs) > 1:
            raise UnreadableError(
                msg("{box} has {keys}. Keep one of them.", box=title, keys=listed(needs))
            )
    pattern: Pattern = Anything()
    for key in needs:
        with about(f"boxes.{name}.{key}"):
            pattern = _parse_pattern(key, keys[key])
    with about(f"boxes.{name}.points"):
        return Box(name, (pattern,), parse_worth(keys.get("points"), title))


def parse_worth(value: object, title: str) -> Worth:
    """Points such as 25 or "all+30", for the box called `title`. Raises UnreadableError."""
    if type(value) is int and 0 <= value <= MOST_POINTS:
        return value
    word = as_word(value, _POINTS)
    summed, plus, added = map(str.strip, word.partition("+"))
    if summed in ("all", "matched"):
        what = msg("The points added to the dice in {box}", box=title)
        fixed = parse_number(added, 0, MOST_POINTS, what) if plus else 0
        return f"{summed}+{fixed}" if fixed else summed
    if value is None or any(map(str.isalpha, word)):
        raise UnreadableError(
            msg(
                "The points for {box} must be a whole number from 0 to {most}, all (the sum of "
                "the dice) or matched (the sum of those that fit), or such a sum with points on "
                "top (all+30), not {given}.",
                box=title,
                most=MOST_POINTS,
                given=msg("empty") if value is None else quote(value),
            )
        )
    return parse_number(value, 0, MOST_POINTS, msg("The points for {box}", box=title))


def definition_of(box: Box) -> BoxDefinition:
    """A lower box as `parse_definition` takes it."""
    match box.patterns[0]:
        case Alike(sizes):
            return {"groups": list(sizes), "points": box.worth}
        case Run(length, None):
            return {"run": length, "points": box.worth}
        case Run(length, int(first)):
            return {"faces": list(range(first, first + length)), "points": box.worth}
        case Showing(faces):
            return {"faces": list(faces), "points": box.worth}
        case Only(faces):
            return {"only": list(faces), "points": box.worth}
    return {"points": box.worth}


def fewest_dice(box: Box) -> int:
    """The fewest dice that can fit the box."""
    needs = definition_of(box)
    return sum(needs.get("groups", ())) + needs.get("run", 0) + len(needs.get("faces", ()))


def _parse_name(ruleset: RuleSet, given: object) -> str:
    name = re.sub(r"[\s_.–-]+", "-", as_word(given, msg("a box"))).strip("-")
    plain = re.sub(r"['’-]", "", name)
    if not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME:
        raise UnreadableError(
            msg(
                "Name a box with up to {most} characters, among them a letter or a digit, "
                "not {given}.",
                most=LONGEST_NAME,
                given=quote(given),
            )
        )
    if sign := next((sign for sign in _TAKEN_SIGNS if sign in name), None):
        raise UnreadableError(
            msg("A box's name cannot have {sign} in it. Leave that out.", sign=quote(sign))
        )
    written = parse_title(str(given).replace("_", " "), msg("A box's name"), 2 * LONGEST_NAME)
    if plain in _RESERVED:
        raise UnreadableError(
            msg("{name} already means something else. Give the box another name.", name=quote(name))
        )
    if plain in (box.name for box in UPPER):
        raise UnreadableError(
            msg(
                "{box} always holds the sum of its face. Drop it, or give your box another name.",
                box=box_title(plain),
            )
        )
    # Synonyms are not matched here, so that adding one never changes what stored rules mean.
    known = (each for each in ruleset.places if box_key(each) == box_key(name))
    return next(known, None) or named_as(name, written)


def _parse_pattern(key: str, value: object) -> Pattern:
    if key == "run":
        return Run(parse_number(value, 2, 6, msg("The length of a run")))
    listing = list(value) if isinstance(value, list | tuple) else [value]
    if key == "groups":
        sizes = parse_list(listing, msg("groups"), r"[\s,+]") or [None]
        read = [parse_number(size, 1, 6, msg("The size of a group")) for size in sizes]
        return Alike(tuple(sorted(read, reverse=True)))
    faces = tuple(sorted(parse_few_dice(value if isinstance(value, str) else listing)))
    if not faces:
        raise UnreadableError(msg("Name at least one face, such as {key} = [1, 6].", key=key))
    if key == "only":
        return Only(tuple(dict.fromkeys(faces)))
    in_a_row = faces == tuple(range(faces[0], faces[-1] + 1))
    return Run(len(faces), faces[0]) if in_a_row and len(faces) > 2 else Showing(faces)
