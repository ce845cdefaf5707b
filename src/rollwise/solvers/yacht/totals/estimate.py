"""Estimated chances of a win or a target, taking the seats' final totals to be independent."""

from collections.abc import Sequence

import numpy as np

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Progress, part_of
from rollwise.solvers.arrays import Floats
from rollwise.solvers.yacht.sizes import is_solved, size_of
from rollwise.solvers.yacht.totals import curves
from rollwise.solvers.yacht.totals.targets import targets_for
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.solvers.yacht.turn.values import TurnValues

#: Once no card has more open boxes than this, a gamma distribution no longer fits the totals.
LAST_BOXES, LAST_BOXES_WITH_SAVED_ROLLS = 4, 2


def prepare(ruleset: RuleSet, progress: Progress | None = None) -> None:
    """Solve or load the values that estimates need."""
    needed = curves.solved_at_each_risk(ruleset)
    for done, values in enumerate(needed):
        values.prepare(progress=part_of(progress, done / len(needed), (done + 1) / len(needed)))


def is_prepared(ruleset: RuleSet) -> bool:
    estimate = not size_of(ruleset).is_small
    spreads = (is_solved(ruleset, risk, estimate) for risk in curves.risks(ruleset))
    return is_solved(ruleset) and all(spreads)


def _is_late(ruleset: RuleSet, cards: Sequence[Card]) -> bool:
    most = LAST_BOXES_WITH_SAVED_ROLLS if ruleset.saved_rolls else LAST_BOXES
    return all(card.boxes.count(None) <= most for card in cards)


def worth(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int], seat: int) -> Floats:
    """The seat's estimated win chance after each outcome of its turn."""
    of_outcomes = (
        curves.targeted_by_outcome if _is_late(ruleset, cards) else curves.gamma_by_outcome
    )
    of_seats = curves.targeted_by_seat if _is_late(ruleset, cards) else curves.gamma_by_seat
    mine = of_outcomes(ruleset, cards[seat], so_far[seat])
    others = of_seats(
        ruleset, [*cards[:seat], *cards[seat + 1 :]], [*so_far[:seat], *so_far[seat + 1 :]]
    )
    edges = _edges(others, min(mine.finest, others.finest))
    best = np.diff(others.below(edges).prod(axis=0))
    loses = mine.below((edges[1:] + edges[:-1]) / 2).dot(best / best.sum())
    return _by_outcome(ruleset, cards[seat], 1 - loses)


def target_turn(ruleset: RuleSet, card: Card, need: int) -> TurnValues:
    """The values of a turn, in the chance of so many more points; exact where they can be."""
    outcomes = outcomes_of(ruleset)
    if targets := targets_for(ruleset, card, need):
        chances = targets.after(card, np.array([need]))[..., 0]
        return TurnValues(outcomes, chances if ruleset.saved_rolls else chances[0])
    falls_short = curves.gamma_by_outcome(ruleset, card, 0).below(np.array([need - 0.5]))
    return TurnValues(outcomes, _by_outcome(ruleset, card, 1 - falls_short), exact=False)


def _by_outcome(ruleset: RuleSet, card: Card, on_offer: Floats) -> Floats:
    """Spread chances for just the outcomes on offer over all outcomes, as TurnValues takes them."""
    outcomes = outcomes_of(ruleset)
    offered = outcomes.on_offer(outcomes.read_card(card)[0])
    rows = on_offer.clip(0, 1).reshape(-1, offered.sum())
    chances = np.full((len(rows), len(offered)), -np.inf)
    chances[:, offered] = rows
    return chances if ruleset.saved_rolls else chances[0]


def chances(ruleset: RuleSet, cards: Sequence[Card], so_far: Sequence[int]) -> Floats:
    """Each seat's estimated win chance between turns. They add up to about 1."""
    of_seats = curves.targeted_by_seat if _is_late(ruleset, cards) else curves.gamma_by_seat
    seats = of_seats(ruleset, cards, so_far)
    below = seats.below(_edges(seats, seats.finest))
    # A seat wins if its total falls in some step and every other is below the middle of it.
    middle = np.maximum((below[:, 1:] + below[:, :-1]) / 2, 1e-30)
    shares: Floats = (np.diff(below).clip(0) / middle).dot(middle.prod(axis=0))
    return shares


def _edges(some: curves.FinalTotals, finest: float) -> Floats:
    """The edges of even steps across the likely totals. Each step is centred on a whole number."""
    step = 2 * int(finest / 8) + 1
    return np.arange(np.floor(some.low) - step / 2, some.high + 2 * step, step)
