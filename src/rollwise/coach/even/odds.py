"""What each game must say for an even game to be found: who wins, under any head starts."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rollwise.coach import Coach, coach_for
from rollwise.coach.solver import no_solver
from rollwise.games.game import Game

#: How well somebody plays: a bot's level, or a number on the scale of `EvenOdds.value_of`.
Strength = str | float


class Odds(NamedTuple):
    #: Each seat's share of the wins, from each seat's head start.
    chances: Callable[[Sequence[int]], Sequence[float]]
    exact: bool


class EvenOdds:
    """This base class serves a game that has no head starts."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    def needs(self, seats: Sequence[Strength]) -> Coach[Any, Any] | None:
        """The coach whose values `odds` needs, if any."""
        return None

    def odds(self, seats: Sequence[Strength]) -> Odds:
        raise no_solver(self.game)

    def value_of(self, level: str) -> float:
        """How well the bot of a level, or a "child", plays, in the unit of a player's level."""
        return 0.0


class RaceEvenOdds(EvenOdds):
    """The dice alone decide the race, so it does not matter who plays."""

    def needs(self, seats: Sequence[Strength]) -> Coach[Any, Any]:
        return coach_for(self.game)

    def odds(self, seats: Sequence[Strength]) -> Odds:
        coach = coach_for(self.game)
        return Odds(
            lambda given: coach.values(self.game.with_head_starts(given).start()), coach.exact
        )
