"""The base class of each game's screen. A screen draws a scene, and knows no rule."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from rich.text import Text

from rollwise.games.game import ROLL
from rollwise.terminal.console import FAINT, Lines, columns, line
from rollwise.terminal.screens.view import SceneT, View
from rollwise.text.messages import listed, msg


class Screen(Generic[SceneT]):
    """Draws any game as a list of scores. A game's own screen overrides what it can do better."""

    #: Whether the board has a place for each seat's win chance.
    shows_chances: ClassVar[bool] = False
    #: The least seconds between a bot's move and the one before, which include its thinking.
    pace: ClassVar[float] = 0.4

    def inline_dice(self, view: View[SceneT]) -> Sequence[int]:
        """The dice to show beside the sentence of a move whose board is not drawn."""
        return view.last.dice if view.last else ()

    def board(self, view: View[SceneT]) -> Lines:
        """The position."""
        rows = [(view.name(seat), str(score)) for seat, score in enumerate(view.scores)]
        return columns(rows, "<>", header=False)

    def legend(self, view: View[SceneT]) -> str:
        """What the board's signs mean, if they need explaining."""
        return ""

    def redraws(self, view: View[SceneT], own: bool) -> bool:
        """Whether to draw the board after a move, even if the next move is not asked for here.

        `own` is whether the move was made at this keyboard.
        """
        return own

    def choices(self, view: View[SceneT]) -> Text:
        """What may be typed now, in a few words."""
        moves = [view.roll if move == ROLL else move.words for move in view.legal]
        return line(listed(moves, "or"), style=FAINT)

    def situation(self, view: View[SceneT]) -> str:
        """What the seat to move faces, in a few words, for the review."""
        return msg("scores {scores}", scores=listed(view.scores))
