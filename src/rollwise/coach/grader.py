"""Grading one move against the advice for its position, and saying why."""

from typing import Generic

from rollwise.coach.advice import Advice
from rollwise.coach.grades import Grade, grade
from rollwise.games.game import Move, S


class Grader(Generic[S]):
    """Grades a legal move by its cost alone. A game's own grader adds the reasons."""

    def grade(self, state: S, move: Move, advice: Advice) -> Grade:
        cost = advice.cost(move)
        return grade(cost.unit, cost.size)

    def explain(self, state: S, move: Move, advice: Advice) -> str:
        """Why the best move beats this one."""
        return ""

    def praise(self, state: S, move: Move, advice: Advice) -> str:
        """Why a move that is graded best is right, if a player might doubt it."""
        return ""
