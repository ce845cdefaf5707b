"""Estimated curves, for cards with more open boxes than last_boxes.py solves.

Each quantile of a card's curve is its mean points to come, plus a weighted sum of a few features of
the card. Each number of open boxes has its own weights. They are fitted by least squares to the
cards of some sample games. Each sample's curve comes from playing one exact turn for each of many
needs, into the curves for one box fewer.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.solvers import Progress, jit, part_of
from rollwise.solvers.arrays import Flags, Floats, Floats32, Ints
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.totals import in_numpy
from rollwise.solvers.yacht.totals.curves import (
    QUANTILES,
    EstimatedCurves,
    ExactCurves,
    quantiles_of,
)
from rollwise.solvers.yacht.totals.last_boxes import LastBoxes
from rollwise.solvers.yacht.turn.in_numpy import SECONDS_A_POSITION, TurnBatch
from rollwise.solvers.yacht.turn.outcomes import Outcomes, bits

_GAMES = 384
#: Each sample is played for this many needs, a multiple of LANES.
_NEEDS = 64
#: The sample games misjudge each box by up to about so many points. So they also have the cards
#: that a weaker player leaves, and those that a good one compares.
_SLIPS = 12
#: Where rolls are saved, samples have half of those that they could, up to this many.
_SAVED = 3
#: A quantile follows a bent line as the bonus grows likelier. It bends at these shares.
_BENDS = np.linspace(0, 1, 9, dtype=np.float32)[1:, None]
_CARDS_A_JOB = 16


class Sketches(NamedTuple):
    """What an estimate knows about some cards with equally many open boxes."""

    open_sets: Ints
    #: The mean points to come, and how many of those are owed to a bonus that is not yet earned.
    means: Floats
    from_bonus: Floats

    def features(self, outcomes: Outcomes) -> Floats32:
        """A row for each feature, and a column for each card."""
        boxes = len(outcomes.scores) + 1
        masks = _sets_of_boxes(boxes)
        has: Flags = self.open_sets.astype(np.int32) & masks == masks
        if not outcomes.bonus:
            return has.astype(np.float32)
        share = np.divide(self.from_bonus, outcomes.bonus, dtype=np.float32)
        share = np.minimum(np.maximum(share, 0), 1)
        likely = has[:boxes] * share
        return np.concatenate([has, np.minimum(share, _BENDS), likely, likely * (1 - share)])

    def quantiles(self, outcomes: Outcomes, weights: Floats32) -> Floats:
        """By card and slice. `weights` is by feature and slice."""
        return self.features(outcomes).T @ weights + self.means[:, None]


@cache
def _sets_of_boxes(count: int) -> NDArray[np.int32]:
    """A column with each bit of an open set, each pair of bits, and none."""
    each = [1 << at for at in range(count)]
    return np.array([*each, *map(sum, combinations(each, 2)), 0], np.int32)[:, None]


def _stiffness(outcomes: Outcomes) -> Floats:
    """For each feature, how firmly its weights stay near those for one box fewer.

    That decides only where the sample cannot tell features apart.
    """
    boxes = len(outcomes.scores) + 1
    of_boxes = [0.05] * boxes + [2.0] * comb(boxes, 2) + [0.05]
    of_bonus = [0.001] * len(_BENDS) + [0.5] * boxes + [0.03] * boxes
    return np.array(of_boxes + of_bonus * bool(outcomes.bonus))


class _Sample(NamedTuple):
    """Some cards with equally many open boxes, and a list of every way that their turns can end."""

    cards: Sketches
    #: For each ending: the index of its card, its outcome, and its points with any bonus.
    card: Ints
    outcome: Ints
    gained: Ints
    #: The upper subtotal that each ending leaves, and its card for each number of rolls left.
    uppers: Ints
    after: list[Sketches]


def fit(
    points: Solitaire, no_bonus: Solitaire, last: LastBoxes, progress: Progress | None = None
) -> Floats32:
    """The weights, by the number of open boxes, by feature and by slice.

    `no_bonus` solves the same rules as `points`, without their bonus.
    """
    outcomes, exact = points.outcomes, len(last.stages) - 1
    boxes, samples = len(outcomes.scores), []
    for sample, done in zip(_samples(points, no_bonus), range(boxes - exact), strict=False):
        samples.append(sample)
        part_of(progress, 0, 0.2)(done / (boxes - exact))
    stiffness = np.diag(_stiffness(outcomes))
    weights = np.zeros((boxes + 1, len(stiffness), QUANTILES), np.float32)

    def curves_after(sample: _Sample, left: int, some: slice) -> ExactCurves | EstimatedCurves:
        after = Sketches._make(each[some] for each in sample.after[left])
        gained = sample.gained[some]
        open_boxes = (after.open_sets.item(0) & outcomes.all_open).bit_count()
        if open_boxes > exact:
            return EstimatedCurves(after.quantiles(outcomes, weights[open_boxes]) + gained[:, None])
        stage = last.stages[exact]
        numbers = np.array(list(map(stage.layout.number, after.open_sets.tolist())))
        cards = stage.find(numbers, sample.uppers[some])
        return ExactCurves(gained, last.curves(exact, cards, left))

    for open_boxes, sample in enumerate(reversed(samples), exact + 1):
        features = sample.cards.features(outcomes).astype(np.float64)
        before = weights[open_boxes - 1]
        quantiles = _play(outcomes, sample, curves_after)
        errors = quantiles - sample.cards.quantiles(outcomes, before)
        change = np.linalg.solve(features @ features.T + stiffness, features @ errors)
        weights[open_boxes] = before + change
        part_of(progress, 0.2, 1)((open_boxes - exact) / len(samples))
    return weights


def _play(
    outcomes: Outcomes,
    sample: _Sample,
    curves_after: Callable[[_Sample, int, slice], ExactCurves | EstimatedCurves],
) -> Floats:
    """Each card's quantiles, from the best chance that its turn gives it for each of some needs."""
    needs, levels = _needs(outcomes, sample.cards), len(sample.after)
    seconds = needs.size * levels * outcomes.effort * SECONDS_A_POSITION
    backend, chances = jit.backend(__name__, seconds, "play_columns"), np.empty(needs.shape)

    def work(first: int) -> None:
        own = chances[first : first + _CARDS_A_JOB]
        some = slice(*sample.card.searchsorted([first, first + len(own)]))
        card, (used, outcome) = sample.card[some], np.unique_inverse(sample.outcome[some])
        # An outcome that is not on offer is worth less than any chance.
        worth = np.full((levels, len(used), *own.shape), -1, np.float32)
        for left, level in enumerate(worth):
            level[outcome, card - first] = curves_after(sample, left, some).at_least(needs[card])
        played = backend.play(outcomes, used, worth.reshape(levels, len(used), -1))
        own[:] = played[-1].reshape(own.shape)

    on_every_core(work, range(0, len(needs), _CARDS_A_JOB))
    return np.array(list(map(quantiles_of, needs, chances)))


def _needs(outcomes: Outcomes, cards: Sketches) -> Ints:
    """For each card, needs from 0 to one that it cannot meet. They are closest near its mean."""
    most = bits(cards.open_sets, len(outcomes.scores)) @ outcomes.best_gains + outcomes.bonus
    means, near = cards.means, cards.means / 4 + 10
    steps = np.linspace(np.arcsinh(-means / near), np.arcsinh((most + 1 - means) / near), _NEEDS)
    needs: Ints = np.rint(means + near * np.sinh(steps)).astype(np.intp).T
    return needs


def _samples(points: Solitaire, no_bonus: Solitaire) -> Iterator[_Sample]:
    """The different cards of some games played for points, after no turn, after one, and so on."""
    outcomes, random, rules = points.outcomes, np.random.default_rng(0), points.ruleset
    games = np.tile([outcomes.all_open, 0], (_GAMES, 1))
    for filled in range(len(rules.boxes)):
        cards, card_of_game = np.unique(games, axis=0, return_inverse=True)
        saved = min(rules.most_saved(filled) // 2, _SAVED)
        sample, worth = _sample(points, no_bonus, cards, saved)
        yield sample
        slips = random.normal(0, _SLIPS, (len(rules.boxes), _GAMES)) * random.random(_GAMES)
        worth = worth[: rules.rolls, :, card_of_game] + slips[outcomes.place].astype(np.float32)
        endings = in_numpy.chances(outcomes, np.arange(len(outcomes.place)), worth)[0].sum(axis=0)
        # This picks one ending for each game, at its own chance.
        outcome = (endings / random.exponential(size=endings.shape)).argmax(axis=0)
        games += np.column_stack([outcomes.arrays.step[outcome], outcomes.arrays.upper[outcome]])
        games[:, 1] = games[:, 1].clip(max=outcomes.bonus_at)


def _sample(
    points: Solitaire, no_bonus: Solitaire, cards: Ints, saved: int
) -> tuple[_Sample, Floats32]:
    """The sample of some `cards`, each an open set and a subtotal; and its endings in points."""
    outcomes, rules, (open_sets, uppers) = points.outcomes, points.ruleset, cards.T
    arrays, goal = outcomes.arrays, outcomes.bonus_at
    card, outcome = np.nonzero(outcomes.on_offer(open_sets[:, None]))
    later_sets = open_sets[card] + arrays.step[outcome]
    later_uppers = uppers[card] + arrays.upper[outcome]
    earned = outcomes.bonus * (later_uppers >= goal)
    gained = arrays.gain[outcome] + earned * (uppers[card] < goal)
    left = np.arange(rules.rolls + saved if rules.saved_rolls else 1)[:, None]

    def to_come(solved: Solitaire, subtotals: Ints) -> Floats:
        whole, each = solved.whole, zip(open_sets.tolist(), subtotals.tolist(), strict=True)
        return np.array([whole.after(*own, left) for own in each])[card, :, outcome].T

    def turn(after: Floats) -> tuple[Floats32, Floats]:
        worth = np.full((len(left), len(outcomes.place), len(cards)), -np.inf, np.float32)
        worth[:, outcome, card] = after
        means = TurnBatch(outcomes, np.arange(len(outcomes.place))).play(worth)[-1]
        return worth, means.astype(np.float64)

    with_bonus, without = to_come(points, uppers) - earned, to_come(no_bonus, 0 * uppers)
    worth, means = turn(with_bonus + gained)
    own = Sketches(open_sets, means, means - turn(without + arrays.gain[outcome])[1])
    after = [
        Sketches(later_sets, *each) for each in zip(with_bonus, with_bonus - without, strict=True)
    ]
    return _Sample(own, card, outcome, gained, later_uppers, after), worth
