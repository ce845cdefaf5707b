"""Yacht, with its Clubhouse, Yatzy and Yahtzee rules."""

from collections.abc import Iterable, Mapping

from rollwise.games.parsing import parse_dice
from rollwise.games.yacht.boxes import DICE
from rollwise.games.yacht.house import house_rules
from rollwise.games.yacht.names import parse_box
from rollwise.games.yacht.yacht import Yacht, YachtState

__all__ = ["Yacht", "YachtState", "score"]


def score(
    dice: Iterable[int] | str,
    box: str,
    rules: str = "classic",
    *,
    joker: str | None = None,
    points: Mapping[str, int] | Iterable[str] | None = None,
    five_alike_house: bool | None = None,
) -> int:
    """What five dice score in a box of an empty card.

    >>> score([3, 3, 3, 5, 5], "full house")
    19
    >>> score("33355", "fh", rules="yahtzee")
    25

    Raises UnreadableError for anything but five dice, and for an unknown box or rule.
    """
    ruleset = house_rules(rules, joker, points, five_alike_house)
    return ruleset.points(parse_dice(dice, DICE))[ruleset.places[parse_box(ruleset, box)]]
