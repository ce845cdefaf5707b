"""What training needs to know about one game."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from rollwise.coach.base import Coach
from rollwise.coach.solver import NoSolverError
from rollwise.coach.training.chart import StrategyChart
from rollwise.games.game import Game, Json, Move, S
from rollwise.games.parsing import FACES
from rollwise.games.registry import find_part
from rollwise.text.messages import msg


class ErrorKind(NamedTuple):
    """A kind of error that a player would recognise."""

    title: str
    advice: str


#: A leak is a way of losing value: a kind of error, or slips, which each cost too little to be an
#: error. The name of a leak made of slips starts with this.
SMALL_SLIPS = "small-slips"


def is_slip(leak: str) -> bool:
    return leak.startswith(SMALL_SLIPS)


class Trainer(Generic[S]):
    """Names a game's errors, stores its puzzles and makes its chart.

    This base class has no kinds of error, so a game without a subclass has no training.
    """

    #: The keys are the names that JSON gives as `kind`.
    kinds: ClassVar[Mapping[str, ErrorKind]] = {}
    slips: ClassVar[Mapping[str, ErrorKind]] = {
        SMALL_SLIPS: ErrorKind(
            msg("Small slips"), msg("Each of these costs little, but they add up.")
        )
    }

    def __init__(self, game: Game[S]) -> None:
        self.game = game

    @property
    def applies(self) -> bool:
        """Whether there is training. A game with no choices, or with a target, has none."""
        return bool(self.kinds) and "target" not in self.game.rules

    @property
    def leaks(self) -> Mapping[str, ErrorKind]:
        return {**self.kinds, **self.slips}

    def require_values(self, coach: Coach[S, Any]) -> None:
        """Raise NoSolverError unless there can be puzzles and a chart."""
        if not self.game.has_choices:
            raise NoSolverError(
                msg("{game} has no choices, so there is nothing to learn.", game=self.game.title)
            )
        if "target" in self.game.rules:
            raise NoSolverError(msg("Training is for the best average. Leave the target out."))
        if not (self.applies and coach.has_solver):
            raise coach.solver.refusal()

    def kind_of(self, state: S, move: Move, best: Move) -> str | None:
        """Which of the `kinds` it was to make `move` in place of `best`."""
        return None

    def slip_of(self, move: Move) -> str:
        """Which of the `slips` it was to make a move that is only a shade behind the best."""
        return SMALL_SLIPS

    def turn_loss(self, coach: Coach[S, Any], level: str) -> Callable[[S, Random], float]:
        """A function that has a bot play the turn that starts at a position, and gives its loss."""
        raise NotImplementedError

    def usual_losses(self, levels: Iterable[str]) -> dict[str, float]:
        """Each bot's loss in a game against perfect play. Empty if the opponent does not matter."""
        return {}

    def write(self, state: S) -> Json:
        """A position as a puzzle that can be stored: only what its best move depends on."""
        raise NotImplementedError

    def read(self, written: Mapping[str, Any]) -> tuple[Game[S], S]:
        """A stored puzzle's position, with the game for its seats. Raises UnreadableError."""
        raise NotImplementedError

    def is_obvious(self, state: S) -> bool:
        """Whether a position is too easy to be a puzzle."""
        return False

    def chart(self, coach: Coach[S, Any], step: int | None) -> StrategyChart:
        """The strategy on one page. `step` is the gap between the totals in a grid."""
        raise NotImplementedError


def after_move(game: Game[S], state: S, move: Move, dice: Random) -> S:
    """The position after a move, with random dice for whatever it throws."""
    return game.advance(state, move, tuple(dice.choices(FACES, k=game.dice_needed(state, move))))


def trainer_for(game: Game[S]) -> Trainer[S]:
    return find_part(type(game), "trainer", Trainer)(game)
