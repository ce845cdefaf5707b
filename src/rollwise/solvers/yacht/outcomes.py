"""Every way that a turn can end under a rule set, as arrays. All of it is asked of the RuleSet."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.errors import UnreadableError
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.rulesets import UPPER, Card, RuleSet
from rollwise.messages import msg
from rollwise.solvers.yacht import require_support
from rollwise.solvers.yacht.multisets import ALL_ROLLS

#: A card's shape has a bit for each open box, and one above those if extra five alike pay. Its
#: situation is its shape, plus this bit if any lower box is open, since joker rules depend on that.
LOWER_OPEN = 1 << 30
UPPER_BOXES = (1 << len(UPPER)) - 1

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]


class _Outcome(NamedTuple):
    place: int
    points: int
    #: It is on offer in the situations whose `mask` bits equal `required`.
    mask: int
    required: int
    extra: int = 0
    #: No points, for dice other than five alike.
    miss: bool = False


class OutcomeArrays(NamedTuple):
    """The outcomes as the kernels take them."""

    mask: Ints
    required: Ints
    #: What each adds to the card's shape, to its upper subtotal, and to its total, bonus aside.
    step: Ints
    upper: Ints
    gain: Ints
    #: An outcome's rolls are rolls[starts[outcome] : starts[outcome + 1]]. A miss lists none, and
    #: is offered to every roll but five alike. That is quicker, and changes no value, because a
    #: roll that scores in the box is never better off with the zero.
    starts: NDArray[np.uint32]
    rolls: NDArray[np.uint16]
    #: How many rolls may follow the first of a turn.
    rerolls: int


class Outcomes:
    """Each outcome is so many points in one box, for some of the rolls and some of the cards."""

    def __init__(self, ruleset: RuleSet) -> None:
        require_support(ruleset)
        self.ruleset = ruleset
        #: The move that scores at each place.
        self.scores = [Score(box.name) for box in ruleset.boxes]
        self.all_open = (1 << len(ruleset.boxes)) - 1
        self.extra_pays = self.all_open + 1 if ruleset.joker else 0
        self._five_alike = 1 << ruleset.five_alike_place if ruleset.joker else 0
        self.lower_boxes = self.all_open & ~UPPER_BOXES
        #: All that a card's future depends on: its shape, and its subtotal towards a bonus.
        self.standing = lru_cache(maxsize=64)(self._standing)

        rolls_of: defaultdict[_Outcome, list[int]] = defaultdict(list)
        by_roll = [list(self._outcomes(dice)) for dice in ALL_ROLLS]
        for roll, some in enumerate(by_roll):
            for outcome in some:
                rolls_of[outcome].append(roll)
        # A full card lets its turn go by, whatever the dice.
        rolls_of[_Outcome(0, 0, mask=self.all_open, required=0)] = list(range(len(ALL_ROLLS)))
        # In this order the kernel's branches are easy for the processor to foresee.
        numbers = {outcome: number for number, outcome in enumerate(sorted(rolls_of))}
        rolls = [[] if outcome.miss else rolls_of[outcome] for outcome in numbers]
        place, points, mask, required, extra, _ = np.array(list(numbers)).T.copy()
        pays = (1 << place == self._five_alike) & (points > 0)

        best = [points[place == each].max() for each in range(len(UPPER))]
        #: The most that each set of upper boxes can hold, by its bits.
        self.upper_most: Ints = (np.arange(UPPER_BOXES + 1)[:, None] >> range(len(best)) & 1) @ best
        # A bonus that every card earns, or that none can, has no bearing on play.
        at_stake = ruleset.bonus > 0 and 0 < ruleset.bonus_at <= sum(best)
        #: The bonus and the subtotal that earns it. Both are 0 unless a bonus is at stake.
        self.bonus, self.bonus_at = (ruleset.bonus, ruleset.bonus_at) if at_stake else (0, 0)

        #: A roll's outcomes are offered[starts[roll] : starts[roll + 1]].
        self.offered = np.array([numbers[outcome] for some in by_roll for outcome in some])
        self.starts = np.cumsum([0, *map(len, by_roll)])
        self.place: Ints = place
        #: The most that each box can add to a total, the bonus aside.
        self.best_gains = [
            int((points + extra)[place == each].max()) for each in range(len(ruleset.boxes))
        ]
        self.arrays = OutcomeArrays(
            mask,
            required,
            step=pays * self.extra_pays - (1 << place & required),
            upper=points * (place < len(UPPER)) * at_stake,
            gain=points + extra,
            starts=np.cumsum([0, *map(len, rolls)], dtype=np.uint32),
            rolls=np.array([roll for some in rolls for roll in some], np.uint16),
            rerolls=ruleset.rolls - 1,
        )
        #: The same lists of rolls, as a row for each roll with a column for each outcome.
        self.fits = np.zeros((len(ALL_ROLLS), len(rolls)), np.bool_)
        for number, some_rolls in enumerate(rolls):
            self.fits[some_rolls, number] = True

    def shapes(self) -> Ints:
        """Every shape that a card can have. Extra five alike pay only once that box is filled."""
        shapes = np.arange(self.all_open + self.extra_pays + 1)
        return shapes.compress((shapes & self.extra_pays == 0) | (shapes & self._five_alike == 0))

    def _standing(self, card: Card) -> tuple[int, int]:
        rules = self.ruleset
        shape = sum([1 << place for place, points in enumerate(card.boxes) if points is None])
        if rules.joker and card.boxes[rules.five_alike_place]:
            shape |= self.extra_pays
        if not self.bonus:
            return shape, 0
        upper, most = rules.upper(card), self.upper_most.item(~shape & UPPER_BOXES)
        if not 0 <= upper <= most:
            raise UnreadableError(
                msg(
                    "The filled upper boxes can hold 0 to {most} points, not {upper}. "
                    "Check the subtotal and which boxes are open.",
                    most=most,
                    upper=upper,
                )
            )
        return shape, min(upper, self.bonus_at)

    def on_offer(self, shape: int | Ints) -> NDArray[np.bool_]:
        """Which outcomes a card of some shape allows; or each of a column of shapes."""
        situation = shape | (shape & self.lower_boxes != 0) * LOWER_OPEN
        allowed: NDArray[np.bool_] = situation & self.arrays.mask == self.arrays.required
        return allowed

    def _outcomes(self, dice: tuple[int, ...]) -> Iterator[_Outcome]:
        rules = self.ruleset
        alike = len(set(dice)) == 1
        jokers = alike and rules.joker is not None
        # Five alike score as other rolls do only while their own box is open.
        plain = jokers * self._five_alike
        for place, points in enumerate(rules.points(dice)):
            still_open = 1 << place | plain
            yield _Outcome(place, points, still_open, still_open, miss=not (points or alike))
        if jokers:
            yield from self._joker_outcomes(dice)

    def _joker_outcomes(self, dice: tuple[int, ...]) -> Iterator[_Outcome]:
        """Show the rules one card of each kind that they tell apart, and note what they offer."""
        rules, own = self.ruleset, dice[0] - 1
        mask = 1 << rules.five_alike_place | self.extra_pays | 1 << own | LOWER_OPEN
        for pays, own_open, lower_open in product((False, True), repeat=3):
            boxes: list[int | None] = [None] * len(UPPER)
            boxes += [None if lower_open else 0] * (len(rules.boxes) - len(UPPER))
            boxes[own] = None if own_open else 0
            boxes[rules.five_alike_place] = int(pays)
            card = Card(tuple(boxes))
            required = pays * self.extra_pays | own_open << own | lower_open * LOWER_OPEN
            offers = rules.offers(card, dice)
            extra = rules.scored(card, dice, min(offers)).extra
            for place, points in offers.items():
                yield _Outcome(place, points, mask | 1 << place, required | 1 << place, extra)


@lru_cache(maxsize=32)
def outcomes_of(ruleset: RuleSet) -> Outcomes:
    """Raises RollwiseError for rules that the solvers do not model."""
    return Outcomes(ruleset)
