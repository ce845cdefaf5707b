"""Getting a lone Yacht player's chances of reaching a target."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING

from rollwise.coach.solution import SolveResult
from rollwise.coach.solver import Costs
from rollwise.coach.wording import hedged_percent
from rollwise.coach.yacht.chances import clamped, ranked_chances
from rollwise.coach.yacht.points import PointsSolver
from rollwise.games.game import Move
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import most_points
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Needs, Progress
from rollwise.solvers.yacht import sizes
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from rollwise.solvers.yacht.solitaire import Solitaire
    from rollwise.solvers.yacht.turn.values import TurnValues


class TargetSolver(PointsSolver):
    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        assert game.target is not None
        self.target, rules = game.target, game.ruleset
        self._length = sizes.need_length(rules, rules.blank_card(), game.target)
        self._target_size = sizes.need_size(rules, rules.blank_card(), self._length)
        self._is_stored = self._stored_now()
        self.target_turn = lru_cache(32)(self._target_turn)

    def _stored_now(self) -> bool:
        """Whether the cache has the exact chances from a long solve."""
        if self._target_size.is_at_once:
            return False
        return bool(sizes.stored_need_length(self.game.ruleset, self.target))

    @property
    def _is_always_exact(self) -> bool:
        return self._target_size.is_at_once or self._is_stored

    @property
    def outdated(self) -> bool:
        return super().outdated or self._is_stored != self._stored_now()

    @property
    def stored(self) -> bool:
        if self._is_always_exact:
            return super().stored
        return self.ready or sizes.has_estimate(self.game.ruleset)

    @property
    def costs(self) -> Costs:
        alone, curves = super().costs, sizes.curves_seconds(self.game.ruleset)
        return alone._replace(solve=alone.solve + curves, end=alone.end + 0.2)

    def is_quick(self, state: YachtState) -> bool:
        rules, card = self.game.ruleset, state.cards[0]
        length = sizes.need_length(rules, card, self.target - rules.total(card))
        exact = super().is_quick(state) and sizes.need_size(rules, card, length).is_at_once
        return self.ready or exact

    def _load(self, fresh: bool, progress: Progress | None) -> "Solitaire":
        from rollwise.solvers.yacht.totals.estimate import prepare

        if not self._is_always_exact:
            prepare(self.game.ruleset, progress)
        return super()._load(fresh, progress)

    @property
    def long_solve(self) -> Needs | None:
        if self._is_always_exact or not self._target_size.is_in_reach:
            return None
        seconds, memory = self._target_size
        return Needs(seconds, 1, memory, memory // 3, 0.0)

    def needs(self, fresh: bool = False) -> Needs | None:
        from rollwise.solvers.yacht.totals.targets import stored_targets

        return stored_targets(self.game.ruleset, self._length).needs() if self.long_solve else None

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> SolveResult:
        from rollwise.solvers.yacht.totals.targets import stored_targets

        began = time.perf_counter()
        if self.long_solve or (fresh and self._is_stored):
            stored_targets(self.game.ruleset, self._length).solve(fresh, progress)
        turn = self._target_turn(self.game.ruleset.blank_card())
        value = clamped(turn.value)
        said = msg(
            "The best chance of a total of {total} or more is {chance}.",
            total=self.target,
            chance=hedged_percent(value, turn.exact, decimals=2),
        )
        return SolveResult(value, turn.exact, said, {}, time.perf_counter() - began)

    # Reading the values

    def _target_turn(self, card: Card) -> "TurnValues":
        from rollwise.solvers.yacht.totals.estimate import target_turn

        return target_turn(self.game.ruleset, card, self.target - self.game.ruleset.total(card))

    def is_reached(self, state: YachtState) -> bool:
        return self.game.scores(state)[0] >= self.target

    def is_out_of_reach(self, state: YachtState) -> bool:
        return _highest_total(self.game.ruleset, state.cards[0]) < self.target

    def best_move(self, state: YachtState) -> Move:
        if self.is_reached(state) or self.is_out_of_reach(state):
            return super().best_move(state)
        return next(iter(ranked_chances(self.target_turn(state.card), state, self.points(state))))


def _highest_total(rules: RuleSet, card: Card) -> int:
    """An upper bound on the card's final total."""
    boxes = zip(rules.boxes, card.boxes, strict=True)
    # Under house rules, a joker can score more in a box than any dice that fit it.
    sixes = (6,) * rules.dice
    full = tuple(
        max(most_points(box, rules.dice), box.points(sixes, joker=bool(rules.joker)))
        if points is None
        else points
        for box, points in boxes
    )
    held = rules.in_five_alike_box(card)
    extras = 0 if held == 0 else max(card.boxes.count(None) - (held is None), 0)
    return rules.total(Card(full, card.extra + extras * rules.extra))
