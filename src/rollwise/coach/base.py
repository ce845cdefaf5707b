"""What every game's coach answers, and what a game gets before it has a coach of its own."""

import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from threading import Lock
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rollwise.coach.advice import Advice, Chances, SeatValues, choice_loss, ranked
from rollwise.coach.grades import Grade, Unit, grade
from rollwise.coach.solution import Distribution, SolutionDetails, SolveResult
from rollwise.coach.wording import percent
from rollwise.games.errors import IllegalMoveError, RollwiseError
from rollwise.games.game import Game, Move, Option, S, Step
from rollwise.games.parsing import parse_word
from rollwise.solvers import Needs, Progress
from rollwise.text.messages import listed, msg

DEFAULT_LEVEL = "medium"

#: The note on the values of a subclass whose rules were checked in only some positions.
UNCHECKED = msg(
    "Values are estimated chances of winning: these rules have too many positions to check."
)

#: Whatever a game's solver gives.
T = TypeVar("T")


class NoSolverError(RollwiseError):
    """A game that can be played, but has no values for a hint or a review yet."""


class Costs(NamedTuple):
    """What a coach's work is expected to take, in CPU seconds. A server charges these first."""

    #: `prepare`, when nothing is stored.
    solve: float = 0.1
    #: The values of a turn that has not been seen: a hint, or a move of a bot that needs them.
    turn: float = 0.0002
    #: Each move of a review, once its turn's values are there.
    move: float = 0.0002

    def review(self, steps: Sequence[Step[Any]]) -> float:
        """A review of these moves, and at most that for their accounts."""
        turns = 1 + sum(step.after.to_move != step.seat for step in steps)
        return turns * self.turn + len(steps) * self.move


def pseudo_random(*position: object) -> float:
    """A number from 0 to 1 that looks random but is fixed by a position, so bots are repeatable."""
    mixed = zlib.crc32(repr(position).encode()) * 0x9E3779B97F4A7C15
    return (mixed >> 32) % 2**32 / 2**32


class Coach(Generic[S, T]):
    """Puts one game's solved values to use. Safe to share between threads."""

    levels: ClassVar = ("easy", "medium", "hard", "best")
    #: The unit of `values`, and so of the account of a game.
    unit: ClassVar[Unit] = "win"
    #: How a person describes a position at a real table.
    position_options: ClassVar[tuple[Option, ...]] = ()

    def __init__(self, game: Game[S]) -> None:
        self.game = game
        self._solved: T | None = None
        self._lock = Lock()

    @classmethod
    def supports(cls, game: Game[S]) -> bool:
        """Whether its values hold for this game's rules. If not, the game gets the plain Coach."""
        return True

    @classmethod
    def for_game(cls, game: Game[S]) -> "Coach[S, T]":
        """The coach of this kind that suits a game."""
        return cls(game)

    # Bots

    def parse_level(self, text: object) -> str:
        """The level that somebody typed. Raises UnreadableError."""
        return parse_word(text, self.levels, msg("{game} bot", game=self.game.name))

    def bot(self, level: str = DEFAULT_LEVEL) -> Callable[[S], Move]:
        """A player whose move depends on the position alone. Raises UnreadableError."""
        self.parse_level(level)

        def any_move(state: S) -> Move:
            moves = self.game.legal_moves(state)
            return moves[int(pseudo_random(state) * len(moves))]

        return any_move

    def needs_values(self, level: str) -> bool:
        """Whether a bot's choices wait for `prepare`."""
        return self.has_solver

    def bot_meanwhile(self, level: str) -> Callable[[S], Move]:
        """A level as it plays without values, by rule of thumb, so that no game waits for them."""
        return Coach.bot(self, level)

    # Solving

    @property
    def has_solver(self) -> bool:
        """Whether there are values at all, and so hints and a review."""
        return type(self) is not Coach

    @property
    def exact(self) -> bool:
        """Whether `values` are exact, not estimates."""
        return True

    @property
    def ready(self) -> bool:
        """Whether the values are loaded in this process."""
        return self._solved is not None

    @property
    def stored(self) -> bool:
        """Whether `prepare` has no long solve to do."""
        return True

    @property
    def outdated(self) -> bool:
        """Whether a long solve has finished or gone since this coach chose its values."""
        return False

    def is_quick(self, state: S) -> bool:
        """Whether advice on a position comes soon enough without `prepare`."""
        return self.ready

    @property
    def long_solve(self) -> Needs | None:
        """Roughly what it takes to make estimates exact, if `solve` can. It makes no trial."""
        return None

    @property
    def costs(self) -> Costs:
        """What its work takes under these rules. `benchmarks/costs.py` checks the figures."""
        return Costs()

    def prepare(self, progress: Progress | None = None) -> None:
        """Solve the game or load its values now, so that the first hint need not."""
        if self._solved is None and self.has_solver:
            with self._lock:
                if self._solved is None:
                    self._solved = self._load(False, progress)

    @property
    def solved(self) -> T:
        """The solver's answer, prepared first if need be."""
        if self._solved is None:
            self.prepare()
            if self._solved is None:
                raise self._unsolved()
        return self._solved

    def needs(self, fresh: bool = False) -> Needs | None:
        """What `solve` will take, if that is worth a warning. Raises if it cannot be had."""
        return None

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> SolveResult:
        """The game's value. `fresh` ignores stored values."""
        self._warm_up(solving=fresh or not self.stored)
        started = time.perf_counter()
        self._solved = self._load(fresh, progress)
        seconds = time.perf_counter() - started
        values = self.values(self.game.start())
        return SolveResult(values[0], self.exact, *self._describe(values), seconds)

    def _warm_up(self, solving: bool) -> None:
        """Import and compile, so that a timed solve is the solve alone."""

    def _load(self, fresh: bool, progress: Progress | None) -> T:
        raise self._unsolved()

    def _describe(self, values: SeatValues) -> tuple[str, SolutionDetails]:
        chances = listed(percent(value, decimals=2) for value in values)
        if self.exact:
            said = msg("In order of play, the seats win {chances} of games.", chances=chances)
        else:
            said = msg(
                "In order of play, the seats win an estimated {chances} of games.", chances=chances
            )
        return said, {"chances": list(values)}

    def _unsolved(self) -> NoSolverError:
        return NoSolverError(
            msg(
                "{game} has no solver yet for these rules, so no hints and no review.",
                game=self.game.heading,
            )
        )

    # Values

    def values(self, state: S) -> SeatValues:
        """Each seat's value in a position, with perfect play from there on."""
        if state.to_move is None:
            return self._outcome(state)
        return next(iter(self.move_values(state).values()))

    def _outcome(self, state: S) -> SeatValues:
        winners = self.game.winners(state)
        return tuple((seat in winners) / len(winners) for seat in range(self.game.seats))

    def move_values(self, state: S) -> dict[Move, SeatValues]:
        """Each seat's value after each legal move and before its dice fall, best move first."""
        raise self._unsolved()

    @property
    def note(self) -> str:
        """What `values` are, and whether they are estimates."""
        if self.exact:
            return msg("Values are exact chances of winning, with perfect play from here on.")
        return msg(
            "Values are chances of winning. With {seats} seats they are estimates.",
            seats=self.game.seats,
        )

    @property
    def advice_unit(self) -> Unit:
        """The unit of hints, and so of grades."""
        return self.unit

    def advise(self, state: S) -> Advice:
        """Every legal move, best first. Raises IllegalMoveError once the game is over."""
        if state.to_move is None:
            raise IllegalMoveError(msg("The game is over."))
        return self._advise(state, state.to_move)

    def _advise(self, state: S, seat: int) -> Advice:
        values = {move: values[seat] for move, values in self.move_values(state).items()}
        return Advice(self.unit, self.exact, ranked(values), self.note)

    def settled(self, state: S) -> str:
        """A sentence once the game's target is reached or out of reach. It takes no solve."""
        return ""

    def chances(self, state: S, quick: bool = False) -> Chances | None:
        """Each seat's win chance; None for a lone player, or if `quick` and it would take time."""
        if not self.has_solver or (quick and not self.ready):
            return None
        return Chances(self.values(state), self.exact)

    def distribution(
        self, asked: bool = False, progress: Progress | None = None
    ) -> Distribution | None:
        """How perfect totals fall, in a game of points. A long solve runs only if `asked`."""
        return None

    @property
    def distribution_seconds(self) -> float:
        """What `distribution` is expected to take now, unless it is asked for a long solve."""
        return 0.0

    # Choices and positions

    def grade(self, state: S, move: Move, advice: Advice) -> Grade:
        """The grade of a legal move, against the advice for its position."""
        cost = advice.cost(move)
        return self.adjust_grade(state, move, advice, grade(cost.unit, cost.size))

    def for_the_win(self, state: S, move: Move) -> float:
        """The part of a move's lost points that bought a better chance, and so is no fault."""
        assert state.to_move is not None
        move_values = self.move_values(state)
        loss = choice_loss(move_values, move, state.to_move)
        # Chances are slow to work out, and a move that lost no points needs no excuse.
        if self.advice_unit == self.unit or not loss:
            return 0.0
        advice = self.advise(state)
        if self.grade(state, move, advice) == "best":
            return loss
        # A move that is graded in points answers only for those that the hint would have kept.
        in_points = advice.cost(move).unit == self.unit
        return choice_loss(move_values, advice.best, state.to_move) if in_points else 0.0

    def adjust_grade(self, state: S, move: Move, advice: Advice, given: Grade) -> Grade:
        """A move's grade, allowing for how far the advice can be trusted."""
        return given

    def explain(self, state: S, move: Move, advice: Advice) -> str:
        """Why the best move beats this one, in the game's words."""
        return ""

    def praise(self, state: S, move: Move, advice: Advice) -> str:
        """Why a best move is right, if it does not look it."""
        return ""

    @property
    def needs_only_the_scores(self) -> bool:
        """Whether a score pad holds all that a position between turns depends on."""
        return True

    def read_turn(self, state: S, turn: Mapping[str, object]) -> S:
        """The position that a turn has come to from its start, as a person tells it.

        The keys are among the `position_options`. Raises UnreadableError.
        """
        return state

    @classmethod
    def read_position(cls, game: Game[S], position: Mapping[str, Any]) -> tuple[Game[S], S]:
        """The position that `position_options` describe, with the game for its number of seats.

        Raises UnreadableError, with the reason, for one that cannot arise.
        """
        raise cls(game)._unsolved()
