"""What a screen is given to draw."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from rich.text import Text

from rollwise.coach.advice import Chances
from rollwise.games.game import Game, Move, S, Scene, Step
from rollwise.terminal.console import colour, fit, line
from rollwise.terminal.streams import glyph
from rollwise.text.messages import msg

#: One game's own type of scene, such as PigScene.
SceneT = TypeVar("SceneT", bound=Scene)


class View(NamedTuple, Generic[SceneT]):
    """One position, ready to draw."""

    scene: SceneT
    names: Sequence[str]
    scores: Sequence[int]
    to_move: int | None
    legal: Sequence[Move]
    #: The move that led here.
    last: Step[Any] | None
    chances: Chances | None = None
    #: The words for the roll move in the list of choices.
    roll: str = msg("roll (Enter)")

    @staticmethod
    def of(game: Game[S], names: Sequence[str], state: S, last: Step[S] | None) -> "View[Any]":
        scene, legal = game.scene(state, last), game.legal_moves(state)
        return View(scene, names, game.scores(state), state.to_move, legal, last)

    @property
    def between_turns(self) -> bool:
        """Whether the last move passed the turn to another seat."""
        return self.last is not None and self.last.seat != self.to_move

    def name(self, seat: int) -> Text:
        """A name in its seat's colour, and bold on its turn."""
        return line((self.names[seat], colour(seat) + " bold" * (seat == self.to_move)))

    def label(self, seat: int, cells: int) -> Text:
        """A name that is `cells` wide, after an arrow if it is that seat's turn."""
        mark = glyph("▸ ", "> ") if seat == self.to_move else "  "
        return line((mark, colour(seat)), fit(self.name(seat), cells))
