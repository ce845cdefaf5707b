"""Reading a position that a person describes, such as one at a real table."""

from collections.abc import Callable, Mapping
from typing import ClassVar, Generic, TypeVar

from rollwise.coach.solver import no_solver
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import Game, S
from rollwise.games.options import Option
from rollwise.games.parsing import parse_list
from rollwise.text.messages import msg

T = TypeVar("T")


class PositionReader(Generic[S]):
    """Turns what a person says of a position into a state. This base class refuses."""

    #: The parts of a position. They become flags of `rollwise advise`, and fields of a form.
    options: ClassVar[tuple[Option, ...]] = ()

    def __init__(self, game: Game[S]) -> None:
        self.game = game

    def read(self, position: Mapping[str, object]) -> tuple[Game[S], S]:
        """The position that the `options` describe, with the game for its number of seats.

        Raises UnreadableError, with the reason, for one that cannot arise.
        """
        raise no_solver(self.game)

    def read_turn(self, state: S, turn: Mapping[str, object]) -> S:
        """The position part of the way through the turn that begins at `state`.

        `turn` has the `options` that a turn changes, such as the dice. Raises UnreadableError.
        """
        return state

    @property
    def scores_are_enough(self) -> bool:
        """Whether the scores on a pad tell all of a position between turns."""
        return True


def items(value: object, what: str) -> list[object]:
    """One value, or several in a list or with commas between them."""
    return parse_list(value if isinstance(value, list | tuple | set | frozenset) else [value], what)


def me_and_them(
    position: Mapping[str, object], mine: str, theirs: str, read: Callable[[object, str], T]
) -> tuple[T, ...]:
    """The mover's value, and then each opponent's in the order of play.

    `mine` and `theirs` name the value in errors: "your block", "their block". `read` is called
    with what was typed for one player, and with that name.
    """
    with about("me"):
        if "me" not in position:
            raise UnreadableError(msg("Give {what}.", what=mine))
        first = read(position["me"], mine)
    with about("them"):
        if not (them := items(position.get("them", []), msg("opponents"))):
            raise UnreadableError(msg("Give {what}.", what=theirs))
        return (first, *(read(each, theirs) for each in them))
