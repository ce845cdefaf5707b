"""Yacht alone with a target: hints, the best bot and grades go by the chance of reaching it."""

import time
from functools import lru_cache
from typing import TYPE_CHECKING

from rollwise.coach.advice import Advice, Chances, ranked
from rollwise.coach.base import Costs
from rollwise.coach.grades import Unit
from rollwise.coach.solution import SolveResult
from rollwise.coach.wording import amount, hedged_percent, percent
from rollwise.coach.yacht.chances import clamped, ranked_chances
from rollwise.coach.yacht.points import UNSOLVED, PointsCoach
from rollwise.games.game import Move
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import most_points
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Needs, Progress
from rollwise.solvers.yacht import sizes
from rollwise.text.messages import joined, msg

if TYPE_CHECKING:
    from rollwise.solvers.yacht.solitaire import Solitaire
    from rollwise.solvers.yacht.turn.values import TurnValues


class TargetCoach(PointsCoach):
    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        assert game.target is not None
        self._target, rules = game.target, game.ruleset
        self._length = sizes.need_length(rules, rules.blank_card(), game.target)
        self._whole = sizes.need_size(rules, rules.blank_card(), self._length)
        self._is_stored = self._stored_now()
        self._target_turn = lru_cache(32)(self._new_target_turn)

    def _stored_now(self) -> bool:
        rules = self.game.ruleset
        return not self._whole.is_at_once and bool(sizes.stored_need_length(rules, self._target))

    @property
    def _is_always_exact(self) -> bool:
        return self._whole.is_at_once or self._is_stored

    @property
    def outdated(self) -> bool:
        return super().outdated or self._is_stored != self._stored_now()

    @property
    def stored(self) -> bool:
        from rollwise.solvers.yacht.totals.estimate import is_prepared

        return (
            super().stored
            if self._is_always_exact
            else self.ready or is_prepared(self.game.ruleset)
        )

    @property
    def costs(self) -> Costs:
        # One turn of each game must solve its end, and estimates take two more solves.
        alone = super().costs
        return alone._replace(solve=3 * alone.solve, turn=alone.turn + 0.1)

    def _load(self, fresh: bool, progress: Progress | None) -> "Solitaire":
        from rollwise.solvers.yacht.totals.estimate import prepare

        if not self._is_always_exact:
            prepare(self.game.ruleset, progress)
        return super()._load(fresh, progress)

    @property
    def long_solve(self) -> Needs | None:
        if self._is_always_exact or not self._whole.is_in_reach:
            return None
        return Needs(self._whole.seconds, 1, self._whole.memory, self._whole.memory // 3, 0.0)

    def needs(self, fresh: bool = False) -> Needs | None:
        from rollwise.solvers.yacht.totals.targets import stored_targets

        return stored_targets(self.game.ruleset, self._length).needs() if self.long_solve else None

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> SolveResult:
        from rollwise.solvers.yacht.totals.targets import stored_targets

        began = time.perf_counter()
        if self.long_solve or (fresh and self._is_stored):
            stored_targets(self.game.ruleset, self._length).solve(fresh, progress)
        turn = self._new_target_turn(self.game.ruleset.blank_card())
        value = clamped(turn.value)
        said = msg(
            "The best chance of a total of {total} or more is {chance}.",
            total=self._target,
            chance=hedged_percent(value, turn.exact, decimals=2),
        )
        return SolveResult(value, turn.exact, said, {}, time.perf_counter() - began)

    def _new_target_turn(self, card: Card) -> "TurnValues":
        from rollwise.solvers.yacht.totals.estimate import target_turn

        return target_turn(self.game.ruleset, card, self._target - self.game.ruleset.total(card))

    def _is_reached(self, state: YachtState) -> bool:
        return self.game.scores(state)[0] >= self._target

    def settled(self, state: YachtState) -> str:
        if self._is_reached(state):
            return msg("The target of {total} is reached.", total=self._target)
        if _highest_total(self.game.ruleset, state.cards[0]) < self._target:
            return msg("The target of {total} is out of reach.", total=self._target)
        return ""

    def chances(self, state: YachtState, quick: bool = False) -> Chances | None:
        """The chance of reaching the target."""
        if settled := self.settled(state):
            return Chances((float(self._is_reached(state)),), True, settled)
        if quick:
            return None
        turn = self._target_turn(state.card)
        chance = turn.rolled(state.dice, state.rolls_left) if state.dice else turn.value
        return Chances((clamped(chance),), turn.exact)

    @property
    def advice_unit(self) -> Unit:
        return "chance"

    @property
    def note(self) -> str:
        graded = msg("Choices are graded by the chance of reaching {total}.", total=self._target)
        return joined([super().note, graded])

    def _advise(self, state: YachtState, seat: int) -> Advice:
        points, exact_points = self._points(state), self._has_exact_points(state)
        if settled := self.settled(state):
            moves = ranked(dict.fromkeys(points, float(self._is_reached(state))), points)
            note = msg("No move changes that, so they are in order of points.")
            return Advice("chance", True, moves, joined([settled, note]), settled, exact_points)
        turn = self._target_turn(state.card)
        chances = ranked_chances(turn, state, points)
        need = self._target - self.game.ruleset.total(state.card)
        if turn.exact:
            said = [msg("Values are exact chances of {points} or more from here.", points=need)]
        else:
            said = [msg("Values are estimated chances of {points} or more from here.", points=need)]
            said += [UNSOLVED] * bool(self.long_solve)
        if len(chances) > 1 and len(set(chances.values())) == 1:
            said.append(msg("No move changes that, so they are in order of points."))
        moves = ranked(chances, points)
        return Advice("chance", turn.exact, moves, joined(said), exact_points=exact_points)

    def _best(self, state: YachtState) -> Move:
        return self.advise(state).best

    def explain(self, state: YachtState, move: Move, advice: Advice) -> str:
        from rollwise.coach.yacht.reasons import doing, subject

        if self._points_explain(state, move, advice):
            return super().explain(state, move, advice)
        return msg(
            "{move} is no worse for the average, but it reaches the target {chance} of the time, "
            "against {other} for {best}.",
            move=subject(move),
            chance=hedged_percent(advice.of(move).value, advice.exact),
            other=percent(advice.moves[0].value),
            best=doing(advice.best),
        )

    def praise(self, state: YachtState, move: Move, advice: Advice) -> str:
        from rollwise.coach.yacht.reasons import doing

        points = self._points(state)
        richest = next(iter(points))
        if points[richest] - points[move] < 0.1 or not advice.of(richest).loss:
            return ""
        return msg(
            "It averages {points} less than {move}, but adds {chance}.",
            points=amount("points", points[richest] - points[move]),
            move=doing(richest),
            chance=amount("chance", advice.of(richest).loss, advice.exact),
        )


def _highest_total(rules: RuleSet, card: Card) -> int:
    """A total that no dice can take the card beyond."""
    boxes = zip(rules.boxes, card.boxes, strict=True)
    # Under house rules, a joker can score more in a box than any dice that fit it.
    sixes = (6,) * rules.dice
    full = tuple(
        max(most_points(box, rules.dice), box.points(sixes, joker=bool(rules.joker)))
        if points is None
        else points
        for box, points in boxes
    )
    held = rules.five_alike_points(card)
    extras = 0 if held == 0 else max(card.boxes.count(None) - (held is None), 0)
    return rules.total(Card(full, card.extra + extras * rules.extra))
