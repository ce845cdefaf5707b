"""A "further five alike" is five alike that are thrown after their own box was filled.

Some rules pay extra points for one, or let it be a joker. A pad often gets only the points of a
turn, so it must work out whether they came from one, or ask the players.
"""

from functools import lru_cache
from typing import TypedDict

from rollwise.games.game import Step, replaced
from rollwise.games.pad.box_points import points_as_extra, points_without_five_alike
from rollwise.games.pad.pad import Entries, PadState, changed_entries
from rollwise.games.pad.yacht_cards import (
    EXTRAS,
    card_before,
    card_for_late_extra,
    card_of,
    open_places,
)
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


class DoubtfulExtra(TypedDict):
    """An earlier entry that earns the extra if it was really thrown after the five-alike box."""

    box: str
    points: int


def choices(rules: RuleSet, card: Card, place: int, knows: bool = True) -> list[FiveAlikeChoice]:
    """What a further five alike may put in an open box of a card.

    `knows` says that the five-alike box was certainly filled before this turn. A value is then
    `sure` if no other dice score it.
    """
    plain, extra = points_without_five_alike(rules, place), rules.in_five_alike_box(card)
    return [
        {
            "points": points,
            "extra": rules.extra if extra else 0,
            "sure": points not in plain and knows,
        }
        for points in sorted(points_as_extra(rules, card, place))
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


@lru_cache(64)  # An entry changes only one card, and every scene shows all of them.
def on_own_card(rules: RuleSet, own: Entries) -> dict[str, list[FiveAlikeChoice]]:
    """The `choices` for each box, open or filled, of the card that one seat's entries make."""
    now = card_of(rules, own, own[0].seat) if own else rules.blank_card()
    found = {place: choices(rules, now, place) for place in open_places(rules, now)}
    for at, entry in enumerate(own):
        if entry.place != EXTRAS:
            late = card_for_late_extra(rules, own, at)
            card = late or card_before(rules, own, at)
            found[entry.place] = choices(rules, card, entry.place, knows=not late)
    return {rules.boxes[place].name: some for place, some in found.items() if some}


def doubtful_extras(rules: RuleSet, step: Step[PadState]) -> list[DoubtfulExtra]:
    """If a step scored the five-alike box: the earlier entries that need five alike.

    Those earn the extra points if they were in fact thrown later, so the pad asks the players.
    """
    new, entries = changed_entries(step)[1], step.after.entries
    if not (rules.extra and new and new.points and new.place == rules.five_alike_place):
        return []
    return [
        {"box": rules.boxes[entry.place].name, "points": entry.points}
        for at, entry in enumerate(entries)
        if entry.seat == step.seat and entry.in_turn and not entry.extra
        if (card := card_for_late_extra(rules, entries, at))
        and entry.points in points_as_extra(rules, card, entry.place)
        and entry.points not in points_without_five_alike(rules, entry.place)
    ]
