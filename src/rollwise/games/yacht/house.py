"""House rules: the changes that players make to a named rule set."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from rollwise.games.bounds import few
from rollwise.games.errors import UnreadableError, about
from rollwise.games.parsing import parse_flag, parse_list, parse_number, parse_word, quote
from rollwise.games.yacht.box_names import parse_box
from rollwise.games.yacht.boxes import Alike, Box
from rollwise.games.yacht.own_boxes import (
    MOST_POINTS,
    fewest_dice,
    parse_definition,
    parse_worth,
    read_boxes,
)
from rollwise.games.yacht.rulesets import FULL_HOUSE, TWO_PAIRS, RuleSet
from rollwise.games.yacht.titles import OwnName
from rollwise.text.messages import msg, plural

MOST_BOXES, MOST_ROLLS = 20, 5
#: The options that change a rule set.
HOUSE_RULES = (
    *("dice", "rolls", "saved_rolls", "in_order", "bonus", "bonus_at", "joker", "extra"),
    *("five_alike_house", "four_alike_pairs", "drop", "order", "points", "boxes"),
)
JOKERS = ("forced", "free", "any", "none")
#: The options that let equal dice count as two groups, such as five alike as a full house.
ALIKE_AS_GROUPS = {"five_alike_house": FULL_HOUSE, "four_alike_pairs": TWO_PAIRS}


def house_rules(usual: RuleSet, given: Mapping[str, Any]) -> RuleSet:
    """A rule set with house rules applied, given by option name. Raises UnreadableError."""
    given = {option: value for option, value in given.items() if value is not None}
    if given.keys().isdisjoint(HOUSE_RULES):
        return usual
    ruleset = _with_card(usual, given)
    with about("order"):
        ruleset = ruleset.with_order(_ordered(ruleset, given.get("order", ())))
    with about("points"):
        for box in _with_points(ruleset, given.get("points")):
            ruleset = ruleset.with_box(box)
    for option, groups in ALIKE_AS_GROUPS.items():
        with about(option):
            ruleset = _with_alike_as(ruleset, groups, given.get(option), usual)
    return _with_five_alike(_with_bonus(_with_turns(ruleset, given), given, usual), given)


def _with_card(ruleset: RuleSet, given: Mapping[str, Any]) -> RuleSet:
    with about("dice"):
        dice = parse_number(given.get("dice", ruleset.dice), 5, 6, msg("The number of dice"))
    with about("drop"):
        dropped = _dropped(ruleset, given.get("drop", ()))
    ruleset, defined = replace(without(ruleset, dropped), dice=dice), set()
    with about("boxes"):
        for name, definition in read_boxes(given.get("boxes", ())):
            box = parse_definition(ruleset, name, definition)
            if box.name in defined:
                raise UnreadableError(msg("{box} is defined twice. Keep one.", box=box.title))
            defined.add(box.name)
            ruleset = ruleset.with_box(box)
        if len(ruleset.boxes) > MOST_BOXES:
            raise UnreadableError(
                msg(
                    "A card has at most {most} boxes, and this has {boxes}. Drop some.",
                    most=MOST_BOXES,
                    boxes=len(ruleset.boxes),
                )
            )
    if not ruleset.boxes:
        raise UnreadableError(msg("That drops every box. Keep at least one."), field="drop")
    for box in ruleset.boxes:
        if fewest_dice(box) > dice:
            raise UnreadableError(
                msg(
                    "{box} needs {needed} dice, and these rules have {dice}. Change or drop it.",
                    box=box.title,
                    needed=fewest_dice(box),
                    dice=dice,
                ),
                field=f"boxes.{box.name}" if box.name in defined else "dice",
            )
    written = (box.name.written for box in ruleset.boxes if isinstance(box.name, OwnName))
    return replace(ruleset, spellings=tuple(written))


def without(ruleset: RuleSet, dropped: Collection[str]) -> RuleSet:
    """The rules without some boxes. One that is added again goes to the bottom of the card."""
    return replace(
        ruleset,
        boxes=tuple(box for box in ruleset.boxes if box.name not in dropped),
        order=tuple(name for name in ruleset.order if name not in dropped),
    )


def _names(given: object) -> list[object]:
    return parse_list(given if isinstance(given, list | tuple) else [given], msg("boxes"))


def _ordered(ruleset: RuleSet, names: object) -> list[str]:
    ordered: list[str] = []
    for name in _names(names):
        box = ruleset.box(parse_box(ruleset, name))
        if box.face:
            raise UnreadableError(
                msg("{box} stays at the top of the card. List only lower boxes.", box=box.title)
            )
        if box.name in ordered:
            raise UnreadableError(msg("{box} is listed twice. Keep one.", box=box.title))
        ordered.append(box.name)
    return ordered


def _dropped(ruleset: RuleSet, names: object) -> set[str]:
    dropped = set()
    for name in _names(names):
        if name in ("upper", "lower"):
            dropped |= {box.name for box in ruleset.boxes if bool(box.face) == (name == "upper")}
        else:
            dropped.add(parse_box(ruleset, name))
    return dropped


def _with_points(ruleset: RuleSet, points: object) -> Iterable[Box]:
    """The boxes whose points are changed. The last setting of a box wins."""
    changed = {}
    for name, worth in point_settings(points):
        if (option := isinstance(name, str) and name.strip().lower()) in ("bonus", "extra"):
            raise UnreadableError(
                msg(
                    "The {option} is not a box. Set it with --{option} N, "
                    "or in a rule file with {option} = N.",
                    option=option,
                )
            )
        box = ruleset.box(parse_box(ruleset, name))
        if box.face:
            raise UnreadableError(
                msg(
                    "{box} always holds the sum of its face. Points can be set for a lower box.",
                    box=box.title,
                )
            )
        with about(f"points.{box.name}"):
            changed[box.name] = box._replace(worth=parse_worth(worth, box.title))
    return changed.values()


def point_settings(points: object) -> Iterable[tuple[object, object]]:
    """Each box with its points, both unchecked, from a mapping or from texts like "yacht=40"."""
    if points is None:
        return
    if isinstance(points, Mapping):
        yield from few(points.items(), msg("points"))
        return
    given = points if isinstance(points, list | tuple) else [points]
    # `or given` makes text with no setting in it, such as ",", an error.
    for setting in parse_list(given, msg("points")) or given:
        if not isinstance(setting, str) or "=" not in setting:
            raise UnreadableError(
                msg("Give points as BOX=N, such as yacht=40, not {given}.", given=quote(setting))
            )
        name, _, worth = setting.partition("=")
        yield name, worth


def _with_alike_as(ruleset: RuleSet, groups: Alike, given: object, usual: RuleSet) -> RuleSet:
    if groups == FULL_HOUSE:
        what = msg("Whether five alike are a full house")
        lacking = msg("This card has no full house for five alike to count as.")
    else:
        what = msg("Whether four alike are two pairs")
        lacking = msg("This card has no box for two pairs. Yatzy and Maxi Yatzy have one.")
    counts = usual.counts_alike(groups) if given is None else parse_flag(given, what)
    if given and not ruleset.box_for(groups):
        raise UnreadableError(lacking)
    return ruleset.with_alike_as(groups, counts)


def _with_turns(ruleset: RuleSet, given: Mapping[str, Any]) -> RuleSet:
    with about("rolls"):
        rolls = parse_number(given.get("rolls", ruleset.rolls), 1, MOST_ROLLS, msg("Rolls a turn"))
    with about("in_order"):
        in_order = parse_flag(given.get("in_order", ruleset.in_order), msg("Boxes in order"))
    with about("saved_rolls"):
        usual = ruleset.saved_rolls and rolls > 1
        saved = parse_flag(given.get("saved_rolls", usual), msg("Saved rolls"))
        if saved and rolls == 1:
            raise UnreadableError(
                msg("With one roll a turn there is none to save. Turn saved rolls off.")
            )
    return replace(ruleset, rolls=rolls, saved_rolls=saved, in_order=in_order)


def usual_bonus_at(usual: RuleSet, ruleset: RuleSet) -> int:
    """The usual subtotal for the bonus, scaled down if dropped boxes put it out of reach."""
    if usual.bonus_at <= ruleset.most_upper:
        return usual.bonus_at
    return usual.bonus_at * sum(ruleset.upper_places) // sum(usual.upper_places)


def _with_bonus(ruleset: RuleSet, given: Mapping[str, Any], usual: RuleSet) -> RuleSet:
    most = ruleset.most_upper
    with about("bonus"):
        asked = given.get("bonus", ruleset.bonus if most else 0)
        bonus = parse_number(asked, 0, MOST_POINTS, msg("The bonus"))
        if bonus and not most:
            raise UnreadableError(msg("A bonus needs an upper box, and this card has none."))
    with about("bonus_at"):
        what = msg("The subtotal for the bonus")
        at = given.get("bonus_at", usual_bonus_at(usual, ruleset) if bonus else ruleset.bonus_at)
        if not bonus and parse_number(at, 0, 10**6, what) != ruleset.bonus_at:
            raise UnreadableError(
                msg("These rules have no bonus for that subtotal to earn. Give a bonus too.")
            )
        at = parse_number(at, 0, most, what) if bonus else ruleset.bonus_at
    return replace(ruleset, bonus=bonus, bonus_at=at)


def _with_five_alike(ruleset: RuleSet, given: Mapping[str, Any]) -> RuleSet:
    """Apply the joker and the extra. Dropping the five-alike box turns both off."""
    has_box = ruleset.five_alike_place is not None
    with about("joker"):
        usual = ruleset.joker if has_box else None
        joker = parse_word(given.get("joker", usual or "none"), JOKERS, msg("joker"))
        if reason := why_no_joker(ruleset, joker):
            raise UnreadableError(reason)
    with about("extra"):
        extra = given.get("extra", ruleset.extra * has_box)
        extra = parse_number(extra, 0, MOST_POINTS, msg("The extra"))
        if extra and not has_box:
            raise UnreadableError(
                msg("An extra needs a box for five alike, and this card has none.")
            )
    return replace(ruleset, joker=None if joker == "none" else joker, extra=extra)


def why_no_joker(ruleset: RuleSet, joker: str) -> str | None:
    """Why a rule set cannot have this kind of joker, or None if it can."""
    if joker == "none":
        return None
    if ruleset.five_alike_place is None:
        return msg("A joker needs a box for five alike, and this card has none.")
    alike = (1,) * ruleset.dice
    unfixed = [
        box
        for box in ruleset.boxes
        if not (box.face or box.fit(alike) or isinstance(box.worth, int))
    ]
    if joker == "any" or ruleset.joker or not unfixed:
        return None
    return plural(
        "The {rules} rules have no joker of this kind: it earns the fixed points of a box, and "
        "{box} has none. Use the joker called any.",
        "The {rules} rules have no joker of this kind: it earns the fixed points of a box, and "
        "boxes such as {box} have none. Use the joker called any.",
        len(unfixed),
        rules=ruleset.name,
        box=unfixed[0].title,
    )
