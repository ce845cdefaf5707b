"""Yacht's score cards as a screen draws them, in a game and on a pad."""

from functools import lru_cache
from typing import NotRequired, TypedDict

from rollwise.games.yacht.narration import box_help, extra_title
from rollwise.games.yacht.rulesets import FULL_HOUSE, Card, RuleSet


class BoxView(TypedDict):
    name: str
    title: str
    #: The face that an upper box counts. None for a lower box.
    face: int | None
    help: str
    #: The box's points, if they do not depend on the dice.
    fixed: int | None


class BonusRule(TypedDict):
    """The points paid once the upper boxes add up to `at`."""

    points: int
    at: int


class ExtraRule(TypedDict):
    """The points paid for each further five alike."""

    points: int
    title: str


class CardLayout(TypedDict):
    """The blank score card, and the rules that a screen shows with it."""

    boxes: list[BoxView]
    bonus: BonusRule | None
    joker: str | None
    five_alike_house: bool
    extra: ExtraRule | None
    rolls: int
    saved_rolls: bool
    in_order: bool
    dice_count: int


class CardView(TypedDict):
    """One player's score card. An open box holds None."""

    boxes: dict[str, int | None]
    upper: int
    bonus: int
    extra: int
    saved: int
    #: It includes any head start.
    total: int
    head_start: NotRequired[int]


@lru_cache(maxsize=32)
def layout(ruleset: RuleSet) -> CardLayout:
    """Every scene of these rules shares the result, so it must not be changed."""
    return {
        "boxes": [
            {
                "name": box.name,
                "title": box.title,
                "face": box.face,
                "help": box_help(box, ruleset.dice),
                "fixed": box.worth if isinstance(box.worth, int) else None,
            }
            for box in ruleset.printed
        ],
        "bonus": {"points": ruleset.bonus, "at": ruleset.bonus_at} if ruleset.bonus else None,
        "joker": ruleset.joker,
        "five_alike_house": ruleset.counts_alike(FULL_HOUSE),
        "extra": {"points": ruleset.extra, "title": extra_title(ruleset)}
        if ruleset.extra
        else None,
        "rolls": ruleset.rolls,
        "saved_rolls": ruleset.saved_rolls,
        "in_order": ruleset.in_order,
        "dice_count": ruleset.dice,
    }


def card_scene(ruleset: RuleSet, card: Card, head_start: int = 0) -> CardView:
    view: CardView = {
        "boxes": {ruleset.boxes[at].name: card.boxes[at] for at in ruleset.printed_places},
        "upper": ruleset.upper(card),
        "bonus": ruleset.bonus_earned(card),
        "extra": card.extra,
        "saved": card.saved if None in card.boxes else 0,
        "total": ruleset.total(card) + head_start,
    }
    if head_start:
        view["head_start"] = head_start
    return view
