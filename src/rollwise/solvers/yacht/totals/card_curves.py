"""The curve of any card: exact if it has only a few open boxes, and otherwise estimated."""

from functools import cached_property, lru_cache

import numpy as np

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Progress, cache, part_of
from rollwise.solvers.arrays import Floats, Floats32, Ints
from rollwise.solvers.yacht import sizes
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.totals.curves import EstimatedCurves, ExactCurves, chances_of
from rollwise.solvers.yacht.totals.fitted import Sketches, fit
from rollwise.solvers.yacht.totals.last_boxes import LastBoxes
from rollwise.solvers.yacht.totals.targets import Targets, every_target

#: A curve is for a player who knows what total to reach. Against other seats nobody does,
#: so totals spread a little wider: an estimated curve is stretched by this factor about its mean.
WITHOUT_A_TARGET = 1.03


class CardCurves:
    """Nothing is solved until it is needed."""

    def __init__(self, ruleset: RuleSet, exact_means: bool) -> None:
        self._ruleset, self._points = ruleset, Solitaire(ruleset, estimate=not exact_means)
        self.outcomes, self._last_boxes = self._points.outcomes, sizes.last_boxes(ruleset)
        self._no_bonus = _at_once(sizes.without_bonus(ruleset)) if ruleset.bonus else self._points
        self._weights: Floats32 | None = None
        # Only the mover's card changes in a turn, and every seat's curve is asked for.
        self.before = lru_cache(64)(self._before)

    @cached_property
    def _last(self) -> LastBoxes:
        return LastBoxes(self._ruleset)

    def prepare(self, progress: Progress | None = None) -> Floats32:
        """Load or solve all that the curves need. It gives the fitted weights."""
        self._points.prepare(progress=part_of(progress, 0, 0.3))
        self._no_bonus.prepare(progress=part_of(progress, 0.3, 0.4))
        self._last.prepare(part_of(progress, 0.4, 0.6))
        rules, step = self._ruleset, part_of(progress, 0.6, 1)
        self._weights = weights = cache.values(
            sizes.curves_key(rules),
            lambda: fit(_at_once(rules), _at_once(sizes.without_bonus(rules)), self._last, step),
            progress=step,
        )
        step(1)
        return weights

    def _before(self, card: Card) -> Floats:
        """A seat's chance for each need, from 0 to one that its card cannot meet."""
        open_boxes = card.boxes.count(None)
        if open_boxes <= self._last_boxes:
            chances = self._targets(card).before(card)
            return chances[: np.count_nonzero(chances) + 1].astype(np.float64)
        weights, mean = self._weights_for(open_boxes), self._points.to_come(card)
        open_set, from_bonus = self.outcomes.read_card(card)[0], mean - self._no_bonus.to_come(card)
        sketch = Sketches(np.array([open_set]), np.array([mean]), np.array([from_bonus]))
        return chances_of(sketch.quantiles(self.outcomes, weights * WITHOUT_A_TARGET)[0])

    def after(self, card: Card, stretch: float = 1) -> tuple[Ints, ExactCurves | EstimatedCurves]:
        """The outcomes that a card allows, and the curve of each.

        If rolls are saved, those curves come once for each number of rolls that may be left.
        """
        outcomes, rules, open_boxes = self.outcomes, self._ruleset, card.boxes.count(None) - 1
        arrays, goal = outcomes.arrays, outcomes.bonus_at
        open_set, upper = outcomes.read_card(card)
        [offered] = outcomes.on_offer(open_set).nonzero()
        levels = rules.rolls + card.saved if rules.saved_rolls else 1
        outcome = np.tile(offered, levels) if levels > 1 else offered
        uppers = arrays.upper[outcome] + upper
        earns = (uppers >= goal) * (outcomes.bonus * (upper < goal))
        if open_boxes <= self._last_boxes:
            targets = self._targets(card)
            stage, left = targets.stages[open_boxes], np.arange(levels).repeat(len(offered))
            later = stage.find(stage.layout.steps[outcome] + stage.layout.number(open_set), uppers)
            chances = targets.curves(open_boxes, later, left)
            return offered, ExactCurves(arrays.gain[outcome] + earns, chances)
        weights = self._weights_for(open_boxes)
        means = self._points.after(card).take(offered, axis=-1).ravel()
        without = self._no_bonus.after(card).take(offered, axis=-1).ravel()
        sketches = Sketches(arrays.step[outcome] + open_set, means, means - earns - without)
        return offered, EstimatedCurves(sketches.quantiles(outcomes, weights * stretch))

    def _weights_for(self, open_boxes: int) -> Floats32:
        weights: Floats32 = (self.prepare() if self._weights is None else self._weights)[open_boxes]
        return weights

    def _targets(self, card: Card) -> Targets:
        # Where boxes are filled in order, a score pad can still clear one out of turn.
        if self._ruleset.in_order and not self._last.covers(card, 0):
            return every_target(self._ruleset, card)
        return self._last


def _at_once(ruleset: RuleSet) -> Solitaire:
    """Solitaire whose values are the same whether or not a long solve has been run."""
    return Solitaire(ruleset, estimate=not sizes.size_of(ruleset).is_quick)


def curves_of(ruleset: RuleSet) -> CardCurves:
    return _curves_of(ruleset, sizes.can_be_exact(ruleset))


_curves_of = lru_cache(maxsize=4)(CardCurves)
