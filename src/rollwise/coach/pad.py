"""The coach of a score pad. It puts each question to the coach of the pad's game."""

from collections.abc import Mapping
from typing import Any

from rollwise.coach.advice import Advice, Chances, SeatValues
from rollwise.coach.base import Coach, shares_of_the_win
from rollwise.coach.grades import Unit
from rollwise.coach.lookup import coach_for
from rollwise.coach.solver import Solver
from rollwise.games.errors import IllegalMoveError
from rollwise.games.pad import Pad, PadState
from rollwise.text.messages import msg


class PadCoach(Coach[PadState, Any]):
    game: Pad

    def __init__(self, game: Pad) -> None:
        # It has no solver of its own for the base class to make.
        self.game = game
        self.unit = self._coach.unit

    @property
    def _coach(self) -> Coach[Any, Any]:
        # Looked up each time, because a long solve replaces a game's coach.
        return coach_for(self.game.game)

    @property
    def solver(self) -> Solver[Any, Any]:  # type: ignore[override]
        return self._coach.solver

    @property
    def exact(self) -> bool:
        return self._coach.exact and self._scores_are_enough

    @property
    def _scores_are_enough(self) -> bool:
        return self._coach.reader_type(self.game.game).scores_are_enough

    @property
    def advice_unit(self) -> Unit:
        return self._coach.advice_unit

    def values(self, state: PadState) -> SeatValues:
        """Each seat's final total on average in a game of points, and otherwise its win chance."""
        if self.unit == "points":
            return self._coach.values(state.position)
        found = self.chances(state)
        return found.seats if found else self._coach.values(state.position)

    def chances(self, state: PadState, quick: bool = False) -> Chances | None:
        playing, every = self.game.playing(state.left), range(self.game.seats)
        if len(every) == 1 or not self.has_solver:
            return None
        if state.to_move is None:
            return Chances(shares_of_the_win(self.game, state), True)
        if len(playing) == 1:
            return Chances(tuple(float(seat in playing) for seat in every), True)
        game, position, seats = self.game.start_of_turn(state, state.to_move)
        if (found := coach_for(game).chances(position, quick)) is None:
            return None
        by_seat = dict(zip(seats, found.seats, strict=True))
        exact = found.exact and self._scores_are_enough
        return Chances(tuple(by_seat.get(seat, 0.0) for seat in every), exact)

    def advise(self, state: PadState) -> Advice:
        return self.advise_seat(state, state.to_move or 0, {})

    def advise_seat(self, state: PadState, seat: int, turn: Mapping[str, object]) -> Advice:
        """Advice for a seat, part of the way through its turn.

        Raises UnreadableError for a turn that cannot arise, and IllegalMoveError if the seat
        has no turn left.
        """
        if seat in state.left or self.game.has_finished(state, seat):
            raise IllegalMoveError(msg("That player has no turn left to advise on."))
        game, position, _ = self.game.start_of_turn(state, seat)
        coach, given = coach_for(game), {key: v for key, v in turn.items() if v is not None}
        return coach.advise(coach.reader_type(game).read_turn(position, given))
