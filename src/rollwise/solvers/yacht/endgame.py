"""The last turns of a two-player game, solved when they are reached and remembered for a while."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from rollwise.games.parsing import FACES
from rollwise.games.yacht.boxes import DICE
from rollwise.games.yacht.rulesets import BONUS_AT
from rollwise.solvers.recent import Recent
from rollwise.solvers.yacht.layers import SUBTOTALS, Chances, Plan, Spot, turns
from rollwise.solvers.yacht.outcomes import UPPER_BOXES, UPPER_MOST, Ints, Outcomes
from rollwise.solvers.yacht.turn_values import Values

#: An endgame is solved if it has no more pairs of cards than six boxes each make without a bonus.
MOST_PAIRS = 1_716
#: With a bonus no whole table covers what comes before, so one of this many values is too.
MOST_VALUES = 1_500_000
#: So is any with this many boxes each.
SURE_BOXES = 3
#: Charged for each endgame's plan. It also keeps the list that `find` walks short.
_OVERHEAD = 2**18


class Endgame(NamedTuple):
    """A pair of cards among solved layers."""

    plan: Plan
    layers: list[Chances]
    spot: Spot

    def worth(self, lead: int | Ints) -> Values:
        """The mover's win chance after each outcome, at one lead or at each of a column."""
        turn = self.spot.turn + 1
        rows = self.layers[turn][self.plan.layers[turn].rows(self.spot.waiter)]
        return self.plan.worth(self.spot, lead, rows)

    def rows(self) -> Chances:
        """The mover's rows, before its turn."""
        return self.layers[self.spot.turn][self.plan.layers[self.spot.turn].rows(self.spot.mover)]


class Endgames:
    """The endgames solved lately, in so many bytes. Each serves all the positions after it."""

    def __init__(self, tie: int, memory: int) -> None:
        """`tie` is what a tie is worth, out of WIN, to the player who moves last."""
        self._tie = tie
        self._solved: Recent[Plan, list[Chances]] = Recent(memory)

    def find(self, outcomes: Outcomes, mine: int, theirs: int) -> Endgame | None:
        for plan in self._solved.newest_first():
            spot = plan.outcomes is outcomes and plan.find(mine, theirs)
            if spot and (layers := self._solved.get(plan)):
                return Endgame(plan, layers, spot)
        return None

    def solved(self, outcomes: Outcomes, mine: int, theirs: int) -> Endgame:
        if found := self.find(outcomes, mine, theirs):
            return found
        plan = Plan(outcomes, mine, theirs)
        layers = [plan.final(self._tie)]
        for turn in reversed(range(len(plan.layers) - 1)):
            layers.insert(0, plan.solve(turn, layers[0]))
        moves = sum(array.nbytes for layer in plan.layers for array in layer.movers)
        self._solved.put(plan, layers, sum(layer.nbytes for layer in layers) + moves + _OVERHEAD)
        return Endgame(plan, layers, Spot(0, 0, 0))


def is_in_reach(outcomes: Outcomes, mine: int, theirs: int) -> bool:
    """Whether the endgame from two cards' codes is quick to solve.

    What happens to be remembered plays no part, so a bot always makes the same move.
    """
    (my_cards, my_most), (their_cards, their_most) = _size(outcomes, mine), _size(outcomes, theirs)
    sides = my_cards, their_cards
    pairs = sum(
        sides[turn % 2][movers] * sides[1 - turn % 2][waiters]
        for turn, (movers, waiters) in enumerate(turns(len(my_cards) - 1, len(their_cards) - 1))
    )
    if pairs <= MOST_PAIRS or max(map(len, sides)) - 1 <= SURE_BOXES:
        return True
    return outcomes.ruleset.bonus > 0 and pairs * (my_most + their_most) // 2 <= MOST_VALUES


@lru_cache(maxsize=1024)
def _size(outcomes: Outcomes, code: int) -> tuple[list[int], int]:
    """Roughly, and never too few: the cards that one leads to, by open boxes; and their points."""
    shape, upper = divmod(code, SUBTOTALS)
    rules = outcomes.ruleset
    # For each set of upper boxes left open, a bit for each subtotal that it may come with.
    subtotals = {shape & UPPER_BOXES: 1 << upper if rules.bonus else 0}
    for face in FACES:
        for boxes, bits in list(subtotals.items()):
            if boxes >> face - 1 & 1:
                more = 0
                for count in range(DICE + 1):
                    more |= bits << count * face
                subtotals[boxes ^ 1 << face - 1] = more
    by_upper = [0] * ((shape & UPPER_BOXES).bit_count() + 1)
    for boxes, bits in subtotals.items():
        undecided = bits & (1 << BONUS_AT) - (1 << max(BONUS_AT - UPPER_MOST.item(boxes), 0))
        by_upper[boxes.bit_count()] += undecided.bit_count() + (not bits or undecided != bits)
    lower = (shape & outcomes.lower_boxes).bit_count()
    # Once filled, the five-alike box may or may not make extra ones pay.
    splits = bool(rules.joker) and shape >> rules.five_alike_place & 1
    cards = [0] * (len(by_upper) + lower)
    for lower_open in range(lower + 1):
        ways = comb(lower, lower_open) + (comb(lower - 1, lower_open) if splits else 0)
        for upper_open, count in enumerate(by_upper):
            cards[upper_open + lower_open] += count * ways
    most = sum(best for place, best in enumerate(outcomes.best_gains) if shape >> place & 1)
    return cards, most + rules.bonus * (upper < BONUS_AT)
