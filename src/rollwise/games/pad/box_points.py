"""What a box of Yacht can hold, found by scoring every roll."""

from functools import lru_cache
from typing import TypedDict

from rollwise.games.game import replaced
from rollwise.games.parsing import Dice
from rollwise.games.yacht.boxes import every_roll
from rollwise.games.yacht.rulesets import Card, RuleSet


class PointsByRoll(TypedDict):
    """What each roll, such as "33355", scores in each printed box, and which can be a joker."""

    points: dict[str, list[int]]
    five_alike: list[str]


@lru_cache(16)
def _by_box(ruleset: RuleSet) -> tuple[list[Dice], list[set[int]], list[set[int]]]:
    """The five-alike rolls; the points that each box can hold; and those without such rolls."""
    rolls = every_roll(ruleset.dice)
    alike = list(filter(ruleset.may_be_extra, rolls))
    every, others = (
        list(map(set, zip(*map(ruleset.points, some), strict=True)))
        for some in (rolls, set(rolls).difference(alike))
    )
    return alike, every, others


def points_by_roll(ruleset: RuleSet) -> PointsByRoll:
    rolls = {"".join(map(str, dice)): dice for dice in every_roll(ruleset.dice)}
    return {
        "points": {
            roll: [ruleset.points(dice)[place] for place in ruleset.printed_places]
            for roll, dice in rolls.items()
        },
        "five_alike": [roll for roll, dice in rolls.items() if ruleset.may_be_extra(dice)],
    }


def plain_points(ruleset: RuleSet, place: int) -> set[int]:
    """What a box can hold, jokers aside."""
    return _by_box(ruleset)[1][place]


def points_without_five_alike(ruleset: RuleSet, place: int) -> set[int]:
    return _by_box(ruleset)[2][place]


def points_as_extra(ruleset: RuleSet, card: Card, place: int) -> set[int]:
    """What a further five alike may put in an open box of a card."""
    rolls = (dice for dice in _by_box(ruleset)[0] if ruleset.is_extra(card, dice))
    return {offers[place] for dice in rolls if place in (offers := ruleset.offers(card, dice))}


@lru_cache(512)
def possible_points(ruleset: RuleSet, place: int) -> frozenset[int]:
    """Every number that a box of a finished card can hold, jokers included."""
    last_box = Card(replaced((0,) * len(ruleset.boxes), place, None))
    return frozenset(plain_points(ruleset, place) | points_as_extra(ruleset, last_box, place))


def possible_extras(ruleset: RuleSet, place: int) -> set[int]:
    """Every number that a further five alike can put in a box, on any card."""
    last_box = Card(replaced((1,) * len(ruleset.boxes), place, None))
    as_plain = {ruleset.points(dice)[place] for dice in _by_box(ruleset)[0]}
    return as_plain | points_as_extra(ruleset, last_box, place)


@lru_cache(16)
def possible_totals(ruleset: RuleSet) -> frozenset[int]:
    """Every total that a finished card can have. A joker is taken to be allowed in any box."""
    places, own = range(len(ruleset.boxes)), ruleset.five_alike_place
    plain = [{(points, 0) for points in possible_points(ruleset, at)} for at in places]
    if own is None or not ruleset.extra:
        return _totals(ruleset, plain)
    # Extra points are paid only if the five-alike box holds more than 0.
    with_extras = [plain[at] - {(0, 0)} if at == own else plain[at].copy() for at in places]
    for at in set(places) - {own}:
        with_extras[at] |= {(points, ruleset.extra) for points in possible_extras(ruleset, at)}
    return _totals(ruleset, plain) | _totals(ruleset, with_extras)


def _totals(ruleset: RuleSet, boxes: list[set[tuple[int, int]]]) -> frozenset[int]:
    """The totals of cards whose boxes each hold one of some pairs: points, and extra points."""
    upper, count = {(0, 0)}, len(ruleset.upper_places)
    for box in boxes[:count]:
        upper = {(sum_ + points, extras + extra) for sum_, extras in upper for points, extra in box}
    totals = {sum_ + extras + ruleset.bonus * (sum_ >= ruleset.bonus_at) for sum_, extras in upper}
    for box in boxes[count:]:
        totals = {total + points + extra for total in totals for points, extra in box}
    return frozenset(totals)
