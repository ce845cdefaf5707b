"""The points that Yacht's pad offers for five alike thrown after their own box was filled."""

from functools import lru_cache
from typing import TypedDict

from rollwise.games.game import replaced
from rollwise.games.pad.box_points import five_alike_points, points_without_five_alike
from rollwise.games.yacht.rulesets import Card, RuleSet


class FiveAlikeChoice(TypedDict):
    """Points that a further five alike may put in a box, and the extra points that it earns."""

    points: int
    extra: int
    #: Whether these points prove a further five alike, so that the pad need not ask.
    sure: bool


class FiveAlikeChoices(TypedDict):
    """Every other box's choices once the five-alike `box` holds points (`scored`) or 0."""

    box: str
    scored: dict[str, list[FiveAlikeChoice]]
    struck: dict[str, list[FiveAlikeChoice]]


def choices(rules: RuleSet, card: Card, place: int, knows: bool = True) -> list[FiveAlikeChoice]:
    """What a further five alike may put in an open box of a card.

    `knows` says that the five-alike box was certainly filled before this turn. A value is then
    `sure` if no other dice score it.
    """
    plain, extra = points_without_five_alike(rules, place), rules.five_alike_points(card)
    return [
        {
            "points": points,
            "extra": rules.extra if extra else 0,
            "sure": points not in plain and knows,
        }
        for points in sorted(five_alike_points(rules, card, place))
    ]


@lru_cache(16)
def on_any_card(rules: RuleSet) -> FiveAlikeChoices | None:
    """The `choices` for any card, which a page uses while it cannot reach the server."""
    own = rules.five_alike_place
    if own is None or not (rules.joker or rules.extra):
        return None

    def of_box(place: int, held: int) -> list[FiveAlikeChoice]:
        # A joker's rules ask only whether other boxes are filled, so two cards show every value.
        full, blank = ((others,) * len(rules.boxes) for others in (0, None))
        cards = (Card(replaced(replaced(each, place, None), own, held)) for each in (full, blank))
        found = {each["points"]: each for card in cards for each in choices(rules, card, place)}
        return [found[points] for points in sorted(found)]

    def by_box(held: int) -> dict[str, list[FiveAlikeChoice]]:
        return {box: of_box(place, held) for box, place in rules.places.items() if place != own}

    return {"box": rules.boxes[own].name, "scored": by_box(1), "struck": by_box(0)}
