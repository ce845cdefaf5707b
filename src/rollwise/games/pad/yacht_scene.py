"""Yacht's pad as a screen draws it."""

from functools import lru_cache
from typing import TypedDict

from rollwise.games.game import Scene, Step
from rollwise.games.pad import five_alike
from rollwise.games.pad.box_points import plain_points
from rollwise.games.pad.five_alike import DoubtfulExtra, FiveAlikeChoice, FiveAlikeChoices
from rollwise.games.pad.pad import ColumnStatus, Pad, PadState, changed_entries
from rollwise.games.pad.yacht_cards import EXTRAS, open_places
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.games.yacht.scene import CardLayout, CardView, card_scene, layout


class PadCardView(CardView, ColumnStatus):
    #: The points still needed for the bonus. None if the rules have no bonus.
    to_bonus: int | None
    #: For each filled upper box, its points above or below its share of the bonus: three of each.
    par: dict[str, int]
    bonus_in_reach: bool
    #: The boxes that may be filled now.
    open: list[str]
    five_alike: dict[str, list[FiveAlikeChoice]]
    #: The boxes that were filled with a further five alike.
    starred: list[str]
    #: The extra points of a card that was copied in, which belong to no one box.
    copied_extra: int


class EnteredBox(TypedDict):
    seat: int
    box: str


class YachtPadScene(Scene, CardLayout):
    #: The points that each box can hold, jokers aside.
    values: dict[str, list[int]]
    five_alike: FiveAlikeChoices | None
    cards: list[PadCardView]
    no_score: list[int]
    last: EnteredBox | None
    #: The round that the player who is furthest behind is in, from 1. There is one for each box.
    round: int
    #: For each upper box, its share of the bonus. Empty if the bonus cannot be shared out evenly.
    par: dict[str, int]
    doubtful_extras: list[DoubtfulExtra]


def pad_scene(
    pad: Pad, rules: RuleSet, state: PadState, last: Step[PadState] | None
) -> YachtPadScene:
    newest = last and changed_entries(last)[1]
    scored: EnteredBox | None = None
    if newest and newest.place != EXTRAS:
        scored = {"seat": newest.seat, "box": rules.boxes[newest.place].name}
    open_boxes = max(state.cards[seat].boxes.count(None) for seat in pad.playing(state.left))
    return {
        **layout(rules),
        "values": {box: sorted(plain_points(rules, at)) for box, at in rules.places.items()},
        "five_alike": five_alike.on_any_card(rules),
        "cards": [_card_view(pad, rules, state, seat) for seat in range(pad.seats)],
        "no_score": sorted(state.no_score),
        "last": scored,
        "round": len(rules.boxes) - max(open_boxes - 1, 0),
        "par": _par(rules),
        "doubtful_extras": five_alike.doubtful_extras(rules, last) if last else [],
    }


@lru_cache(16)
def _par(rules: RuleSet) -> dict[str, int]:
    if not rules.bonus or not rules.upper_places:
        return {}
    of_each, rest = divmod(rules.bonus_at, sum(rules.upper_places))
    shares = {rules.boxes[at].name: of_each * face for face, at in rules.upper_places.items()}
    return {} if rest else shares


def _card_view(pad: Pad, rules: RuleSet, state: PadState, seat: int) -> PadCardView:
    card, names, own = state.cards[seat], list(rules.places), state.entries_of(seat)
    needed = max(rules.bonus_at - rules.upper(card), 0)
    open_faces = [face for face, at in rules.upper_places.items() if card.boxes[at] is None]
    return {
        **card_scene(rules, card, pad.head_starts[seat]),
        **pad.column_status(state, seat),
        "to_bonus": needed if rules.bonus else None,
        "par": {
            box: points - par
            for box, par in _par(rules).items()
            if (points := card.boxes[rules.places[box]]) is not None
        },
        "bonus_in_reach": bool(rules.bonus) and needed <= rules.dice * sum(open_faces),
        "open": [] if seat in state.gone else [names[at] for at in open_places(rules, card)],
        "five_alike": five_alike.on_own_card(rules, own) if rules.joker or rules.extra else {},
        "starred": [names[entry.place] for entry in own if entry.extra],
        "copied_extra": sum(entry.points for entry in own if entry.place == EXTRAS),
    }
