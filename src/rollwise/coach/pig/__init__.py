"""Pig's coach."""

from functools import cached_property
from typing import TYPE_CHECKING

from rollwise.coach.advice import SeatValues
from rollwise.coach.base import UNCHECKED, Coach
from rollwise.coach.bots.pig import PigBots
from rollwise.coach.pig.position import PigReader
from rollwise.coach.pig.reasons import PigGrader
from rollwise.coach.pig.solver import PigSolver
from rollwise.games.game import Game, Move
from rollwise.games.pig import Pig, PigState
from rollwise.solvers.pig import supports
from rollwise.solvers.pig.model import is_checked

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds  # noqa: F401


class PigCoach(Coach[PigState, "PigOdds"]):
    game: Pig
    solver: PigSolver
    solver_type = PigSolver
    reader_type = PigReader

    @classmethod
    def supports(cls, game: Game[PigState]) -> bool:
        return isinstance(game, Pig) and supports(game)

    @cached_property
    def bots(self) -> PigBots:
        return PigBots(self.game, self.solver)

    @cached_property
    def grader(self) -> PigGrader:
        return PigGrader(self.solver)

    @property
    def note(self) -> str:
        return super().note if is_checked(self.game, self.solver.model) else UNCHECKED

    def move_values(self, state: PigState) -> dict[Move, SeatValues]:
        return self.solver.move_values(state)
