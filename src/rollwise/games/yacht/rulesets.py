"""A rule set is data. Scoring, the solvers, the score card and the help all derive from it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from rollwise.games.game import replaced
from rollwise.games.parsing import Dice
from rollwise.games.yacht.boxes import Alike, Box, Face, most_points

FULL_HOUSE, TWO_PAIRS = Alike((3, 2)), Alike((2, 2))
UPPER = tuple(
    Box(name, (Face(face),), "matched")
    for face, name in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), start=1)
)


class Card(NamedTuple):
    """One player's score card."""

    #: The points in each box, in the rule set's order; None while the box is open.
    boxes: tuple[int | None, ...]
    #: The points earned by throwing five alike again after that box was filled.
    extra: int = 0
    #: The rolls left over from the player's last turn, under rules that save them.
    saved: int = 0


@lru_cache(16)  # Every move of a turn asks about the same card.
def _open_places(boxes: tuple[int | None, ...]) -> tuple[int, ...]:
    return tuple([place for place, points in enumerate(boxes) if points is None])


@lru_cache(32, typed=True)  # A subclass of Box may score otherwise.
def _points_so_far(*boxes: Box) -> dict[Dice, tuple[int, ...]]:
    """Every stored game with house rules has a rule set of its own, so they share this."""
    return {}


@dataclass(frozen=True)
class RuleSet:
    #: The named rule set that these rules are, or are based on.
    name: str
    #: The upper boxes in the order of their faces, and then the lower boxes. A box's "place" is its
    #: index here. Cards, solved values and the lab's environments all use places.
    boxes: tuple[Box, ...]
    #: Paid once the upper boxes add up to `bonus_at`.
    bonus: int = 0
    #: How five alike score once their box is filled: "forced", "free" or "any". None: no joker.
    joker: str | None = None
    bonus_at: int = 63
    #: Paid for each further five alike, once their box holds more than 0.
    extra: int = 0
    #: Rolls per turn.
    rolls: int = 3
    dice: int = 5
    #: Whether a player keeps unused rolls for later turns.
    saved_rolls: bool = False
    #: Whether the boxes are filled from the top of the card down.
    in_order: bool = False
    #: The lower boxes' names in the order that they are printed; empty if that is as in `boxes`.
    order: tuple[str, ...] = ()
    #: How the players spelled the names of their own boxes, such as "Mum & Dad". Without this,
    #: rules that differ only in spelling would be equal, and caches would mix them up.
    spellings: tuple[str, ...] = ()

    def __hash__(self) -> int:
        # Caches are keyed by rule sets, and hashing every box would cost more than they save.
        return hash((self.name, len(self.boxes), self.bonus, self.joker, self.rolls))

    @cached_property
    def key(self) -> str:
        """Everything that decides scores, as text to store solved values under.

        The rule set's name is left out, and so is the printed order unless it is the order of play.
        """
        boxes = [
            (box.name, [(type(each).__name__, *astuple(each)) for each in box.patterns], box.worth)
            for box in self.boxes
        ]
        turn = self.dice, self.rolls, self.saved_rolls, self.in_order and self.printed_places
        return json.dumps([boxes, turn, self.bonus, self.bonus_at, self.joker, self.extra])

    @cached_property
    def places(self) -> dict[str, int]:
        """Each box's place on the card, by its name."""
        return {box.name: place for place, box in enumerate(self.boxes)}

    def box(self, name: str) -> Box:
        return self.boxes[self.places[name]]

    @cached_property
    def printed_places(self) -> tuple[int, ...]:
        """Every place, from the top of the printed card down. Boxes that `order` lacks are last."""
        lower = [self.places[name] for name in self.order if name in self.places]
        every = range(len(self.boxes))
        return tuple(dict.fromkeys([*every[: len(self.upper_places)], *lower, *every]))

    @cached_property
    def printed(self) -> tuple[Box, ...]:
        """The boxes, from the top of the printed card down."""
        return tuple(self.boxes[place] for place in self.printed_places)

    def above(self, place: int) -> tuple[int, ...]:
        """The places of the boxes that are printed above one."""
        return self.printed_places[: self.printed_places.index(place)]

    def with_order(self, names: Iterable[str]) -> "RuleSet":
        """These rules with some lower boxes printed first, in that order, and then the rest."""
        asked = replace(self, order=(*names, *self.order))
        lower = tuple(box.name for box in asked.printed if not box.face)
        return replace(self, order=() if asked.printed == self.boxes else lower)

    @cached_property
    def upper_places(self) -> dict[int, int]:
        """Each upper box's place, by its face."""
        return {box.face: place for place, box in enumerate(self.boxes) if box.face}

    @property
    def most_upper(self) -> int:
        """The highest subtotal that the upper boxes can hold."""
        return self.dice * sum(self.upper_places)

    @cached_property
    def five_alike_place(self) -> int | None:
        """The place of the yacht or yatzy box. With boxes for both, six alike win over five."""
        needs = [box.patterns[0] for box in self.boxes]
        found = (needs.index(Alike((size,))) for size in (6, 5) if Alike((size,)) in needs)
        return next(found, None)

    @property
    def alike(self) -> int:
        """How many equal dice the five-alike box needs: 5, or 6 in Maxi Yatzy."""
        place = self.five_alike_place
        return 5 if place is None else len(self.boxes[place].fit((1,) * self.dice))

    def box_for(self, groups: Alike) -> Box | None:
        """The first box that needs these groups."""
        return next((box for box in self.boxes if box.patterns[0] == groups), None)

    def counts_alike(self, groups: Alike) -> bool:
        """Whether dice that are all alike count as these groups: five as a full house, say."""
        box = self.box_for(groups)
        return box is not None and len(box.patterns) > 1

    def with_alike_as(self, groups: Alike, counts: bool) -> "RuleSet":
        """These rules with `counts_alike(groups)` changed, if they have a box for the groups."""
        box = self.box_for(groups)
        patterns = (groups, Alike((sum(groups.sizes),))) if counts else (groups,)
        return self.with_box(box._replace(patterns=patterns)) if box else self

    def with_box(self, changed: Box) -> "RuleSet":
        """These rules with the box of that name changed, or with it added at the bottom."""
        place = self.places.get(changed.name, len(self.boxes))
        return replace(self, boxes=replaced(self.boxes, place, changed))

    def blank_card(self) -> Card:
        return Card((None,) * len(self.boxes))

    def upper(self, card: Card) -> int:
        """The subtotal of the upper boxes."""
        return sum(filter(None, card.boxes[: len(self.upper_places)]))

    def bonus_earned(self, card: Card) -> int:
        return self.bonus if self.upper(card) >= self.bonus_at else 0

    def total(self, card: Card) -> int:
        return sum(filter(None, card.boxes)) + self.bonus_earned(card) + card.extra

    def most_saved(self, filled: int) -> int:
        """The most rolls that a player can have saved once so many boxes are filled."""
        return (self.rolls - 1) * filled * self.saved_rolls

    def points(self, dice: Dice) -> tuple[int, ...]:
        """What the dice score in each box, jokers aside."""
        key = tuple(sorted(dice))
        if (found := self._points.get(key)) is None:
            found = self._points[key] = tuple(box.points(key) for box in self.boxes)
        return found

    @cached_property
    def _points(self) -> dict[Dice, tuple[int, ...]]:
        return _points_so_far(*self.boxes)

    def in_five_alike_box(self, card: Card) -> int | None:
        """What the five-alike box holds; None if it is open, or the card has none."""
        return None if self.five_alike_place is None else card.boxes[self.five_alike_place]

    def count_five_alike(self, card: Card) -> int:
        """How many five alike a card shows: one in their box, and one for each extra."""
        return bool(self.in_five_alike_box(card)) + (self.extra and card.extra // self.extra)

    @property
    def rewards_five_alike(self) -> bool:
        """Whether scoring 0 in the five-alike box makes later five alike worth less."""
        return bool(self.extra) or self.joker == "any"

    def is_extra(self, card: Card, dice: Dice) -> bool:
        """Whether the dice are five alike, their box is filled, and a joker or extra applies."""
        return (
            bool(self.joker or self.extra)
            and len(set(dice)) <= 2
            and self.in_five_alike_box(card) is not None
            and max(map(dice.count, dice)) >= self.alike
        )

    def may_be_extra(self, dice: Dice) -> bool:
        """Whether the dice would be `is_extra` once the five-alike box is filled."""
        return self.is_extra(Card((0,) * len(self.boxes)), dice)

    def offers(self, card: Card, dice: Dice) -> dict[int, int]:
        """The places where the dice may go, each with what they would score there."""
        places: Sequence[int] = _open_places(card.boxes)
        if self.in_order:
            places = [place for place in self.printed_places if place in places][:1]
        is_joker = self.joker and self.is_extra(card, dice)
        if not is_joker or (self.joker == "any" and not self.in_five_alike_box(card)):
            points = self.points(dice)
            return {place: points[place] for place in places}
        if self.joker == "any":
            return {place: most_points(self.boxes[place], self.dice) for place in places}
        own = self.upper_places.get(max(dice, key=dice.count))
        if self.joker == "forced":
            lower = [place for place in places if not self.boxes[place].face]
            places = [own] if own is not None and own in places else lower or places
        in_full = own is None or card.boxes[own] is not None
        return {place: self.boxes[place].points(dice, joker=in_full) for place in places}

    def scored(self, card: Card, dice: Dice, place: int, rolls_left: int = 0) -> Card:
        """The card with the dice entered at one of the places on offer."""
        boxes = replaced(card.boxes, place, self.offers(card, dice)[place])
        earns_extra = self.is_extra(card, dice) and self.in_five_alike_box(card)
        extra = card.extra + (self.extra if earns_extra else 0)
        return Card(boxes, extra, rolls_left if self.saved_rolls else 0)
