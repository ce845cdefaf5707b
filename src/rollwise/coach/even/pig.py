"""Pig's chances between players of unequal strength. A person counts as the nearest bot."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from rollwise.coach import Coach, coach_for
from rollwise.coach.bots.pig import PigBots, simple_plan
from rollwise.coach.even.odds import EvenOdds, Odds, Strength
from rollwise.coach.even.search import closest
from rollwise.games.game import rotated
from rollwise.games.pig import Pig
from rollwise.solvers.arrays import Floats
from rollwise.solvers.finish import first_to_finish
from rollwise.solvers.pig import supported_model
from rollwise.solvers.pig.match_up import MOST_TURNS, first_seat_wins, sampled_wins, still_going
from rollwise.solvers.pig.turns import of_plan

#: A young child is taken to bank after two throws or so.
_CHILD = "hold-at-6"
#: Each one's share of wins against perfect play to 100, which is the scale of a player's level.
SHARES = {
    _CHILD: 0.13,
    "hold-at-8": 0.23,
    "easy": 0.33,
    "hold-at-14": 0.39,
    "medium": 0.44,
    "hard": 0.49,
}
#: The same for a bot that always holds at one turn score.
HOLDING_AT = {6: 0.13, 8: 0.23, 10: 0.30, 14: 0.39, 20: 0.46, 25: 0.48, 35: 0.45, 50: 0.34}
#: Up to these goals, every pair of totals is solved: between two bots, and with a person.
_HIGHEST_EXACT_GOAL, _HIGHEST_QUICK_GOAL = 200, 100
#: Sampled games correct the curves. Each seat gets this many wins more, to damp their noise.
_TRUST = 50


def share_by_banks(banks: Sequence[int]) -> float:
    """The share of wins of somebody who banks these points. Holding at N banks about N + 2."""
    return float(np.interp(np.mean(banks) - 2, list(HOLDING_AT), list(HOLDING_AT.values())))


class PigEvenOdds(EvenOdds):
    game: Pig

    def value_of(self, level: str) -> float:
        return SHARES[_CHILD if level == "child" else level]

    def _is_by_pairs(self, seats: Sequence[Strength]) -> bool:
        are_bots = all(isinstance(each, str) for each in seats)
        highest = _HIGHEST_EXACT_GOAL if are_bots else _HIGHEST_QUICK_GOAL
        return len(seats) == 2 and self.game.goal <= highest

    def needs(self, seats: Sequence[Strength]) -> Coach[Any, Any] | None:
        return coach_for(self.game) if "best" in seats and self._is_by_pairs(seats) else None

    def odds(self, seats: Sequence[Strength]) -> Odds:
        levels = tuple(
            each if isinstance(each, str) else min(SHARES, key=lambda at: abs(SHARES[at] - each))
            for each in seats
        )
        if not self._is_by_pairs(seats):
            return _by_curves(self.game, levels)
        odds = _by_pairs(self.game, levels)
        return odds._replace(exact=odds.exact and levels == tuple(seats))


@lru_cache(16)
def _by_pairs(game: Pig, levels: tuple[str, ...]) -> Odds:
    model, bots = supported_model(game), coach_for(game).bots
    assert isinstance(bots, PigBots)
    turns = [of_plan(model, bots.plan(level, seat)) for seat, level in enumerate(levels)]
    wins, exact = first_seat_wins(model, turns)
    return Odds(lambda given: [first := wins.item(*given), 1 - first], exact)


@lru_cache(4)
def _by_curves(game: Pig, levels: tuple[str, ...]) -> Odds:
    """An estimate, as if each raced for the goal alone. `best` differs little from `hard`.

    That misses how good players react to a leader, so games played near the even point correct it.
    """
    plain = game.from_rules(game.rules | {"equal_turns": False})
    model, most = supported_model(plain), min(MOST_TURNS, 1_000_000 // game.goal)
    plans = {each: simple_plan(plain, "hard" if each == "best" else each) for each in levels}
    turns = {level: of_plan(model, plan) for level, plan in plans.items()}
    going = {level: still_going(model, turn, most) for level, turn in turns.items()}
    # Once the quickest has surely finished, the rest of the others' curves does not matter.
    length = min(each.shape[1] for each in going.values())
    # With equal turns, moving first is no advantage.
    firsts = range(len(levels) if game.equal_turns else 1)

    def chances(weights: Floats | float, given: Sequence[int]) -> list[float]:
        curves = [going[level][at, :length] for level, at in zip(levels, given, strict=True)]
        wins = np.sum([rotated(first_to_finish(rotated(curves, at)), -at) for at in firsts], axis=0)
        wins = wins.clip(1e-300) * weights
        return list(map(float, wins / wins.sum()))

    near = closest(partial(chances, 1.0), game.possible_head_starts, len(levels))
    won = np.array(sampled_wins(model, [turns[level] for level in levels], near, firsts))
    expected = won.sum() * np.array(chances(1.0, near))
    return Odds(partial(chances, (won + _TRUST) / (expected + _TRUST)), False)
