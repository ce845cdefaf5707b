"""Grading Yacht's moves against opponents, by the chance of winning."""

from rollwise.coach.advice import Advice
from rollwise.coach.grades import Grade
from rollwise.coach.yacht.graders import CHANCE_ERROR, PointsGrader
from rollwise.coach.yacht.win_reasons import why_not_points, why_wins_more
from rollwise.coach.yacht.winning import WinningSolver
from rollwise.games.game import Move
from rollwise.games.yacht import YachtState
from rollwise.solvers.yacht.duel.whole_game import can_be_solved
from rollwise.solvers.yacht.winning import is_endgame


class WinningGrader(PointsGrader):
    _solver: WinningSolver

    def grade(self, state: YachtState, move: Move, advice: Advice) -> Grade:
        """Never blame a player for following a hint.

        With two seats, hints are estimates until the whole game is solved, and exact after that.
        It may be solved, or its values removed, between a hint and the review. So exact values
        accept the estimate's move too, and an estimate forgives a loss within its own error.
        """
        given = super().grade(state, move, advice)
        if advice.exact and given != "best" and self._is_the_estimated_hint(state, move):
            return "best"
        return given

    def _is_the_estimated_hint(self, state: YachtState, move: Move) -> bool:
        assert state.to_move is not None
        always_exact = is_endgame(self._rules, state.cards, state.to_move)
        return not always_exact and move == self._solver.best_move(state, estimate=True)

    @property
    def _chance_error(self) -> float:
        """Nothing is forgiven unless a long solve could still change the hint."""
        two_seats = self._solver.game.seats == 2
        may_change = not self._solver.exact or (two_seats and can_be_solved(self._rules))
        return CHANCE_ERROR if may_change else 0.0

    def explain(self, state: YachtState, move: Move, advice: Advice) -> str:
        if self._points_are_the_reason(state, move, advice):
            return super().explain(state, move, advice)
        turn, totals = self._solver.win_turn(state), self._solver.final_totals(state)
        return why_wins_more(self._solver.game, turn, state, move, advice, totals)

    def praise(self, state: YachtState, move: Move, advice: Advice) -> str:
        turn, totals = self._solver.win_turn(state), self._solver.final_totals(state)
        return why_not_points(self._solver.game, turn, state, move, advice, totals)
