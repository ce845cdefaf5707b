"""A rule set is data. Scoring, the solvers, the score card and the help all derive from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rollwise.games.parsing import Dice
from rollwise.games.yacht.boxes import DICE, Alike, Anything, Box, Face, Run, box

JOKERS = ("forced", "free")

FULL_HOUSE = Alike((3, 2))
FIVE_ALIKE = Alike((DICE,))


class Card(NamedTuple):
    """One player's score card."""

    #: The points in each box, in the rule set's order; None while the box is open.
    boxes: tuple[int | None, ...]
    #: The points earned by extra five alike.
    extra: int = 0


@dataclass(frozen=True)
class RuleSet:
    name: str
    #: Ones to sixes, in that order, and then the lower boxes.
    boxes: tuple[Box, ...]
    #: Paid once ones to sixes add up to `bonus_at`.
    bonus: int = 0
    #: How an extra five alike is played: one of JOKERS, or None where it is nothing special.
    joker: str | None = None
    bonus_at: int = 63
    #: Paid for each extra five alike, where there is a joker.
    extra: int = 100
    #: Rolls a turn.
    rolls: int = 3

    @cached_property
    def places(self) -> dict[str, int]:
        """Each box's place on the card, by its name."""
        return {box.name: place for place, box in enumerate(self.boxes)}

    @cached_property
    def five_alike_place(self) -> int:
        """The place of the yacht, yatzy or yahtzee box."""
        return [box.patterns for box in self.boxes].index((FIVE_ALIKE,))

    @property
    def five_alike_house(self) -> bool:
        return FIVE_ALIKE in self.boxes[self.places["full-house"]].patterns

    def with_box(self, changed: Box) -> "RuleSet":
        """These rules with one box changed."""
        boxes = tuple(changed if box.name == changed.name else box for box in self.boxes)
        return replace(self, boxes=boxes)

    def with_five_alike_house(self, counts: bool) -> "RuleSet":
        """These rules with five alike counting as a full house, or not."""
        patterns = (FULL_HOUSE, FIVE_ALIKE) if counts else (FULL_HOUSE,)
        return self.with_box(self.boxes[self.places["full-house"]]._replace(patterns=patterns))

    def blank_card(self) -> Card:
        return Card((None,) * len(self.boxes))

    def upper(self, card: Card) -> int:
        """The subtotal of ones to sixes."""
        return sum(filter(None, card.boxes[: len(UPPER)]))

    def bonus_earned(self, card: Card) -> int:
        return self.bonus if self.upper(card) >= self.bonus_at else 0

    def total(self, card: Card) -> int:
        return sum(filter(None, card.boxes)) + self.bonus_earned(card) + card.extra

    def points(self, dice: Dice) -> tuple[int, ...]:
        """What five dice score in each box, jokers aside."""
        key = tuple(sorted(dice))
        if key not in self._points:
            self._points[key] = tuple(box.points(key) for box in self.boxes)
        return self._points[key]

    @cached_property
    def _points(self) -> dict[Dice, tuple[int, ...]]:
        return {}

    def is_extra(self, card: Card, dice: Dice) -> bool:
        """Whether the dice are five alike thrown after that box was filled, and that matters."""
        return (
            self.joker is not None
            and card.boxes[self.five_alike_place] is not None
            and len(set(dice)) == 1
        )

    def offers(self, card: Card, dice: Dice) -> dict[int, int]:
        """The places where the dice may go, each with what they would score there."""
        places = [place for place, points in enumerate(card.boxes) if points is None]
        if not self.is_extra(card, dice):
            points = self.points(dice)
            return {place: points[place] for place in places}
        own = dice[0] - 1
        if self.joker == "forced":
            lower = [place for place in places if place >= len(UPPER)]
            places = [own] if own in places else lower or places
        in_full = card.boxes[own] is not None
        return {place: self.boxes[place].points(dice, joker=in_full) for place in places}

    def scored(self, card: Card, dice: Dice, place: int) -> Card:
        """The card with the dice entered at one of the places on offer."""
        boxes = list(card.boxes)
        boxes[place] = self.offers(card, dice)[place]
        earns_extra = self.is_extra(card, dice) and card.boxes[self.five_alike_place]
        return Card(tuple(boxes), card.extra + (self.extra if earns_extra else 0))


UPPER = tuple(
    box(name, Face(face), "those")
    for face, name in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), start=1)
)

_CLASSIC = (
    box("four-of-a-kind", Alike((4,)), "those"),
    box("full-house", FULL_HOUSE, "all"),
    box("little-straight", Run(5, first=1), 30),
    box("big-straight", Run(5, first=2), 30),
    box("choice", Anything(), "all"),
    box("yacht", FIVE_ALIKE, 50),
)
_CLUBHOUSE = (
    box("four-of-a-kind", Alike((4,)), "all"),
    Box("full-house", (FULL_HOUSE, FIVE_ALIKE), "all"),
    box("small-straight", Run(4), 15),
    box("large-straight", Run(5), 30),
    box("choice", Anything(), "all"),
    box("yacht", FIVE_ALIKE, 50),
)
_YATZY = (
    box("one-pair", Alike((2,)), "those"),
    box("two-pairs", Alike((2, 2)), "those"),
    box("three-of-a-kind", Alike((3,)), "those"),
    box("four-of-a-kind", Alike((4,)), "those"),
    box("full-house", FULL_HOUSE, "all"),
    box("small-straight", Run(5, first=1), 15),
    box("large-straight", Run(5, first=2), 20),
    box("chance", Anything(), "all"),
    box("yatzy", FIVE_ALIKE, 50),
)
_YAHTZEE = (
    box("three-of-a-kind", Alike((3,)), "all"),
    box("four-of-a-kind", Alike((4,)), "all"),
    box("full-house", FULL_HOUSE, 25),
    box("small-straight", Run(4), 30),
    box("large-straight", Run(5), 40),
    box("chance", Anything(), "all"),
    box("yahtzee", FIVE_ALIKE, 50),
)

RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet("classic", UPPER + _CLASSIC),
        RuleSet("clubhouse", UPPER + _CLUBHOUSE, bonus=35),
        RuleSet("yatzy", UPPER + _YATZY, bonus=50),
        RuleSet("yahtzee", UPPER + _YAHTZEE, bonus=35, joker="forced"),
    )
}
