"""Getting Yacht's values in points: what each card and each move averages with perfect play."""

import time
from functools import cached_property, lru_cache
from operator import add, itemgetter
from typing import TYPE_CHECKING, NamedTuple

from rollwise.coach.advice import SeatValues
from rollwise.coach.solution import Distribution, SolveResult
from rollwise.coach.solver import Costs, Solver
from rollwise.games.game import ROLL, Move, replaced
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.rulesets import Card
from rollwise.solvers import Needs, Progress
from rollwise.solvers.yacht import sizes
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from rollwise.solvers.yacht.solitaire import Solitaire
    from rollwise.solvers.yacht.turn.values import TurnValues


class Outlook(NamedTuple):
    """How the seats stand before a turn's first roll."""

    #: Each seat's final total, on average.
    final_totals: SeatValues
    #: The seat to move, and its total so far.
    seat: int
    so_far: int

    def with_to_come(self, points: float) -> SeatValues:
        """The `final_totals` once the mover has so many points to come."""
        return replaced(self.final_totals, self.seat, self.so_far + points)


class PointsSolver(Solver[YachtState, "Solitaire"]):
    game: Yacht

    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        self._size = sizes.size_of(game.ruleset)
        self._exact = sizes.can_be_exact(game.ruleset)
        # A review asks about each position several times over.
        self.turn = lru_cache(32)(self._turn)
        self.outlook = lru_cache(32)(self._outlook)
        self.points = lru_cache(8)(self._points)

    @cached_property
    def solved(self) -> "Solitaire":
        """It needs no `prepare`: it solves on demand, which near the end of a game is quick."""
        from rollwise.solvers.yacht.solitaire import Solitaire

        return Solitaire(self.game.ruleset, estimate=not self._exact)

    @property
    def exact(self) -> bool:
        return self._exact

    @property
    def outdated(self) -> bool:
        return not self._size.is_quick and self._exact != sizes.can_be_exact(self.game.ruleset)

    @property
    def stored(self) -> bool:
        return self.ready or sizes.is_solved(self.game.ruleset)

    def is_quick(self, state: YachtState) -> bool:
        return self.ready or all(sizes.is_end(self.game.ruleset, card) for card in state.cards)

    @property
    def costs(self) -> Costs:
        rules, size = self.game.ruleset, self._size
        solve = 0.15 + size.seconds if size.is_quick else sizes.estimate_seconds(rules)
        # Under large rules, the last boxes of each card are solved by themselves.
        end = 0 if size.is_small else 0.04 * self.game.seats
        return Costs(solve, turn=0.0003 * sizes.effort(rules), end=end * sizes.effort(rules))

    @property
    def long_solve(self) -> Needs | None:
        if self._exact or not self._size.is_in_reach:
            return None
        seconds, memory = self._size
        return Needs(seconds, 1, memory, memory, 0.0)

    def needs(self, fresh: bool = False) -> Needs | None:
        from rollwise.solvers.yacht.solitaire import long_solve

        return long_solve(self.game.ruleset).needs(fresh) if self._is_long(fresh) else None

    def _is_long(self, fresh: bool) -> bool:
        return self._size.is_in_reach and not self._size.is_quick and (fresh or not self._exact)

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> SolveResult:
        from rollwise.solvers.yacht.solitaire import long_solve

        if not self._is_long(fresh):
            return super().solve(fresh, progress)
        began = time.perf_counter()
        long_solve(self.game.ruleset).solve(fresh, progress)
        return PointsSolver(self.game).solve()._replace(seconds=time.perf_counter() - began)

    def distribution(self, asked: bool = False, progress: Progress | None = None) -> Distribution:
        from rollwise.solvers.yacht.totals.distribution import exact_totals
        from rollwise.solvers.yacht.totals.gamma import estimated_totals

        rules = self.game.ruleset
        if sizes.has_distribution(rules, asked):
            return Distribution(exact_totals(rules, progress=progress).tolist(), True)
        return Distribution(estimated_totals(rules).tolist(), False)

    @property
    def distribution_seconds(self) -> float:
        return sizes.distribution_seconds(self.game.ruleset)

    def _warm_up(self, solving: bool) -> None:
        from rollwise.solvers.yacht.points.backwards import warm_up

        if solving and self._size.is_quick:
            warm_up(self.solved.layout)

    def _load(self, fresh: bool, progress: Progress | None) -> "Solitaire":
        self.solved.prepare(fresh, progress)
        return self.solved

    def _result(self) -> SolveResult:
        value = self.solved.to_come(self.game.ruleset.blank_card())
        if self._exact:
            said = msg("Perfect play averages {points:.4f} points.", points=value)
            return SolveResult(value, True, said, {})
        said = msg(
            "Perfect play averages an estimated {points:.0f} points. These rules are too large to "
            "solve whole, so only the end of each game is exact.",
            points=value,
        )
        return SolveResult(value, False, said, {})

    # Reading the values

    def _turn(self, card: Card) -> "TurnValues":
        return self.solved.turn(card)

    def final_totals(self, state: YachtState) -> SeatValues:
        """Each seat's final total, on average."""
        outlook = self.outlook(state.cards, state.to_move or 0)
        if not state.dice:
            return outlook.final_totals
        return outlook.with_to_come(self.turn(state.card).rolled(state.dice, state.rolls_left))

    def _outlook(self, cards: tuple[Card, ...], seat: int) -> Outlook:
        totals = self.game.totals(cards)
        return Outlook(tuple(map(add, totals, map(self.solved.to_come, cards))), seat, totals[seat])

    def _points(self, state: YachtState) -> dict[Move, float]:
        """The points still to come after each legal move, best first."""
        if not state.dice:
            return {ROLL: self.solved.to_come(state.card)}
        turn = self.turn(state.card)
        values = turn.moves(state.dice, state.rolls_left)
        in_order = sorted(values.items(), key=itemgetter(1), reverse=True)
        # Of equally good moves, `turn.best` comes first, so that the hint agrees with the bot.
        best = turn.best(state.dice, state.rolls_left), in_order[0][1]
        return dict((best, *in_order, best))

    def has_exact_points(self, state: YachtState) -> bool:
        return self._exact or self.solved.is_end(state.card)

    def best_move(self, state: YachtState) -> Move:
        """The hint once the dice are rolled, without ranking the other moves."""
        return self.turn(state.card).best(state.dice, state.rolls_left)
