"""Grading a lone player's moves in Yacht. A loss within an estimate's error is forgiven."""

from rollwise.coach.advice import Advice
from rollwise.coach.grader import Grader
from rollwise.coach.grades import ERRORS, Grade
from rollwise.coach.wording import amount, hedged_percent, percent
from rollwise.coach.yacht.points import PointsSolver
from rollwise.coach.yacht.reasons import doing, subject, why_better
from rollwise.games.game import Move
from rollwise.games.yacht import YachtState
from rollwise.text.messages import msg

#: How far estimated points may overstate a move's loss: see docs/contributing/solvers.md.
POINTS_ERROR = 3.0
#: The same for an estimated chance. docs/contributing/coach.md has the measurement.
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
        best_average = advice.of(next(iter(points))).move
        if points[best_average] - points[move] < 0.1 or not advice.of(best_average).loss:
            return ""
        return msg(
            "It averages {points} less than {move}, but adds {chance}.",
            points=amount("points", points[best_average] - points[move]),
            move=doing(best_average),
            chance=amount("chance", advice.of(best_average).loss, advice.exact),
        )
