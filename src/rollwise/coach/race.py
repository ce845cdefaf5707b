"""The race's coach. There is nothing to choose, so it only tells the chances."""

from collections.abc import Mapping
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING

from rollwise.coach.advice import SeatValues
from rollwise.coach.base import UNCHECKED, Coach
from rollwise.coach.positions import PositionReader, me_and_them
from rollwise.coach.solution import SolveResult, chances_at_the_start
from rollwise.coach.solver import Solver
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import ROLL, Game, Move
from rollwise.games.options import Option
from rollwise.games.parsing import as_word, parse_number
from rollwise.games.race import Pawn, Race, RaceState
from rollwise.solvers import Progress
from rollwise.solvers.race.model import fits_at, is_checked, pawn_moves
from rollwise.text.messages import joined, msg

if TYPE_CHECKING:
    from rollwise.solvers.race.odds import RaceOdds


class RaceSolver(Solver[RaceState, "RaceOdds"]):
    game: Race

    @cached_property
    def exact(self) -> bool:
        return is_checked(self.game)

    def chances(self, state: RaceState) -> SeatValues:
        """Raises NoSolverError where a subclass of the race moves a pawn in a way of its own."""
        if not (self.exact or fits_at(self.game, pawn_moves(self.game) or {}, state)):
            raise self.refusal()
        return self.solved.chances(state)

    def _warm_up(self, solving: bool) -> None:
        import_module("rollwise.solvers.race.odds")

    def _load(self, fresh: bool, progress: Progress | None) -> "RaceOdds":
        from rollwise.solvers.race.odds import RaceOdds

        return RaceOdds(self.game)

    def _result(self) -> SolveResult:
        result = chances_at_the_start(self.chances(self.game.start()), self.exact)
        turns, hits = self.solved.turns, self.solved.hole_hits
        averages = msg(
            "One pawn run to the end averages {turns:.2f} turns and {hits:.2f} hole hits.",
            turns=turns,
            hits=hits,
        )
        return result._replace(
            sentence=joined([result.sentence, averages]),
            details={**result.details, "turns": turns, "hole_hits": hits},
        )


class RaceReader(PositionReader[RaceState]):
    game: Race
    options = (
        Option(
            "me",
            "text",
            "Your block: 0 is just before block 1, out is not yet let in.",
            "N",
            label=msg("Your block"),
            hint=msg("0 is just before block 1; out is not let in yet"),
            default="out",
        ),
        Option(
            "them",
            "list",
            "Your opponent's block, or several in the order of play.",
            "N",
            label=msg("Their block"),
            hint=msg("For several: 4, 12, in order of play"),
            default="out",
        ),
    )

    def read(self, position: Mapping[str, object]) -> tuple[Race, RaceState]:
        read_pawn = partial(_read_pawn, self.game)
        pawns = me_and_them(position, msg("your block"), msg("their block"), read_pawn)
        with about("them"):
            return self.game.resized(len(pawns)), RaceState(pawns)


class RaceCoach(Coach[RaceState, "RaceOdds"]):
    solver: RaceSolver
    solver_type = RaceSolver
    reader_type = RaceReader

    @classmethod
    def supports(cls, game: Game[RaceState]) -> bool:
        return isinstance(game, Race) and pawn_moves(game) is not None

    @property
    def note(self) -> str:
        if not self.exact:
            return UNCHECKED
        return msg("Values are exact chances of winning. The dice alone decide the race.")

    def move_values(self, state: RaceState) -> dict[Move, SeatValues]:
        return {ROLL: self.solver.chances(state)}


def _read_pawn(game: Race, typed: object, what: str) -> Pawn:
    if typed is None or as_word(typed, msg("a block")) == "out":
        return None
    block = parse_number(typed, 0, game.length - 1, msg("Unless it is out, {what}", what=what))
    if block in game.holes:
        raise UnreadableError(
            msg("No pawn rests on block {block}: that hole sends it to block 1.", block=block)
        )
    return block
