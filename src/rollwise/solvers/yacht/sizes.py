"""How large each solve is under some rules, and so when it is run. This loads no NumPy.

The figures depend on the rules alone, so that every machine makes the same choice.
"""

from dataclasses import replace
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rollwise.games.yacht.boxes import split_worth
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import cache, rounded_up
from rollwise.solvers.cores import free_memory
from rollwise.solvers.jit import has_numba

VERSION = 4
#: The kernels work on this many values at once, one in each lane of a vector.
LANES = 16
_NEEDS_TOGETHER = 64
#: By the number of dice: what the kernel takes for one roll of LANES positions.
_ROLL_SECONDS = {5: 2e-6, 6: 5.5e-6}


class Size(NamedTuple):
    """Roughly what a whole solve takes, in CPU seconds and in bytes."""

    seconds: float
    memory: int

    @property
    def is_small(self) -> bool:
        """Whether it is cheap enough to solve twice more, for the spread of a final total."""
        return self.seconds <= 3 and self.memory <= 32e6

    @property
    def is_quick(self) -> bool:
        """Whether it is solved when first needed. Otherwise somebody has to ask for that."""
        return self.seconds <= 10 and self.memory <= 100e6

    @property
    def is_at_once(self) -> bool:
        """Whether a hint may wait for it, and keep it in memory."""
        return self.seconds <= 2 and self.memory <= 30e6

    @property
    def is_in_reach(self) -> bool:
        """Whether it can be solved at all."""
        return self.memory <= 4e9


def row_width(bonus_at: int, dice: int) -> int:
    """How many values a row of upper subtotals has.

    It goes one full upper box past the bonus, so that no look-up has to check its index.
    """
    width = bonus_at + 6 * dice + 1 if bonus_at else 1
    return rounded_up(width, LANES)


def turn_seconds(ruleset: RuleSet, saved: float = 0) -> float:
    """What the kernel takes for one turn. With saved rolls, it scores again before each roll."""
    rolls = (ruleset.rolls + saved) * (1.4 if ruleset.saved_rolls else 1)
    return rolls * _ROLL_SECONDS.get(ruleset.dice, _ROLL_SECONDS[5])


def _open_sets(ruleset: RuleSet, open_boxes: int) -> float:
    """How many open sets follow from a card. A filled five-alike box may hold points or 0."""
    open_sets: int = open_boxes + 1 if ruleset.in_order else 2**open_boxes
    return open_sets * (1.5 if ruleset.rewards_five_alike else 1)


@lru_cache(maxsize=32)
def size_of(ruleset: RuleSet) -> Size:
    boxes = len(ruleset.boxes)
    open_sets, saved = _open_sets(ruleset, boxes), ruleset.most_saved(boxes) / 2
    bonus_at = min(ruleset.bonus_at, ruleset.most_upper) if ruleset.bonus else 0
    vectors = min(1 + bonus_at / 35, 3)
    return Size(
        open_sets * vectors * turn_seconds(ruleset, saved),
        int(open_sets * (saved + 1) * row_width(bonus_at, ruleset.dice) * 4),
    )


def effort(ruleset: RuleSet) -> float:
    """How long a turn takes to solve, as a multiple of a turn with five dice and three rolls."""
    return turn_seconds(ruleset) / turn_seconds(RuleSet("", ()))


def estimate_seconds(ruleset: RuleSet) -> float:
    """What fitting the estimate takes."""
    return 0.3 + len(ruleset.boxes) * 1200 * turn_seconds(ruleset, 12 * ruleset.saved_rolls)


def end_boxes(ruleset: RuleSet) -> int:
    """With at most so many open boxes, a turn is solved by itself, without the whole game."""
    return len(ruleset.boxes) if ruleset.in_order else 7 if ruleset.saved_rolls else 9


def is_end(ruleset: RuleSet, card: Card) -> bool:
    return card.boxes.count(None) <= end_boxes(ruleset)


def can_be_exact(ruleset: RuleSet) -> bool:
    """Whether the whole game's values can be had without a long solve."""
    return size_of(ruleset).is_quick or cache.is_finished(values_key(ruleset))


def is_solved(ruleset: RuleSet, estimate: bool = False) -> bool:
    """Whether `Solitaire.prepare` would only have to load its values."""
    if estimate or not can_be_exact(ruleset):
        return cache.is_stored(values_key(ruleset, exact=False))
    return not size_of(ruleset).is_quick or cache.is_stored(values_key(ruleset))


def without_bonus(ruleset: RuleSet) -> RuleSet:
    return replace(ruleset, bonus=0)


def has_estimate(ruleset: RuleSet) -> bool:
    """Whether all that the estimate of a win or a target needs is stored."""
    plain = without_bonus(ruleset)
    return (
        is_solved(ruleset)
        and is_solved(plain, estimate=ruleset.bonus > 0 and not size_of(plain).is_quick)
        and cache.is_stored(last_boxes_key(ruleset))
        and cache.is_stored(curves_key(ruleset))
    )


def exact_totals_seconds(ruleset: RuleSet, numba: bool) -> float:
    """What solving the exact totals takes. Each count of saved rolls is a turn of its own."""
    size, saved = size_of(ruleset), ruleset.most_saved(len(ruleset.boxes)) / 2
    # Without a bonus the factor is small, since the solve of averages then wastes 15 of 16 lanes.
    return size.seconds * (1 + saved / 2) * (15 if ruleset.bonus else 2) * (1 if numba else 10)


def has_distribution(ruleset: RuleSet, asked: bool = False) -> bool:
    """Whether to give the exact distribution of totals, and not its estimate.

    It must be stored or quick to solve. If somebody has `asked` for it, it need only fit in memory.
    """
    if cache.is_stored(distribution_key(ruleset)) or exact_totals_seconds(ruleset, False) <= 3:
        return True
    if not asked and (exact_totals_seconds(ruleset, numba=True) > 10 or not has_numba()):
        return False  # A browser always stops here, so it needs no psutil.
    blank = ruleset.blank_card()
    # Two stages are in memory at once.
    memory = need_size(ruleset, blank, _most_to_come(ruleset, blank)).memory * 0.3
    return memory <= min(6e9 if asked else 1e9, free_memory() / 1.5)


def distribution_seconds(ruleset: RuleSet) -> float:
    """How long the distribution takes, or its estimate if that would be used. Loads no Numba."""
    if cache.is_stored(distribution_key(ruleset)):
        return 0.0
    exact = exact_totals_seconds(ruleset, numba=True)
    return exact if exact <= 10 else 3 * estimate_seconds(ruleset)


def distribution_key(ruleset: RuleSet) -> str:
    return cache.key(f"yacht {ruleset.name} totals", ruleset.key, VERSION)


def _most_to_come(ruleset: RuleSet, card: Card) -> int:
    boxes = [box for box, points in zip(ruleset.boxes, card.boxes, strict=True) if points is None]
    most = ruleset.bonus + ruleset.extra * len(boxes)
    for box in boxes:
        summed, fixed = split_worth(box.worth)
        most += fixed + (ruleset.dice * (box.face or 6) if summed else 0)
    return most


def need_length(ruleset: RuleSet, card: Card, need: int) -> int:
    """How many needs, from 0 up, are solved together in order to answer for one.

    A need is the number of points that a card still lacks for its target.
    """
    length = min(max(need, 0), _most_to_come(ruleset, card) + 1) + 1
    return rounded_up(length, _NEEDS_TOGETHER)


def need_size(ruleset: RuleSet, card: Card, length: int) -> Size:
    """What it takes to solve so many needs, from a card to the end of the game."""
    boxes, needed = card.boxes.count(None), ruleset.bonus_at - ruleset.upper(card)
    faces = [face for face, place in ruleset.upper_places.items() if card.boxes[place] is None]
    at_stake = ruleset.bonus and 0 < needed <= ruleset.dice * sum(faces)
    subtotals = 1 + min(needed, ruleset.dice * sum(faces) - needed + 10) * 0.6 if at_stake else 1
    cards = _open_sets(ruleset, boxes) * subtotals
    saved = card.saved + ruleset.most_saved(boxes) / 2
    used = min(length, _most_to_come(ruleset, card) / 2)
    seconds = cards * (used / LANES * turn_seconds(ruleset, saved) * 2 + 2e-5)
    return Size(seconds, int(cards * (saved + 1) * (length + 100) * 4))


def last_boxes(ruleset: RuleSet) -> int:
    """A card with at most so many open boxes has an exact curve, for estimates to start from."""
    boxes = len(ruleset.boxes)
    if ruleset.in_order:
        return boxes
    quick = (count for count in (4, 3, 2) if last_boxes_seconds(ruleset, count) <= 1)
    return min(next(quick, 1), boxes)


def last_boxes_seconds(ruleset: RuleSet, open_boxes: int) -> float:
    """What the kernel takes for the curves of all cards with up to so many open boxes."""
    boxes, most = len(ruleset.boxes), _most_to_come(ruleset, ruleset.blank_card())
    seconds = turn_seconds(ruleset, ruleset.most_saved(boxes - open_boxes)) / LANES
    return seconds * sum(
        (1 if ruleset.in_order else comb(boxes, count))
        * (1 + 4 * count * bool(ruleset.bonus))
        * (most * count / boxes)
        for count in range(1, open_boxes + 1)
    )


def curves_seconds(ruleset: RuleSet) -> float:
    """What the estimate of chances takes to prepare, once solitaire is solved."""
    exact = last_boxes(ruleset)
    a_stage = 0.05 + 8000 * turn_seconds(ruleset, 12 * ruleset.saved_rolls)
    return 0.3 + last_boxes_seconds(ruleset, exact) + (len(ruleset.boxes) - exact) * a_stage


def last_boxes_key(ruleset: RuleSet) -> str:
    return cache.key(
        f"yacht {ruleset.name} last boxes", [ruleset.key, last_boxes(ruleset)], VERSION
    )


def curves_key(ruleset: RuleSet) -> str:
    return cache.key(f"yacht {ruleset.name} curves", ruleset.key, VERSION)


def need_key(ruleset: RuleSet, length: int) -> str:
    return cache.key(f"yacht {ruleset.name} need {length - 1}", ruleset.key, VERSION)


def stored_need_length(ruleset: RuleSet, need: int) -> int | None:
    """The `need_length` of a finished long solve that covers a need, if there is one."""
    blank = ruleset.blank_card()
    shortest, longest = (need_length(ruleset, blank, each) for each in (need, 10**6))
    for length in range(shortest, longest + 1, _NEEDS_TOGETHER):
        if cache.is_finished(need_key(ruleset, length)):
            return length
    return None


@lru_cache(maxsize=128)
def values_key(ruleset: RuleSet, risk: float = 0.0, exact: bool = True) -> str:
    title = f"yacht {ruleset.name}" + " spread" * bool(risk) + " estimate" * (not exact)
    return cache.key(title, [ruleset.key, float(risk)], VERSION)
