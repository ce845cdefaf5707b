"""Yacht played for the best average score."""

from functools import lru_cache

import numpy as np

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Progress, cache
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht.backend import Backend, for_solitaire
from rollwise.solvers.yacht.outcomes import UPPER_BOXES, Floats, Ints, Outcomes, outcomes_of
from rollwise.solvers.yacht.turn_values import TurnValues, Values

VERSION = 2
#: The kernel reads and writes this many subtotals at a time.
_STRIDE = 16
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

    def __init__(self, ruleset: RuleSet, values: Floats) -> None:
        self.ruleset = ruleset
        self._outcomes = outcomes_of(ruleset)
        #: By shape and upper subtotal. They include the bonus even when that is already earned.
        self._values, self._width = values.reshape(-1), values.shape[1]
        arrays = self._outcomes.arrays
        self._steps = arrays.step * self._width + arrays.upper
        self._gains = arrays.gain.astype(np.float64)

    @property
    def value(self) -> float:
        """The best average score of a whole game."""
        return self.to_come(self.ruleset.blank_card())

    def to_come(self, card: Card) -> float:
        """The points still to come at the start of a turn. An earned bonus is not among them."""
        shape, upper = self._outcomes.standing(card)
        return self._values.item(shape * self._width + upper) - self._earned(upper)

    def turn(self, card: Card) -> TurnValues:
        """The values of a turn on a card with an open box, this turn's points included."""
        return TurnValues(self._outcomes, self.after(card))

    def after(self, card: Card) -> Values:
        """The points to come if the turn ends in each outcome; minus infinity where it cannot."""
        shape, upper = self._outcomes.standing(card)
        cells = self._steps + (shape * self._width + upper)
        worth = self._values.take(cells, mode="clip") + self._gains
        return np.where(self._outcomes.on_offer(shape), worth - self._earned(upper), -np.inf)

    def _earned(self, upper: int) -> int:
        return self._outcomes.bonus if upper >= self._outcomes.bonus_at else 0


def solitaire(
    ruleset: RuleSet, fresh: bool = False, progress: Progress | None = None, daring: float = 0.0
) -> Solitaire:
    """The rule set solved, from the cache if it is there and not `fresh`.

    `daring` is the appetite for risk. Unless it is 0, play maximises the mean of
    exp(daring * points), and the values are certainty equivalents. Below zero it avoids risk.

    Raises RollwiseError for rules that the solver does not model: see `supports`.
    """
    outcomes = outcomes_of(ruleset)
    values = cache.values(
        _key(ruleset, daring),
        lambda: solve(outcomes, daring, progress),
        fresh=fresh,
        progress=progress,
    )
    return Solitaire(ruleset, values)


def is_solved(ruleset: RuleSet, risk: float = 0.0) -> bool:
    """Whether `solitaire` would only have to load its values."""
    return cache.is_stored(_key(ruleset, risk))


def warm_up(ruleset: RuleSet) -> None:
    """Load whatever code will solve these rules, so that timing a solve counts the solve alone."""
    outcomes = outcomes_of(ruleset)
    layers = _jobs_by_open_boxes(outcomes)
    ones = np.ones(len(outcomes.place), np.float32)
    _backend(layers).fill_shapes(_blank_values(outcomes), layers[0], outcomes, ones, ones)


@lru_cache(maxsize=128)
def _key(ruleset: RuleSet, risk: float) -> str:
    title = f"yacht {ruleset.name}" + (" spread" if risk else "")
    return cache.key(title, (type(ruleset), ruleset, float(risk)), VERSION)


def solve(outcomes: Outcomes, risk: float = 0.0, progress: Progress | None = None) -> Floats:
    """The values by shape and upper subtotal, from the full card backwards. It stores nothing."""
    tell = progress or (lambda _: None)
    tell(0.0)
    gains = np.append(outcomes.arrays.gain, outcomes.bonus)
    # Until the last step, a value with some risk is the mean of (exp(risk * points) - 1) / risk.
    # Gaining points takes a value v to add + scale * v. The last entry of each is the bonus's.
    add = (np.expm1(risk * gains) / risk if risk else gains).astype(np.float32)
    scale = np.exp(risk * gains).astype(np.float32)
    values, goal = _blank_values(outcomes), outcomes.bonus_at
    values[[0, outcomes.extra_pays], goal:] = add[-1]
    layers = _jobs_by_open_boxes(outcomes)
    backend = _backend(layers)

    def work(jobs: Ints) -> None:
        backend.fill_shapes(values, jobs, outcomes, add, scale)
        # The subtotals that were not solved have the same future as one that was.
        shapes, first, last = jobs.T
        no_bonus, subtotals = values[shapes, first], np.arange(goal)
        earned = np.where(last == goal, values[shapes, last], add[-1] + scale[-1] * no_bonus)
        solved = (first[:, None] <= subtotals) & (subtotals <= last[:, None])
        values[shapes, :goal] = np.where(solved, values[shapes, :goal], no_bonus[:, None])
        values[shapes, goal:] = earned[:, None]

    done, total = 0, sum(map(len, layers))
    for layer in layers:
        on_every_core(work, np.array_split(layer, -(-len(layer) // _SHAPES_A_JOB)))
        done += len(layer)
        tell(done / total)
    if risk:
        values *= risk
        np.log1p(values, out=values)
        values /= risk
    return values


def _blank_values(outcomes: Outcomes) -> Floats:
    """A row goes one upper box past the bonus, and a spare row follows the last.

    That way neither a look-up nor the kernel's stride needs a limit.
    """
    width = outcomes.bonus_at + max(outcomes.arrays.upper.max() + 1, _STRIDE)
    rows = outcomes.all_open + outcomes.extra_pays + 2
    return np.zeros((rows, width + -width % _STRIDE), np.float32)


def _jobs_by_open_boxes(outcomes: Outcomes) -> list[Ints]:
    """Each shape with the first and last subtotals worth solving, by its number of open boxes.

    The first is the highest that cannot reach the bonus, and an earned bonus just adds to its
    value. Where even 0 can reach the bonus, the subtotal that earns it is solved as well.
    """
    shapes, goal = outcomes.shapes(), outcomes.bonus_at
    to_come = outcomes.upper_most[shapes & UPPER_BOXES]
    first = np.maximum(goal - 1 - to_come, 0)
    last = np.minimum(outcomes.upper_most[~shapes & UPPER_BOXES], goal - (to_come < goal))
    jobs = np.column_stack([shapes, first, last])
    open_boxes = np.bitwise_count(shapes & outcomes.all_open)
    return [jobs[open_boxes == count] for count in range(1, len(outcomes.scores) + 1)]


def _backend(layers: list[Ints]) -> Backend:
    return for_solitaire(sum(int((jobs[:, 2] - jobs[:, 1] + 1).sum()) for jobs in layers))
