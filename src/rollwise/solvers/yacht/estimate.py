"""Win chances where exact ones are out of reach, from the mean, spread and skew of each card.

Solving solitaire with a little daring and a little caution gives those: the sure points that are
worth as much as a gamble are mean + daring * variance / 2 + daring ** 2 * third moment / 6 + ...
Each seat's total is then taken to follow a gamma distribution of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Progress
from rollwise.solvers.yacht.solitaire import is_solved, solitaire
from rollwise.solvers.yacht.turn import Values

DARING = 0.01
_MOODS = (-DARING, 0.0, DARING)
#: Below this variance a total is certain, and what the tables show is rounding.
_CERTAIN = 0.01
_MOST_SKEW = 2.0


class _Totals(NamedTuple):
    """Some final totals, as columns."""

    mean: Values
    spread: Values
    skew: Values

    def below(self, points: Values) -> Values:
        """For each total, the chance that it ends below each of the points."""
        normal = (points - self.mean) / self.spread
        # Wilson and Hilferty: the cube root of a gamma variable is close to normal.
        normal = (np.cbrt(1 + self.skew / 2 * normal) - 1) * (6 / self.skew) + self.skew / 6
        chance: Values = 0.5 + 0.5 * np.tanh(normal * (0.797885 + 0.035677 * normal * normal))
        return chance


def prepare(ruleset: RuleSet, progress: Progress | None = None) -> None:
    """Solve or load the tables that estimates need."""
    for done, daring in enumerate(_MOODS):

        def tell(fraction: float, done: int = done) -> None:
            if progress:
                progress((done + fraction) / len(_MOODS))

        solitaire(ruleset, progress=tell, daring=daring)


def is_prepared(ruleset: RuleSet) -> bool:
    return all(is_solved(ruleset, daring) for daring in _MOODS)


def worth(ruleset: RuleSet, cards: Sequence[Card], totals: Sequence[int], seat: int) -> Values:
    """The seat's estimated win chance after each outcome of its turn."""
    moods = [solitaire(ruleset, daring=daring) for daring in _MOODS]
    after = np.array([mood.after(cards[seat]) for mood in moods])
    on_offer = after[0] > -np.inf
    to_come = np.array([[mood.to_come(card) for card in cards] for mood in moods])
    others = _totals(np.delete(totals, seat), np.delete(to_come, seat, axis=1))
    chances = np.full(len(on_offer), -np.inf)
    chances[on_offer] = _beats(_totals(totals[seat], after[:, on_offer]), others)
    return chances


def chances(ruleset: RuleSet, cards: Sequence[Card], totals: Sequence[int]) -> Values:
    """Each seat's estimated win chance between turns. They add up to about 1."""
    moods = [solitaire(ruleset, daring=daring) for daring in _MOODS]
    to_come = np.array([[mood.to_come(card) for card in cards] for mood in moods])
    seats = _totals(np.array(totals), to_come)
    below = np.maximum(seats.below(_edges(seats, seats.spread.min())), 1e-30)
    # Share the chance that the best total falls in each step among the seats, by their hazards.
    hazards = np.diff(np.log(below)).clip(0) + 1e-30
    best = np.diff(below.prod(axis=0)).clip(0)
    shares: Values = (hazards / hazards.sum(axis=0)).dot(best)
    return shares


def _totals(so_far: ArrayLike, to_come: Values) -> _Totals:
    cautious, mean, daring = to_come[:, :, None]
    variance = np.maximum((daring - cautious) / DARING, _CERTAIN)
    skew = 3 * (daring + cautious - 2 * mean) / DARING**2 / variance**1.5 * (variance > _CERTAIN)
    # The gamma's formula divides by the skew.
    skew = np.copysign(np.abs(skew).clip(1e-4, _MOST_SKEW), skew)
    return _Totals(mean + np.reshape(so_far, (-1, 1)), np.sqrt(variance), skew)


def _edges(totals: _Totals, finest: float) -> Values:
    """Steps that cover wherever the best of some totals may fall, a whole number amid each."""
    step = 2 * int(finest / 8) + 1
    low = np.floor((totals.mean - 6 * totals.spread).max()) - step / 2
    high = (totals.mean + 9 * totals.spread).max()
    return np.arange(low, high + 2 * step, step)


def _beats(mine: _Totals, others: _Totals) -> Values:
    """For each of my totals, the chance of beating all the others. A tie is half."""
    edges = _edges(others, min(mine.spread.min(), others.spread.min()))
    best = np.diff(others.below(edges).prod(axis=0))
    loses: Values = mine.below((edges[1:] + edges[:-1]) / 2).dot(best / best.sum())
    return (1 - loses).clip(0, 1)
