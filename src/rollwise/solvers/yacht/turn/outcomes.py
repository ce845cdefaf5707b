"""Every way that a turn can end under a rule set, as arrays. The RuleSet gives all the points."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import Dice
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.arrays import Flags, Ints
from rollwise.solvers.yacht import require_support
from rollwise.solvers.yacht.sizes import effort
from rollwise.solvers.yacht.turn.multisets import multisets_of
from rollwise.text.messages import msg

#: A card's situation is its open set, plus this bit if any lower box is open. Joker rules depend on
#: that.
LOWER_OPEN = 1 << 30


def bits(numbers: Ints, count: int) -> Ints:
    """A row for each number, with its lowest bits."""
    found: Ints = numbers[:, None] >> np.arange(count) & 1
    return found


class _Outcome(NamedTuple):
    place: int
    points: int
    #: It is on offer in the situations whose `mask` bits equal `required`.
    mask: int
    required: int
    extra: int = 0
    #: Whether it scores no points, for a roll that cannot be an extra five alike.
    miss: bool = False


class OutcomeArrays(NamedTuple):
    """The outcomes as the kernels take them."""

    mask: Ints
    required: Ints
    #: What each outcome adds to the card's open set, to its upper subtotal, and to its total
    #: (without the bonus).
    step: Ints
    upper: Ints
    gain: Ints
    #: The rolls that give an outcome are rolls[starts[outcome] : starts[outcome + 1]]. A miss lists
    #: none, and is offered to every plain roll. That is quicker and changes no value, because a
    #: roll that scores in a box is never better off with a zero there.
    starts: NDArray[np.uint32]
    rolls: NDArray[np.uint16]
    #: The rolls from here on are plain: none of them can be an extra five alike.
    first_plain: int
    #: How many rolls may follow the first of a turn, saved rolls aside.
    rerolls: int
    #: The bits of the lower boxes.
    lower_boxes: int


class Outcomes:
    """An outcome is so many points in one box. Only some rolls and some cards allow each."""

    def __init__(self, ruleset: RuleSet) -> None:
        require_support(ruleset)
        self.ruleset = ruleset
        #: The move that scores at each place.
        self.scores = [Score(box.name) for box in ruleset.boxes]
        #: The open set of a blank card, and the bit that says that extra five alike pay.
        self.all_open = (1 << len(ruleset.boxes)) - 1
        self.extra_pays = self.all_open + 1 if ruleset.rewards_five_alike else 0
        #: The bit of the five-alike box, if it matters whether that is filled.
        self.five_alike = bool(ruleset.joker or ruleset.extra) << (ruleset.five_alike_place or 0)
        #: For each place, the bits of the boxes that are printed above it.
        self._above = [sum(1 << at for at in ruleset.above(own)) for own in ruleset.places.values()]
        upper_count = len(ruleset.upper_places)
        self.upper_boxes = (1 << upper_count) - 1
        self.lower_boxes = self.all_open & ~self.upper_boxes
        self.multisets = multisets_of(ruleset.dice)
        all_rolls = self.multisets.rolls
        # Five alike among six dice show two faces.
        most_faces = 1 + ruleset.dice - ruleset.alike if self.five_alike else 1
        first_plain = sum(len(set(dice)) <= most_faces for dice in all_rolls)
        self.effort = effort(ruleset)
        #: A card's open set and upper subtotal. With its saved rolls, they decide its future.
        self.read_card = lru_cache(maxsize=64)(self._read_card)

        rolls_of: defaultdict[_Outcome, list[int]] = defaultdict(list)
        by_roll = [self._outcomes(dice, at >= first_plain) for at, dice in enumerate(all_rolls)]
        for roll, some in enumerate(by_roll):
            for outcome in some:
                rolls_of[outcome].append(roll)
        # In a two-player game, a player whose card is full passes, whatever the dice.
        rolls_of[_Outcome(0, 0, mask=self.all_open, required=0)] = list(range(len(all_rolls)))
        # Sorted, the outcomes make the kernel's branches easy for the processor to predict.
        numbers = {outcome: number for number, outcome in enumerate(sorted(rolls_of))}
        rolls = [[] if outcome.miss else rolls_of[outcome] for outcome in numbers]
        place, points, mask, required, extra, _ = np.array(list(numbers)).T.copy()
        pays = (1 << place == self.five_alike) & (points > 0)

        best = [points[place == each].max() for each in range(upper_count)]
        #: The most that each set of upper boxes can hold, by its bits.
        self.upper_most: Ints = bits(np.arange(self.upper_boxes + 1), upper_count) @ np.array(
            best, np.intp
        )
        # A bonus that every card earns, or that none can, has no bearing on play.
        at_stake = ruleset.bonus > 0 and 0 < ruleset.bonus_at <= sum(best)
        #: The bonus and the subtotal that earns it. Both are 0 unless a bonus is at stake.
        self.bonus, self.bonus_at = (ruleset.bonus, ruleset.bonus_at) if at_stake else (0, 0)

        #: A roll's outcomes are offered[starts[roll] : starts[roll + 1]].
        self.offered = np.array([numbers[outcome] for some in by_roll for outcome in some])
        self.starts = np.cumsum([0, *map(len, by_roll)])
        #: The roll that each item of `offered` belongs to.
        self.offered_to: Ints = np.arange(len(by_roll)).repeat(np.diff(self.starts))
        self.place: Ints = place
        #: The most that each box can add to a total, the bonus aside.
        self.best_gains = [
            int((points + extra)[place == each].max()) for each in range(len(ruleset.boxes))
        ]
        self.arrays = OutcomeArrays(
            mask,
            required,
            step=pays * self.extra_pays - (1 << place & required),
            upper=points * (place < upper_count) * at_stake,
            gain=points + extra,
            starts=np.cumsum([0, *map(len, rolls)], dtype=np.uint32),
            rolls=np.array([roll for some in rolls for roll in some], np.uint16),
            first_plain=first_plain,
            rerolls=ruleset.rolls - 1,
            lower_boxes=self.lower_boxes,
        )
        #: The same lists of rolls, as a row for each roll with a column for each outcome.
        self.fits = np.zeros((len(all_rolls), len(rolls)), np.bool_)
        for number, some_rolls in enumerate(rolls):
            self.fits[some_rolls, number] = True

    def _read_card(self, card: Card) -> tuple[int, int]:
        rules = self.ruleset
        open_set = sum([1 << place for place, points in enumerate(card.boxes) if points is None])
        if rules.in_five_alike_box(card):
            open_set |= self.extra_pays
        if not self.bonus:
            return open_set, 0
        upper, most = rules.upper(card), self.upper_most.item(~open_set & self.upper_boxes)
        if not 0 <= upper <= most:
            raise UnreadableError(
                msg(
                    "The filled upper boxes can hold 0 to {most} points, not {upper}. "
                    "Check the subtotal and which boxes are open.",
                    most=most,
                    upper=upper,
                )
            )
        return open_set, min(upper, self.bonus_at)

    def on_offer(self, open_set: int | Ints) -> Flags:
        """Which outcomes an open set allows. A column of open sets gets a row for each."""
        situation = open_set | (open_set & self.lower_boxes != 0) * LOWER_OPEN
        allowed: Flags = situation & self.arrays.mask == self.arrays.required
        return allowed

    def _outcomes(self, dice: Dice, plain: bool) -> list[_Outcome]:
        rules = self.ruleset
        may_be_extra = not plain and rules.may_be_extra(dice)
        # Five alike score as other rolls do only while their own box is open.
        needs = may_be_extra * self.five_alike
        found = [
            _Outcome(
                place, points, 1 << place | needs, 1 << place | needs, miss=plain and not points
            )
            for place, points in enumerate(rules.points(dice))
        ]
        if may_be_extra:
            found += self._extra_outcomes(dice)
        if not rules.in_order:
            return found
        return [
            outcome._replace(mask=outcome.mask | above)
            for outcome in found
            if not outcome.required & (above := self._above[outcome.place])
        ]

    def _extra_outcomes(self, dice: Dice) -> Iterator[_Outcome]:
        """The outcomes of five alike once their box is filled, when joker rules may apply.

        The rule set is asked about one card of each kind that those rules tell apart.
        """
        rules = self.ruleset
        if rules.in_order:  # The order alone says where a joker goes.
            joker = "free" if rules.joker == "forced" else rules.joker
            rules = replace(rules, in_order=False, joker=joker)
        own = rules.upper_places.get(max(dice, key=dice.count))
        own_box = 0 if own is None else 1 << own
        mask = self.five_alike | self.extra_pays | own_box | LOWER_OPEN
        kinds = (dict.fromkeys((0, bit)) for bit in (self.extra_pays, own_box, LOWER_OPEN))
        for pays, own_open, lower_open in product(*kinds):
            open_set = self.upper_boxes ^ own_box | own_open | (lower_open and self.lower_boxes)
            boxes = [None if open_set >> place & 1 else 0 for place in range(len(rules.boxes))]
            boxes[self.five_alike.bit_length() - 1] = int(pays > 0)
            card, required = Card(tuple(boxes)), pays | own_open | lower_open
            offers = rules.offers(card, dice)
            extra = rules.scored(card, dice, min(offers)).extra if offers else 0
            for place, points in offers.items():
                yield _Outcome(place, points, mask | 1 << place, required | 1 << place, extra)


@lru_cache(maxsize=32)
def outcomes_of(ruleset: RuleSet) -> Outcomes:
    """Raises RollwiseError for rules that the solvers do not model."""
    return Outcomes(ruleset)
