"""What the lab knows of a game beyond its rules: its encoding as numbers, and fast paths.

A fast path is a quicker way to play than move by move, with the same result on the same dice. The
plain Adapter has neither, and is enough to simulate any game.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import le
from typing import TYPE_CHECKING, Any, Generic

from rollwise.coach import Coach, coach_for
from rollwise.coach.bots import LEVELS, any_move
from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.game import Game, Move, S
from rollwise.games.parsing import parse_word, quote
from rollwise.lab.bots import Bot, UserBot
from rollwise.solvers import Progress
from rollwise.text.messages import listed

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from rollwise.lab.games.batch import Batch, DiceRows
    from rollwise.solvers.arrays import Floats, Ints

#: The level that any learner should beat. It picks a legal move by a hash of the position.
RANDOM = "random"
#: Plays a whole game to its last position, or gives None if the dice run out first.
FastPath = Callable[[Iterator[int]], S | None]
#: Plays the mover's whole turn. It takes at most TURN_DICE dice.
FastTurn = Callable[[S, Iterator[int]], S]
TURN_DICE = 512
#: Every way that a game can end, as its last position and the chance of it.
Endings = Iterator[tuple[S, float]]


def is_built_in(game: Game[S]) -> bool:
    """False for a user's own class. No fast path knows its rules, and no worker can load it."""
    return type(game).__module__.startswith("rollwise.games.")


class Adapter(Generic[S]):
    def __init__(self, game: Game[S]) -> None:
        self.game = game

    @classmethod
    def supports(cls, game: Game[S]) -> bool:
        """Whether this adapter understands the game. If not, the game gets the plain one."""
        return is_built_in(game)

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
        return parse_word(text, (*LEVELS, RANDOM), f"{self.game.name} bot")

    def parse_bot(self, bot: Bot[S]) -> str | UserBot[S]:
        """Check a level's name, or wrap a function as a UserBot. Raises UnreadableError."""
        if callable(bot):
            return UserBot(bot, self.game, self.coach, self.describe)
        if not isinstance(bot, str):
            raise UnreadableError(f"A bot is a level's name or a function, not {quote(bot)}.")
        return self.parse_level(bot)

    def bot(self, level: str) -> Callable[[S], Move]:
        return any_move(self.game) if level == RANDOM else self.coach.bots.at_level(level)

    def notes(self, levels: Sequence[str]) -> list[str]:
        """What a report must say about these levels."""
        plain = [level for level in LEVELS if level in levels]
        if self.coach.has_solver or not (plain and self.game.has_choices):
            return []
        return [f"These rules have no solver, so any legal move will do for {listed(plain)}."]

    def fast_path(self, levels: Sequence[str]) -> FastPath[S] | None:
        """A fast path for a whole game between these levels, in seat order, if there is one."""
        return None

    def endings(self, bots: Sequence[str | UserBot[S]], progress: Progress) -> Endings[S]:
        """How a game between these seats ends, with no sampling."""
        raise UnreadableError(
            f"{self.game.title} has no exact match-ups, as two-player Pig has. Sample it instead."
        )

    # Learning environments

    def fast_turn(self, level: str) -> FastTurn[S] | None:
        """A fast path for one turn of an agent's opponent, if there is one."""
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

    def observed(self) -> Sequence[str]:
        """A name for each number of an observation."""
        raise self._not_encoded()

    def decode(self, seen: Sequence[int]) -> S:
        """A position whose mover would observe these numbers. Raises UnreadableError if none."""
        raise self._not_encoded()

    def checked(self, state: Any) -> S:
        """Check a state that a program gave. Raises UnreadableError if it is not this game's."""
        game, start = self.game, self.game.start()
        if type(state) is not type(start):
            raise UnreadableError(f"That is no state of {game.title}: {quote(state)}.")
        if len(game.scores(state)) != game.seats or state.to_move not in (None, *range(game.seats)):
            raise UnreadableError(f"That state is not from a game for {game.seats}: set seats.")
        seen, highest = self.observe(state, 0), self.highest()
        if len(seen) != len(highest) or not all(map(le, seen, highest)) or min(seen) < 0:
            raise UnreadableError(f"That state cannot arise under these rules: {quote(state)}.")
        return state

    def batch(self, size: int) -> "Batch[S] | None":
        """A fast path that plays so many games at once, if there is one."""
        return None

    def play_turns(
        self, batch: "Batch[S]", rows: "Ints", seat: int, level: str, dice: "DiceRows"
    ) -> None:
        """Play one seat's turn in some games. An adapter with `batch` and `fast_turn` needs it."""
        raise NotImplementedError

    # Values as data

    def move_values(self, observations: "ArrayLike") -> "Floats":
        """For each observation, the value of each action to its observer; NaN where illegal."""
        from rollwise.lab.games.observations import for_movers

        return for_movers(observations, self.highest(), len(self.actions()), self._fill_move_values)

    def _fill_move_values(self, table: "Floats", rows: "Ints", seen: "Ints") -> None:
        """Write the values for each of some observations in its row of a table that is all NaN."""
        from rollwise.lab.games.observations import one_by_one

        coach = self.coach
        table[rows] = one_by_one(seen, self.actions(), lambda each: coach.advise(self.decode(each)))

    def policy(self, seat: int) -> "NDArray[Any]":
        """The best move in every position."""
        raise RollwiseError("Only two-player Pig has its policy as one array. Use move_values.")

    def _not_encoded(self) -> RollwiseError:
        return RollwiseError(f"{self.game.title} has no learning environment yet.")
