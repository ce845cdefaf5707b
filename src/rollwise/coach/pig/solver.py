"""Getting Pig's win chances."""

from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from rollwise.coach.advice import SeatValues
from rollwise.coach.solution import SolveResult, chances_at_the_start
from rollwise.coach.solver import Costs, NoSolverError, Solver, no_solver
from rollwise.games.game import ROLL, Move, rotated
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.solvers import Needs, Progress
from rollwise.solvers.cores import core_count
from rollwise.solvers.pig import is_exact, is_solved, solve_seconds, supported_model
from rollwise.solvers.pig.model import TurnModel, fits_at
from rollwise.solvers.rule_checks import has_own_play
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds

#: A solve of more CPU seconds than this runs only when it is asked for.
LONGEST_UNASKED = 10
_NUMBA_BYTES = 150 * 2**20


class PigSolver(Solver[PigState, "PigOdds"]):
    game: Pig

    @cached_property
    def model(self) -> TurnModel:
        return supported_model(self.game)

    @cached_property
    def _is_long(self) -> bool:
        return solve_seconds(self.model) > LONGEST_UNASKED

    @property
    def available(self) -> bool:
        return not self._is_long or self.stored

    @property
    def exact(self) -> bool:
        return is_exact(self.game)

    @cached_property
    def _has_own_play(self) -> bool:
        return has_own_play(self.game, Pig)

    @property
    def stored(self) -> bool:
        return self.ready or is_solved(self.game)

    @property
    def costs(self) -> Costs:
        goal, seats = self.game.goal, self.game.seats
        turn = seats * (4e-5 + goal * 2.5e-7)
        if self.game.equal_turns:
            turn = seats * (2e-4 + goal * 1e-6)
        elif self.game.two_dice:
            turn *= 4
        return Costs(solve_seconds(self.model), turn, move=8e-5)

    @property
    def long_solve(self) -> Needs | None:
        needs = self.needs()
        return needs and needs._replace(seconds=solve_seconds(self.model), cores=1)

    def needs(self, fresh: bool = False) -> Needs | None:
        if not self._is_long or (self.stored and not fresh):
            return None
        cores, table = core_count(), 8 * self.game.goal**2 * (2 if self.game.equal_turns else 1)
        seconds, memory = solve_seconds(self.model) / cores, _NUMBA_BYTES + 3 * table
        return Needs(seconds, cores, memory, table, done=0.0, resumes=False)

    def _warm_up(self, solving: bool) -> None:
        import_module("rollwise.solvers.pig.equal_turns")
        if solving and not self.model.all_or_nothing:
            from rollwise.solvers.pig.values import warm_up

            warm_up(self.model)

    def _load(self, fresh: bool, progress: Progress | None) -> "PigOdds":
        from rollwise.solvers.pig.equal_turns import EqualTurnsOdds
        from rollwise.solvers.pig.odds import PigOdds

        return (EqualTurnsOdds if self.game.equal_turns else PigOdds)(self.game, fresh, progress)

    def refusal(self) -> NoSolverError:
        return NoSolverError(
            msg(
                "These rules take about {seconds:,.0f} s to solve, so they have no hints and no "
                "review yet. To solve them, run rollwise solve pig with these rules in a terminal.",
                seconds=solve_seconds(self.model),
            )
        )

    def move_values(self, state: PigState) -> dict[Move, SeatValues]:
        """Raises NoSolverError where a subclass of Pig plays in a way of its own."""
        _, turn_score, seat = state
        assert seat is not None
        if self._has_own_play and not fits_at(self.game, self.model, state):
            raise no_solver(self.game)
        turn, score = self.solved.at(state)
        roll, hold = (
            tuple(player[score] for player in rotated(players, -seat))
            for players in (turn.roll, turn.hold)
        )
        if not turn_score:
            return {ROLL: roll}
        return {HOLD: hold, ROLL: roll} if turn.holds[score] else {ROLL: roll, HOLD: hold}

    def _result(self) -> SolveResult:
        return chances_at_the_start(self.move_values(self.game.start())[ROLL], self.exact)
