"""Yacht, and its variants such as Yatzy and Yahtzee."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from rollwise.games.parsing import parse_dice
from rollwise.games.yacht.box_names import parse_box
from rollwise.games.yacht.yacht import Yacht, YachtState

__all__ = ["Yacht", "YachtState", "score"]


def score(
    dice: Iterable[int] | str,
    box: str,
    rules: str | PathLike[str] = "classic",
    **house_rules: Any,
) -> int:
    """What the dice score in a box of an empty card. The keywords are those of `Yacht`.

    >>> score([3, 3, 3, 5, 5], "full house")
    19
    >>> score("33355", "fh", rules="yahtzee")
    25

    Raises UnreadableError for the wrong number of dice, and for an unknown box or rule.
    """
    ruleset = Yacht(rules, **house_rules).ruleset
    faces = parse_dice(dice, ruleset.dice)
    return ruleset.box(parse_box(ruleset, box)).points(faces)
