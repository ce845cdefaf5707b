"""The race in the lab."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from rollwise.games.game import ROLL, Move, rotated
from rollwise.games.race import Race, RaceState
from rollwise.lab.games.adapter import Adapter, FastPath
from rollwise.solvers.race.model import pawn_moves
from rollwise.text.messages import listed


class RaceAdapter(Adapter[RaceState]):
    game: Race

    def describe(self, state: RaceState) -> str:
        pawns, seat = state
        assert seat is not None
        mine, *theirs = ("out" if at is None else at for at in rotated(pawns, seat))
        return f"pawn {mine} against {listed(theirs)}"

    def fast_path(self, levels: Sequence[str]) -> FastPath[RaceState] | None:
        game, moves = self.game, pawn_moves(self.game)
        if moves is None:
            return None

        def play(dice: Iterator[int]) -> RaceState | None:
            pawns = list(game.start().pawns)
            for seat, die in zip(cycle(range(game.seats)), dice):
                pawns[seat] = block = moves[pawns[seat]][die]
                if block not in moves:
                    return RaceState(tuple(pawns), None)
            return None

        return play

    def actions(self) -> tuple[Move, ...]:
        return (ROLL,)

    def observe(self, state: RaceState, seat: int) -> Sequence[int]:
        pawns = rotated(state.pawns, seat)
        return (*(0 if at is None else at + 1 for at in pawns), state.to_move == seat)

    def observed(self) -> Sequence[str]:
        return ("pawn", *(f"pawn_{place}" for place in range(1, self.game.seats)), "to_move")

    def decode(self, seen: Sequence[int]) -> RaceState:
        return RaceState(tuple(at - 1 if at else None for at in seen[:-1]), 0)

    def highest(self) -> Sequence[int]:
        return (*[self.game.length + 1] * self.game.seats, 1)
