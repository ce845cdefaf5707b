"""Yacht played for the best average score."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rollwise.games.yacht.rulesets import (
    BONUS_AT,
    EXTRA_FIVE_ALIKE,
    RULE_SETS,
    UPPER,
    Card,
    RuleSet,
)
from rollwise.solvers import Progress, cache
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht.outcomes import UPPER_BOXES, UPPER_MOST, Ints, Outcomes, outcomes_of
from rollwise.solvers.yacht.turn_values import TurnValues, Values

VERSION = 1
#: A row holds subtotals up to the bonus and a box of sixes beyond, so no look-up needs a limit.
_WIDTH = 96
_SHAPES_A_JOB = 256


class Solitaire:
    """The points still to come from any card, with the best play.

    >>> from rollwise import Yacht
    >>> rules = Yacht().ruleset
    >>> solved = solitaire(rules)
    >>> round(solved.value, 2)
    166.96
    >>> print(solved.turn(rules.blank_card()).best((3, 3, 3, 5, 5), rolls_left=2))
    keep 3 3 3

    Where there is a bonus, a card whose upper subtotal is more than its filled boxes can hold
    raises UnreadableError.
    """

    def __init__(self, ruleset: RuleSet, table: NDArray[np.float32]) -> None:
        self.ruleset = ruleset
        self._outcomes = outcomes_of(ruleset)
        #: By shape and upper subtotal. It includes the bonus even when that is already earned.
        self._table = table.reshape(-1)
        moves = self._outcomes.moves
        self._steps = moves.step * _WIDTH + moves.upper
        self._gains = moves.gain.astype(np.float64)

    @property
    def value(self) -> float:
        """The best average score of a whole game."""
        return self.to_come(self.ruleset.blank_card())

    def to_come(self, card: Card) -> float:
        """The points still to come at the start of a turn. An earned bonus is not among them."""
        shape, upper = self._outcomes.standing(card)
        return self._table.item(shape * _WIDTH + upper) - self._earned(upper)

    def turn(self, card: Card) -> TurnValues:
        """The values of a turn on a card with an open box, this turn's points included."""
        return TurnValues(self._outcomes, self.after(card))

    def after(self, card: Card) -> Values:
        """The points to come if the turn ends in each outcome; minus infinity where it cannot."""
        shape, upper = self._outcomes.standing(card)
        worth = self._table.take(self._steps + (shape * _WIDTH + upper), mode="clip") + self._gains
        return np.where(self._outcomes.on_offer(shape), worth - self._earned(upper), -np.inf)

    def _earned(self, upper: int) -> int:
        return self.ruleset.bonus if upper >= BONUS_AT else 0


def solitaire(
    ruleset: RuleSet, fresh: bool = False, progress: Progress | None = None, daring: float = 0.0
) -> Solitaire:
    """The rule set solved, from the cache if it is there and not `fresh`.

    With some `daring`, play makes the most of the mean of exp(daring * points) instead, and the
    values are the sure points that are worth as much. Below zero that is caution.
    """
    table = cache.values(
        _key(ruleset, daring),
        lambda: _solve(outcomes_of(ruleset), daring, progress),
        fresh=fresh,
        progress=progress,
    )
    return Solitaire(ruleset, table)


def is_solved(ruleset: RuleSet, daring: float = 0.0) -> bool:
    """Whether `solitaire` would only have to load its table."""
    return cache.is_stored(_key(ruleset, daring))


def warm_up() -> None:
    """Load or compile the kernel now, so that timing a solve counts the solve alone."""
    classic = RULE_SETS["classic"]
    boxes = *classic.boxes[: len(UPPER)], classic.boxes[classic.five_alike_place]
    _solve(Outcomes(RuleSet("warm-up", boxes)), 0.0, None)


@lru_cache(maxsize=128)
def _key(ruleset: RuleSet, daring: float) -> str:
    title = f"yacht {ruleset.name}" + (" spread" if daring else "")
    return cache.key(title, (ruleset, BONUS_AT, EXTRA_FIVE_ALIKE, daring), VERSION)


def _solve(outcomes: Outcomes, daring: float, progress: Progress | None) -> NDArray[np.float32]:
    tell = progress or (lambda _: None)
    tell(0.0)
    from rollwise.solvers.yacht import kernels

    moves = outcomes.moves
    gains = np.append(moves.gain, outcomes.ruleset.bonus)
    # With daring the table holds the mean of (exp(daring * points) - 1) / daring until the end.
    add = (np.expm1(daring * gains) / daring if daring else gains).astype(np.float32)
    scale = np.exp(daring * gains).astype(np.float32)
    # The kernel reads up to a vector past the end of a row, so one spare row follows the last.
    table = np.zeros((outcomes.all_open + outcomes.extra_pays + 2, _WIDTH), np.float32)
    table[[0, outcomes.extra_pays], BONUS_AT:] = add[-1]

    def work(shapes: Ints) -> None:
        desk, cells = kernels.desk(moves), table.reshape(-1)
        kernels.solve_shapes(cells, _WIDTH, shapes, outcomes.lower_boxes, desk, moves, add, scale)

    layers = _layers(outcomes)
    done, total = 0, sum(map(len, layers))
    for layer in layers:
        on_every_core(work, np.array_split(layer, -(-len(layer) // _SHAPES_A_JOB)))
        done += len(layer)
        tell(done / total)
    if daring:
        table *= daring
        np.log1p(table, out=table)
        table /= daring
    return table


def _layers(outcomes: Outcomes) -> list[Ints]:
    """Each shape with the first and last subtotals worth solving, by its number of open boxes."""
    rules = outcomes.ruleset
    shapes = np.arange(outcomes.all_open + outcomes.extra_pays + 1)
    still_open = shapes >> rules.five_alike_place & 1
    shapes = shapes[(shapes & outcomes.extra_pays) * still_open == 0]
    first = np.maximum(BONUS_AT - 1 - UPPER_MOST[shapes & UPPER_BOXES], 0)
    last = np.minimum(UPPER_MOST[~shapes & UPPER_BOXES], BONUS_AT - 1)
    jobs = np.column_stack([shapes, first * bool(rules.bonus), last * bool(rules.bonus)])
    open_boxes = np.bitwise_count(shapes & outcomes.all_open)
    return [jobs[open_boxes == count] for count in range(1, len(rules.boxes) + 1)]
