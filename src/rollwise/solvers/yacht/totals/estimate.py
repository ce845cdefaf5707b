"""Estimated chances of a win or a target.

Each seat's final total is taken to follow its card's curve, whatever the other seats do.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Progress
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.yacht.totals.card_curves import (
    WITHOUT_A_TARGET,
    CardCurves,
    curves_of,
)
from rollwise.solvers.yacht.totals.targets import targets_for
from rollwise.solvers.yacht.turn.outcomes import Outcomes, outcomes_of
from rollwise.solvers.yacht.turn.values import TurnValues


def prepare(ruleset: RuleSet, progress: Progress | None = None) -> None:
    """Solve or load the values that estimates need."""
    curves_of(ruleset).prepare(progress)


def worth(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int], seat: int) -> Floats:
    """The seat's estimated win chance after each outcome of its turn."""
    curves = curves_of(ruleset)
    beaten = _standings(curves, tuple(cards), tuple(so_far))[1]
    offered, mine = curves.after(cards[seat], WITHOUT_A_TARGET)
    wins = mine.mean_of(beaten[seat], max(so_far) - 1 - so_far[seat])
    return _by_outcome(curves.outcomes, offered, wins)


def chances(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int]) -> Floats:
    """Each seat's estimated win chance between turns. They add up to about 1."""
    shares: Floats = np.vecdot(*_standings(curves_of(ruleset), tuple(cards), tuple(so_far)))
    return shares


@lru_cache(maxsize=8)
def _standings(
    curves: CardCurves, cards: tuple[Card, ...], so_far: tuple[int, ...]
) -> tuple[Floats, Floats]:
    """For each seat and final total: the chance of it, and the chance that it beats every other.

    The totals begin at one less than the highest so far, and end at one that nobody can reach.
    """
    lead, rows = max(so_far), list(map(curves.before, cards))
    length = max(len(row) + total for row, total in zip(rows, so_far, strict=True)) - lead + 2
    reaches = np.zeros((len(cards), length))
    for own, row, total in zip(reaches, rows, so_far, strict=True):
        rest = row[lead - total :]
        own[0], own[1 : len(rest) + 1] = 1, rest
    # Ending level with another seat counts as half.
    below = 1 - (reaches[:, :-1] + reaches[:, 1:]) / 2
    return reaches[:, :-1] - reaches[:, 1:], below[_others(len(cards))].prod(axis=1)


@lru_cache
def _others(seats: int) -> Ints:
    """A row for each seat, which lists the other seats."""
    return (np.arange(seats)[:, None] + np.arange(1, seats)) % seats


def target_turn(ruleset: RuleSet, card: Card, need: int) -> TurnValues:
    """The values of a turn, in the chance of so many more points; exact where they can be."""
    outcomes = outcomes_of(ruleset)
    if targets := targets_for(ruleset, card, need):
        chances = targets.after(card, np.array([need]))[..., 0]
        return TurnValues(outcomes, chances if ruleset.saved_rolls else chances[0])
    offered, curves = curves_of(ruleset).after(card)
    chances = _by_outcome(outcomes, offered, curves.at_least(np.array([need])))
    return TurnValues(outcomes, chances, exact=False)


def _by_outcome(outcomes: Outcomes, offered: Ints, on_offer: Floats) -> Floats:
    """Spread chances for just the outcomes on offer over all outcomes, as TurnValues takes them."""
    rows = np.minimum(on_offer, 1).reshape(-1, len(offered))
    chances = np.full((len(rows), len(outcomes.place)), -np.inf)
    chances[:, offered] = rows
    return chances if outcomes.ruleset.saved_rolls else chances[0]
