"""Yacht's three coaches: for the best average, to beat opponents, and to reach a target.

All three give `values` in points, so a game's account is always in points. They differ in what
their advice ranks moves by.
"""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from rollwise.coach.advice import Advice, Chances, Choice, SeatValues, ranked
from rollwise.coach.base import Coach, shares_of_the_win
from rollwise.coach.bots.yacht import YachtBots
from rollwise.coach.grader import Grader
from rollwise.coach.grades import Unit
from rollwise.coach.yacht.chances import chance_now, ranked_chances
from rollwise.coach.yacht.points import PointsSolver
from rollwise.coach.yacht.position import YachtReader
from rollwise.coach.yacht.target import TargetSolver
from rollwise.coach.yacht.winning import WinningSolver
from rollwise.games.game import ROLL, Game, Move
from rollwise.games.yacht import Yacht, YachtState
from rollwise.solvers import yacht as solvers
from rollwise.solvers.rule_checks import has_own_play
from rollwise.solvers.yacht import sizes
from rollwise.text.messages import joined, msg

if TYPE_CHECKING:
    from rollwise.solvers.yacht.solitaire import Solitaire  # noqa: F401

#: It names no command or button, because every front end shows it.
_UNSOLVED = msg("Making them all exact takes a long solve, which has not been run.")
_IN_ORDER_OF_POINTS = msg("No move changes that, so they are in order of points.")
_POINTS = msg("Values are the points still to come, this turn's included, on average.")
_EXACT = msg("Values are exact chances of winning, with a tie as half a win.")
_ESTIMATED = msg("Values are estimated chances of winning, with a tie as half a win.")


class YachtCoach(Coach[YachtState, "Solitaire"]):
    """For one player who wants the best average."""

    game: Yacht
    solver: PointsSolver
    solver_type = PointsSolver
    reader_type = YachtReader
    unit = "points"

    @classmethod
    def supports(cls, game: Game[YachtState]) -> bool:
        assert isinstance(game, Yacht)
        # The solvers read only the rule set, so they cannot see a rule that a subclass adds.
        return not has_own_play(game, Yacht, "offers") and solvers.supports(game.ruleset)

    @classmethod
    def for_game(cls, game: Game[YachtState]) -> "YachtCoach":
        assert isinstance(game, Yacht)
        if game.target is not None:
            return TargetCoach(game)
        return WinningCoach(game) if game.seats > 1 else YachtCoach(game)

    @cached_property
    def bots(self) -> YachtBots:
        return YachtBots(self.game, self.solver, self.solver.turn, self.solver.best_move)

    @cached_property
    def grader(self) -> Grader[YachtState]:
        from rollwise.coach.yacht.graders import PointsGrader  # The graders load NumPy.

        return PointsGrader(self.solver)

    def values(self, state: YachtState) -> SeatValues:
        return self.solver.final_totals(state)

    def move_values(self, state: YachtState) -> dict[Move, SeatValues]:
        final_totals = self.solver.outlook(state.cards, state.to_move or 0).with_to_come
        return {move: final_totals(points) for move, points in self.solver.points(state).items()}

    def choice(self, state: YachtState, move: Move) -> Choice:
        # A throw has dozens of moves, and only two of them need every seat's value.
        points, seat = self.solver.points(state), state.to_move or 0
        best, final_totals = next(iter(points)), self.solver.outlook(state.cards, seat).with_to_come
        after_best = final_totals(points[best])
        after_move = after_best if move == best else final_totals(points[move])
        loss = max(after_best[seat] - after_move[seat], 0.0)
        return Choice(best, len(points) == 1, after_best, after_move, loss)

    @property
    def note(self) -> str:
        if not self.exact:
            return joined([msg("Values are estimated final totals, on average."), self._when_exact])
        return msg("Values are final totals on average, exact with perfect play from here on.")

    def _advise(self, state: YachtState, to_grade: Move | None) -> Advice:
        if self.solver.has_exact_points(state):
            if self.exact or state.dice:
                points = self.solver.points(state)
            else:  # Between turns, `points` stays an estimate for one box longer than a turn does.
                points = {ROLL: self.solver.turn(state.card).value}
            return Advice("points", True, ranked(points, None, to_grade), _POINTS)
        note = msg("Values are estimates of the points still to come, this turn's included.")
        moves = ranked(self.solver.points(state), None, to_grade)
        return Advice("points", False, moves, joined([note, self._when_exact]))

    @property
    def _when_exact(self) -> str:
        boxes = sizes.end_boxes(self.game.ruleset)
        end = msg("They are exact in the last {boxes} boxes.", boxes=boxes)
        return joined([end, _UNSOLVED]) if self.solver.long_solve else end

    def chances(self, state: YachtState, quick: bool = False) -> Chances | None:
        return None


class WinningCoach(YachtCoach):
    """Against opponents: moves are ranked by the chance of winning."""

    solver: WinningSolver
    solver_type = WinningSolver

    def __init__(self, game: Yacht) -> None:
        super().__init__(game)
        # The account asks about a move that gave up points, and then its verdict does.
        self._advice = lru_cache(4)(self._new_advice)

    @cached_property
    def grader(self) -> Grader[YachtState]:
        from rollwise.coach.yacht.win_grader import WinningGrader

        return WinningGrader(self.solver)

    def chances(self, state: YachtState, quick: bool = False) -> Chances | None:
        seat = state.to_move
        if seat is None:
            return Chances(shares_of_the_win(self.game, state), True)
        if quick and not self.solver.has_chances_at_hand(state):
            return None
        turn = self.solver.win_turn(state)
        mine = chance_now(turn, state)
        found = [(1 - mine) * share for share in self.solver.shares(state.cards, seat)]
        found[seat] = mine
        return Chances(tuple(found), turn.exact)

    @property
    def advice_unit(self) -> Unit:
        return "win"

    @property
    def note(self) -> str:
        return joined([super().note, msg("Choices are graded by the chance of winning.")])

    def _advise(self, state: YachtState, to_grade: Move | None) -> Advice:
        return self._advice(state, to_grade)

    def _new_advice(self, state: YachtState, to_grade: Move | None) -> Advice:
        turn, points = self.solver.win_turn(state), self.solver.points(state)
        note = _EXACT if turn.exact else _ESTIMATED
        wins = ranked_chances(turn, state, points)
        if len(wins) > 1 and len(set(wins.values())) == 1:
            note = joined([note, _IN_ORDER_OF_POINTS])
        moves, exact_points = ranked(wins, points, to_grade), self.solver.has_exact_points(state)
        return Advice("win", turn.exact, moves, note, exact_points=exact_points)


class TargetCoach(YachtCoach):
    """For one player with a target: moves are ranked by the chance of reaching it."""

    solver: TargetSolver
    solver_type = TargetSolver

    @cached_property
    def grader(self) -> Grader[YachtState]:
        from rollwise.coach.yacht.graders import TargetGrader

        return TargetGrader(self.solver)

    def settled(self, state: YachtState) -> str:
        if self.solver.is_reached(state):
            return msg("The target of {total} is reached.", total=self.solver.target)
        if self.solver.is_out_of_reach(state):
            return msg("The target of {total} is out of reach.", total=self.solver.target)
        return ""

    def chances(self, state: YachtState, quick: bool = False) -> Chances | None:
        """The chance of reaching the target."""
        if settled := self.settled(state):
            return Chances((float(self.solver.is_reached(state)),), True, settled)
        if quick:
            return None
        turn = self.solver.target_turn(state.card)
        return Chances((chance_now(turn, state),), turn.exact)

    @property
    def advice_unit(self) -> Unit:
        return "chance"

    @property
    def note(self) -> str:
        graded = msg(
            "Choices are graded by the chance of reaching {total}.", total=self.solver.target
        )
        return joined([super().note, graded])

    def _advise(self, state: YachtState, to_grade: Move | None) -> Advice:
        points, exact_points = self.solver.points(state), self.solver.has_exact_points(state)
        if settled := self.settled(state):
            certain = dict.fromkeys(points, float(self.solver.is_reached(state)))
            moves = ranked(certain, points, to_grade)
            note = joined([settled, _IN_ORDER_OF_POINTS])
            return Advice("chance", True, moves, note, settled, exact_points)
        turn = self.solver.target_turn(state.card)
        chances = ranked_chances(turn, state, points)
        need = self.solver.target - self.game.ruleset.total(state.card)
        if turn.exact:
            said = [msg("Values are exact chances of {points} or more from here.", points=need)]
        else:
            said = [msg("Values are estimated chances of {points} or more from here.", points=need)]
            said += [_UNSOLVED] * bool(self.solver.long_solve)
        if len(chances) > 1 and len(set(chances.values())) == 1:
            said.append(_IN_ORDER_OF_POINTS)
        moves = ranked(chances, points, to_grade)
        return Advice("chance", turn.exact, moves, joined(said), exact_points=exact_points)
