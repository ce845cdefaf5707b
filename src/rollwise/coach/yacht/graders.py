"""Grading Yacht's moves. A loss that may be only an estimate's error is forgiven."""

from rollwise.coach.advice import Advice
from rollwise.coach.grader import Grader
from rollwise.coach.grades import ERRORS, Grade
from rollwise.coach.wording import amount, hedged_percent, percent
from rollwise.coach.yacht.points import PointsSolver
from rollwise.coach.yacht.reasons import doing, subject, why_better
from rollwise.coach.yacht.target import TargetSolver
from rollwise.coach.yacht.win_reasons import why_not_points, why_wins_more
from rollwise.coach.yacht.winning import WinningSolver
from rollwise.games.game import Move
from rollwise.games.yacht import YachtState
from rollwise.solvers.yacht.duel.whole_game import can_be_solved
from rollwise.solvers.yacht.winning import is_endgame
from rollwise.text.messages import msg

#: How far estimated points may overstate a move's loss: see docs/solvers.md.
POINTS_ERROR = 3.0
#: The same for an estimated chance. docs/coach.md has the measurement.
CHANCE_ERROR = 0.0125


class PointsGrader(Grader[YachtState]):
    def __init__(self, solver: PointsSolver) -> None:
        self._solver, self._rules = solver, solver.game.ruleset

    def grade(self, state: YachtState, move: Move, advice: Advice) -> Grade:
        given = super().grade(state, move, advice)
        if given not in ERRORS or (cost := advice.cost(move)).exact:
            return given
        error = POINTS_ERROR if cost.unit == "points" else self._chance_error
        return "good" if cost.size < error else given

    @property
    def _chance_error(self) -> float:
        return CHANCE_ERROR

    def explain(self, state: YachtState, move: Move, advice: Advice) -> str:
        turn = self._solver.turn(state.card)
        return why_better(self._solver.solved, turn, state, move, advice.best)

    def _points_are_the_reason(self, state: YachtState, move: Move, advice: Advice) -> bool:
        """Whether the hint's better average is the reason to prefer it to a move."""
        points = self._solver.points(state)
        return advice.cost(move).unit == "points" or points[advice.best] > points[move] + 0.01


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
        return why_wins_more(self._rules, turn, state, move, advice, totals)

    def praise(self, state: YachtState, move: Move, advice: Advice) -> str:
        turn, totals = self._solver.win_turn(state), self._solver.final_totals(state)
        return why_not_points(self._rules, turn, state, move, advice, totals)


class TargetGrader(PointsGrader):
    def explain(self, state: YachtState, move: Move, advice: Advice) -> str:
        if self._points_are_the_reason(state, move, advice):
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
        points = self._solver.points(state)
        best_average = next(iter(points))
        if points[best_average] - points[move] < 0.1 or not advice.of(best_average).loss:
            return ""
        return msg(
            "It averages {points} less than {move}, but adds {chance}.",
            points=amount("points", points[best_average] - points[move]),
            move=doing(best_average),
            chance=amount("chance", advice.of(best_average).loss, advice.exact),
        )


def grader_for(solver: PointsSolver) -> PointsGrader:
    if isinstance(solver, WinningSolver):
        return WinningGrader(solver)
    return TargetGrader(solver) if isinstance(solver, TargetSolver) else PointsGrader(solver)
