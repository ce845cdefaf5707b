"""A further five alike on Yacht's pad: the values that a picker offers for one."""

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

    A value is `sure` if no other dice score it, and the pad `knows` that the five-alike box was
    filled before they were thrown.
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
    """The five-alike box, and every box's `choices` once that is `scored` or `struck`.

    A page needs these for a card that it has changed since it last heard from the server.
    """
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
