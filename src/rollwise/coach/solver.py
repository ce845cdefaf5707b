"""Getting a game's solved values: whether they are at hand, what they cost, and solving them."""

import time
from collections.abc import Sequence
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

from rollwise.coach.solution import Distribution, SolveResult
from rollwise.games.errors import RollwiseError
from rollwise.games.game import Game, S, Step
from rollwise.solvers import Needs, Progress
from rollwise.text.messages import msg

#: The class of a game's solved values, from `rollwise.solvers`.
T = TypeVar("T")


class NoSolverError(RollwiseError):
    """A game that can be played, but has no values for a hint or a review yet."""


def no_solver(game: Game[Any]) -> NoSolverError:
    return NoSolverError(
        msg(
            "{game} has no solver yet for these rules, so no hints and no review.",
            game=game.heading,
        )
    )


class Costs(NamedTuple):
    """How many CPU seconds a coach's work should take. A server charges for a solve in advance."""

    #: `Solver.prepare`, when nothing is stored.
    solve: float = 0.1
    #: Working out the values of one turn, for a hint or for a bot's move.
    turn: float = 0.0002
    #: Reviewing one move, once its turn's values are there.
    move: float = 0.0002
    #: Solving the end of one game, which the first turn to reach it waits for.
    end: float = 0.0

    def review(self, steps: Sequence[Step[Any]]) -> float:
        """Reviewing these moves. Their accounts alone take no longer."""
        turns = 1 + sum(step.after.to_move != step.seat for step in steps)
        return turns * self.turn + len(steps) * self.move + self.end


class Solver(Generic[S, T]):
    """Loads or solves one game's values, once, and keeps them. Threads may share it.

    `prepare` gets the values that play needs, which is quick, though they may be estimates.
    `solve` is the command of that name: it may run a long solve, to make them exact.

    This base class serves a game that has no solver. A subclass gives `_load` and `_result`.
    """

    def __init__(self, game: Game[S]) -> None:
        self.game = game
        self._solved: T | None = None
        self._lock = Lock()

    @property
    def available(self) -> bool:
        """Whether `prepare` can give values."""
        return type(self) is not Solver

    @property
    def exact(self) -> bool:
        """Whether the values are exact, not estimates."""
        return True

    @property
    def ready(self) -> bool:
        """Whether the values are loaded in this process."""
        return self._solved is not None

    @property
    def stored(self) -> bool:
        """Whether `prepare` is quick, because the values are in the cache or take no time."""
        return True

    @property
    def outdated(self) -> bool:
        """Whether a long solve's values have been stored or removed since this object was made."""
        return False

    def is_quick(self, state: S) -> bool:
        """Whether advice on a position would be quick even without `prepare`."""
        return self.ready

    @property
    def costs(self) -> Costs:
        """The costs under these rules. `benchmarks/costs.py` checks the figures."""
        return Costs()

    def prepare(self, progress: Progress | None = None) -> None:
        """Load or solve the values now, so that the first hint need not."""
        if self._solved is None and self.available:
            with self._lock:
                if self._solved is None:
                    self._solved = self._load(False, progress)

    @property
    def solved(self) -> T:
        """The values, which are prepared first if need be. Raises NoSolverError."""
        if self._solved is None:
            self.prepare()
            if self._solved is None:
                raise self.refusal()
        return self._solved

    def refusal(self) -> NoSolverError:
        """The error that says why values are not `available`."""
        return no_solver(self.game)

    @property
    def long_solve(self) -> Needs | None:
        """A quick guess at what the long solve takes. None if there is none left to run."""
        return None

    def needs(self, fresh: bool = False) -> Needs | None:
        """What `solve` will take, if that is worth a warning. It may time a small part first.

        Raises RollwiseError if the game cannot be solved.
        """
        return None

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> SolveResult:
        """The game's value at the start. `fresh` ignores stored values."""
        self._warm_up(solving=fresh or not self.stored)
        started = time.perf_counter()
        self._solved = self._load(fresh, progress)
        seconds = time.perf_counter() - started
        return self._result()._replace(seconds=seconds)

    def distribution(
        self, asked: bool = False, progress: Progress | None = None
    ) -> Distribution | None:
        """How perfect play's totals are spread, in a game of points.

        If exact figures take a long solve, it is run only when the player has `asked` for them.
        """
        return None

    @property
    def distribution_seconds(self) -> float:
        """How long `distribution` should take now, without `asked`."""
        return 0.0

    def _warm_up(self, solving: bool) -> None:
        """Import and compile, so that the time which `solve` reports leaves that out."""

    def _load(self, fresh: bool, progress: Progress | None) -> T:
        raise self.refusal()

    def _result(self) -> SolveResult:
        raise self.refusal()
