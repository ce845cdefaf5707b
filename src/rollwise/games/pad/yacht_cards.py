"""A player's Yacht card as it stood at some point, worked out from a pad's entries."""

from rollwise.games.game import replaced
from rollwise.games.pad.pad import Entries
from rollwise.games.yacht.rulesets import Card, RuleSet

#: The `place` of the entry that holds all the extra points of a copied card. It is no box.
EXTRAS = -1


def card_of(rules: RuleSet, entries: Entries, seat: int) -> Card:
    """A seat's card after some entries."""
    boxes, extras = list(rules.blank_card().boxes), 0
    for entry in entries:
        if entry.seat == seat and entry.place == EXTRAS:
            extras += entry.points
        elif entry.seat == seat:
            boxes[entry.place], extras = entry.points, extras + entry.extra * rules.extra
    card = Card(tuple(boxes))
    return card._replace(extra=extras) if rules.in_five_alike_box(card) else card


def card_before(rules: RuleSet, entries: Entries, at: int) -> Card:
    """The card that an entry was made on."""
    card, place = card_of(rules, entries[:at], entries[at].seat), entries[at].place
    if rules.in_order:  # A box above it may have been cleared since.
        above, boxes = rules.above(place), enumerate(card.boxes)
        return Card(tuple(points or 0 if box in above else points for box, points in boxes))
    return card


def card_for_late_extra(rules: RuleSet, entries: Entries, at: int) -> Card | None:
    """The card to check an entry against if the players say that it was a further five alike.

    This is only for when the order of the entries cannot show that: the five-alike box was written
    down later, or the card was copied. Otherwise it gives None.
    """
    entry = entries[at]
    now, own = card_of(rules, entries, entry.seat), rules.five_alike_place
    if own is None or own == entry.place or now.boxes[own] is None:
        return None
    if not entry.in_turn:
        return Card(replaced(now.boxes, entry.place, None))
    before = card_before(rules, entries, at).boxes
    return Card(replaced(before, own, now.boxes[own])) if before[own] is None else None


def open_places(rules: RuleSet, card: Card) -> list[int]:
    """The boxes that may be filled next, by dice that are no joker."""
    return list(rules.offers(card, tuple(range(1, rules.dice + 1))))
