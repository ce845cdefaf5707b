"""Yacht, with Yatzy, Yahtzee and their kin."""

from collections.abc import Iterable, Mapping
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
    *,
    joker: str | None = None,
    points: Mapping[str, int | str] | Iterable[str] | None = None,
    five_alike_house: bool | None = None,
    **others: Any,
) -> int:
    """What the dice score in a box of an empty card. The keywords are those of `Yacht`.

    >>> score([3, 3, 3, 5, 5], "full house")
    19
    >>> score("33355", "fh", rules="yahtzee")
    25

    Raises UnreadableError for the wrong number of dice, and for an unknown box or rule.
    """
    game = Yacht(rules, joker=joker, points=points, five_alike_house=five_alike_house, **others)
    ruleset, faces = game.ruleset, parse_dice(dice, game.ruleset.dice)
    return ruleset.boxes[ruleset.places[parse_box(ruleset, box)]].points(faces)
