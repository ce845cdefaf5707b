"""A game's adapter. The plain one is enough to simulate any game by its rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic

from rollwise.coach import Coach, coach_for
from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.game import Game, Move, S
from rollwise.solvers import Progress

if TYPE_CHECKING:
    from rollwise.lab.bots import UserBot

#: Plays a whole game to its last position, or gives None if the dice run out first.
FastPath = Callable[[Iterator[int]], S | None]
#: Plays the mover's whole turn. It takes at most TURN_DICE dice.
FastTurn = Callable[[S, Iterator[int]], S]
TURN_DICE = 512
#: Every way that a game can end, as its last position and the chance of it.
Endings = Iterator[tuple[S, float]]


class Adapter(Generic[S]):
    def __init__(self, game: Game[S]) -> None:
        self.game = game

    @property
    def coach(self) -> Coach[S, Any]:
        """The coach whose bots play, and who measures a user's bot."""
        return coach_for(self.game)

    def describe(self, state: S) -> str:
        """A position in a few words, as the seat to move sees it."""
        return repr(state)

    # Simulation

    def parse_level(self, text: object) -> str:
        """The level that somebody typed. Raises UnreadableError."""
        return self.coach.parse_level(text)

    def bot(self, level: str) -> Callable[[S], Move]:
        return self.coach.bot(level)

    def notes(self, levels: Sequence[str]) -> list[str]:
        """What a report must say about these levels."""
        return []

    def fast_path(self, levels: Sequence[str]) -> FastPath[S] | None:
        """A quicker way to play these levels, seat by seat, with the rules' own result."""
        return None

    def endings(self, bots: "Sequence[str | UserBot[S]]", progress: Progress) -> Endings[S]:
        """How a game between these seats ends, with no sampling."""
        raise UnreadableError(
            f"{self.game.title} has no exact match-ups, as two-player Pig has. Sample it instead."
        )

    # Learning environments

    def fast_turn(self, level: str) -> FastTurn[S] | None:
        """A quicker way for a level to play an agent's opponent, with the rules' own result."""
        return None

    def actions(self) -> tuple[Move, ...]:
        """Every move that is ever legal, in the order that numbers them."""
        raise self._not_encoded()

    def observe(self, state: S, seat: int) -> Sequence[int]:
        """A position as numbers, from one seat's side of the table."""
        raise self._not_encoded()

    def highest(self) -> Sequence[int]:
        """The most that each number of an observation can be. The least is 0."""
        raise self._not_encoded()

    def _not_encoded(self) -> RollwiseError:
        return RollwiseError(f"{self.game.title} has no learning environment yet.")
