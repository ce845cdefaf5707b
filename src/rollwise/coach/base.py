"""The coach: one game's advice, with its solver, its bots and its grader."""

from functools import cached_property
from operator import is_
from typing import Any, ClassVar, Generic

from rollwise.coach.advice import Advice, Chances, Choice, Ranked, SeatValues, ranked
from rollwise.coach.bots import Bots
from rollwise.coach.grader import Grader
from rollwise.coach.grades import Unit
from rollwise.coach.positions import PositionReader
from rollwise.coach.solver import Solver, T
from rollwise.games.errors import IllegalMoveError
from rollwise.games.game import Game, Move, S
from rollwise.text.messages import msg

#: The note for a subclass of a game, when its solver could check only some positions against it.
UNCHECKED = msg(
    "Values are estimated chances of winning: these rules have too many positions to check."
)


class Coach(Generic[S, T]):
    """Gives advice from one game's solved values. Threads may share it.

    This base class serves a game that has no solver: it refuses advice, and its bots make any
    legal move. A subclass gives `solver_type` and `move_values`, and the other parts if it has any.
    """

    solver_type: ClassVar[type[Solver[Any, Any]]] = Solver
    reader_type: ClassVar[type[PositionReader[Any]]] = PositionReader
    #: The unit of `values`, and so of a game's account.
    unit: Unit = "win"

    def __init__(self, game: Game[S]) -> None:
        self.game = game
        self.solver: Solver[S, T] = self.solver_type(game)

    @classmethod
    def supports(cls, game: Game[S]) -> bool:
        """Whether its values hold for this game's rules. If not, the game gets the base class."""
        return True

    @classmethod
    def for_game(cls, game: Game[S]) -> "Coach[S, T]":
        """A new coach for a game. Yacht picks one of several classes here."""
        return cls(game)

    @cached_property
    def bots(self) -> Bots[S]:
        return Bots(self.game, self.solver)

    @cached_property
    def grader(self) -> Grader[S]:
        return Grader()

    @property
    def has_solver(self) -> bool:
        """Whether there can be hints and a review."""
        return self.solver.available

    @property
    def exact(self) -> bool:
        """Whether `values` are exact, not estimates."""
        return self.solver.exact

    @property
    def advice_unit(self) -> Unit:
        """The unit of hints, and so of grades."""
        return self.unit

    @property
    def note(self) -> str:
        """A sentence on what `values` are, and whether they are estimates."""
        if self.exact:
            return msg("Values are exact chances of winning, with perfect play from here on.")
        return msg(
            "Values are chances of winning. With {seats} seats they are estimates.",
            seats=self.game.seats,
        )

    def values(self, state: S) -> SeatValues:
        """Each seat's value in a position, with perfect play from there on."""
        if state.to_move is None:
            return shares_of_the_win(self.game, state)
        return next(iter(self.move_values(state).values()))

    def move_values(self, state: S) -> dict[Move, SeatValues]:
        """Each seat's value after each legal move and before its dice fall, best move first."""
        raise self.solver.refusal()

    def choice(self, state: S, move: Move) -> Choice:
        """How a legal move compares with the best of the `move_values`."""
        values, seat = self.move_values(state), state.to_move or 0
        best = next(iter(values))
        loss = max(values[best][seat] - values[move][seat], 0.0)
        return Choice(best, len(values) == 1, values[best], values[move], loss)

    def advise(self, state: S) -> Advice:
        """Every legal move, best first. Raises IllegalMoveError once the game is over."""
        if state.to_move is None:
            raise IllegalMoveError(msg("The game is over."))
        return self._worded(state, self._advise(state, None))

    def advice_on(self, state: S, move: Move) -> Advice:
        """Advice to grade a legal move by. For speed it may leave moves out, as `ranked` does."""
        return self._worded(state, self._advise(state, move))

    def _advise(self, state: S, to_grade: Move | None) -> Advice:
        seat = state.to_move or 0
        values = {move: values[seat] for move, values in self.move_values(state).items()}
        return Advice(self.unit, self.exact, ranked(values), self.note)

    def _worded(self, state: S, advice: Advice) -> Advice:
        moves = [each.move for each in advice.moves]
        worded = self.game.worded(state, moves)
        if all(map(is_, moves, worded)):
            return advice
        pairs = zip(worded, advice.moves, strict=True)
        return advice._replace(moves=tuple(Ranked(move, *each[1:]) for move, each in pairs))

    def chances(self, state: S, quick: bool = False) -> Chances | None:
        """Each seat's win chance; None for a lone player, or if `quick` and it would take time."""
        if not self.has_solver or (quick and not self.solver.ready):
            return None
        return Chances(self.values(state), self.exact)

    def settled(self, state: S) -> str:
        """A sentence once the game's target is reached or out of reach. It needs no solve."""
        return ""


def shares_of_the_win(game: Game[S], state: S) -> SeatValues:
    """At the end of a game: 1 for the winner and 0 for the rest. Seats that tie share the 1."""
    winners = game.winners(state)
    return tuple((seat in winners) / len(winners) for seat in range(game.seats))
