"""Estimated solitaire values, for rules that take too long to solve.

The points to come are taken to be a weighted sum of a few features of the card, such as which boxes
are open. Each number of open boxes and of saved rolls has its own weights. They are fitted by least
squares to a sample of cards. Each sample's value comes from playing one exact turn, and taking the
estimate for the card that it leads to.
"""

from functools import lru_cache
from math import comb

import numpy as np

from rollwise.solvers import Progress
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.yacht.turn.in_numpy import TurnBatch
from rollwise.solvers.yacht.turn.outcomes import Outcomes, bits

#: Chances that one die ends a turn on the wanted face, from not trying to trying very hard. The
#: chance of the bonus at each is a feature.
_AIMS = (0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97)
_SAMPLE = 384
#: Turns are played with up to this many saved rolls. More are valued by extending the trend.
_MOST_SAVED = 12
#: Where the sample cannot tell features apart, their weights stay near those for one box fewer.
_RIDGE = 0.05
#: The features for pairs of boxes are scaled down by this, so their weights change less readily.
_PAIR = 0.15


class FittedValues:
    """Estimates, with the same methods as ExactValues."""

    def __init__(self, outcomes: Outcomes, weights: Floats) -> None:
        """`weights` is by the number of open boxes, by saved rolls and by feature."""
        self._outcomes, self._weights = outcomes, weights

    def to_come(self, open_set: int, upper: int, saved: int) -> float:
        return float(self.values(np.array([open_set]), np.array([upper]))[saved, 0])

    def after(self, open_set: int, upper: int, saved: int | Ints) -> Floats:
        arrays, offered = self._outcomes.arrays, self._outcomes.on_offer(open_set)
        values = np.zeros((self._weights.shape[1], len(offered)))
        values[:, offered] = self.values(
            open_set + arrays.step[offered], upper + arrays.upper[offered]
        )
        return values[saved if isinstance(saved, int) else saved[:, 0]]

    def values(self, open_sets: Ints, uppers: Ints) -> Floats:
        """By saved rolls, and by card. The cards have equally many open boxes."""
        outcomes = self._outcomes
        weights = self._weights[(open_sets.item(0) & outcomes.all_open).bit_count()]
        distinct, which = np.unique(open_sets, return_inverse=True)
        of_open_set = _open_set_features(outcomes, distinct)
        count = of_open_set.shape[1]
        values: Floats = (weights[:, :count] @ of_open_set.T)[:, which]
        values += weights[:, count:] @ _bonus_features(outcomes, open_sets, uppers).T
        return values + outcomes.bonus * (uppers >= outcomes.bonus_at)


def fit(outcomes: Outcomes, risk: float = 0.0, progress: Progress | None = None) -> Floats:
    """The weights for `FittedValues`. For `risk`, see `Solitaire`."""
    rules, arrays, random = outcomes.ruleset, outcomes.arrays, np.random.default_rng(0)
    boxes, turn = len(rules.boxes), TurnBatch(outcomes, np.arange(len(outcomes.place)))
    feature_count = _features(outcomes, *np.zeros((2, 1), np.intp)).shape[1]
    weights = np.zeros((boxes + 1, rules.most_saved(boxes) + 1, feature_count))
    fitted = FittedValues(outcomes, weights)
    for open_boxes in range(1, boxes + 1):
        if progress:
            progress((open_boxes - 1) / boxes)
        open_sets, uppers = _sample(outcomes, open_boxes, random)
        saved = min(rules.most_saved(boxes - open_boxes), _MOST_SAVED)
        levels = saved + rules.rolls if rules.saved_rolls else 1
        card, outcome = np.nonzero(outcomes.on_offer(open_sets[:, None]))
        after = fitted.values(
            open_sets[card] + arrays.step[outcome], uppers[card] + arrays.upper[outcome]
        )
        gains = after[:levels] + arrays.gain[outcome]
        base = np.bincount(card, gains[0]) / np.bincount(card)
        gains -= base[card]
        worth = np.full((levels, len(outcomes.place), len(open_sets)), -np.inf, np.float32)
        worth[:, outcome, card] = np.expm1(risk * gains) / risk if risk else gains
        means = np.array(turn.play(worth), np.float64)
        to_come = (np.log1p(risk * means) / risk if risk else means) + base
        to_come -= outcomes.bonus * (uppers >= outcomes.bonus_at)
        features = _features(outcomes, open_sets, uppers)
        normal = features.T @ features + _RIDGE * np.eye(feature_count)
        before = weights[open_boxes - 1, : len(to_come)]
        change = np.linalg.solve(normal, features.T @ (to_come - before @ features.T).T)
        _extend(weights[open_boxes], before + change.T)
    return weights


def _extend(weights: Floats, fitted: Floats) -> None:
    """Each further saved roll is taken to add a little less than the one before."""
    weights[: len(fitted)] = fitted
    step = fitted[-1] - fitted[-2] if len(fitted) > 1 else 0 * fitted[-1]
    shares = np.cumsum(0.95 ** np.arange(1, len(weights) - len(fitted) + 1))
    weights[len(fitted) :] = fitted[-1] + shares[:, None] * step


def _sample(outcomes: Outcomes, open_boxes: int, random: np.random.Generator) -> tuple[Ints, Ints]:
    """The open sets and upper subtotals of some cards like those that real play leads to."""
    rules = outcomes.ruleset
    order = random.random((_SAMPLE, len(rules.boxes))).argsort(axis=1)
    open_sets = (1 << order[:, :open_boxes]).sum(axis=1)
    may_pay = (open_sets & outcomes.five_alike == 0) & (random.random(_SAMPLE) < 0.5)
    faces = np.array(list(rules.upper_places), np.intp)
    par = min(outcomes.bonus_at / max(rules.most_upper, 1), 0.85)
    aims = (par + random.normal(0, 0.1, (_SAMPLE, 1))).clip(0, 1)
    held = random.binomial(rules.dice, aims, (_SAMPLE, len(faces))) * bits(~open_sets, len(faces))
    return open_sets | may_pay * outcomes.extra_pays, np.minimum(held @ faces, outcomes.bonus_at)


def _features(outcomes: Outcomes, open_sets: Ints, uppers: Ints) -> Floats:
    return np.hstack(
        [_open_set_features(outcomes, open_sets), _bonus_features(outcomes, open_sets, uppers)]
    )


def _open_set_features(outcomes: Outcomes, open_sets: Ints) -> Floats:
    """Each bit of an open set, each pair of bits, and how many upper boxes are open."""
    each = bits(open_sets, len(outcomes.ruleset.boxes) + 1).astype(np.float64)
    one, other = np.triu_indices(each.shape[1], 1)
    upper_open = np.bitwise_count(open_sets & outcomes.upper_boxes)[:, None] == np.arange(7)
    return np.hstack([each, (_PAIR * each)[:, one] * each[:, other], upper_open])


def _bonus_features(outcomes: Outcomes, open_sets: Ints, uppers: Ints) -> Floats:
    """Chances of the bonus, also by how many upper boxes are open; and whether it is earned."""
    upper_open, needed = open_sets & outcomes.upper_boxes, np.maximum(outcomes.bonus_at - uppers, 0)
    found = np.column_stack([_bonus_chances(outcomes)[upper_open, needed], needed == 0])
    return np.hstack([found, found * (np.bitwise_count(upper_open)[:, None] / 3 - 1)])


@lru_cache(maxsize=8)
def _bonus_chances(outcomes: Outcomes) -> Floats:
    """The chance of the bonus, by the open upper boxes, the points still needed and `_AIMS`.

    It is 0 once the bonus is earned.
    """
    dice, aims = outcomes.ruleset.dice, np.array(_AIMS)
    needs = np.arange(outcomes.bonus_at + 1)
    chances = np.zeros((1, len(needs), len(aims)))
    chances[:, 0] = 1
    for face in outcomes.ruleset.upper_places:
        with_box = sum(
            comb(dice, hits)
            * aims**hits
            * (1 - aims) ** (dice - hits)
            * chances[:, np.maximum(needs - hits * face, 0)]
            for hits in range(dice + 1)
        )
        chances = np.vstack([chances, with_box])
    chances[:, 0] = 0
    return chances
