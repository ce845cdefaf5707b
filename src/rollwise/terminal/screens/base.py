"""What a screen is given and what it answers. It draws a game's scene, and knows no rule."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self

from rich.text import Text

from rollwise.coach.advice import Chances
from rollwise.games.game import ROLL, Game, Json, Move, Step
from rollwise.messages import listed
from rollwise.terminal.console import FAINT, Lines, colour, columns, fit, line
from rollwise.terminal.streams import glyph


class View(NamedTuple):
    """One position, ready to draw."""

    scene: Json
    names: Sequence[str]
    scores: Sequence[int]
    to_move: int | None
    legal: Sequence[Move]
    #: The move that led here.
    last: Step[Any] | None
    chances: Chances | None = None
    #: How a player is invited to roll.
    roll: str = "roll (Enter)"

    @classmethod
    def of(cls, game: Game[Any], names: Sequence[str], state: Any, last: Step[Any] | None) -> Self:
        scene, legal = game.scene(state, last), game.legal_moves(state)
        return cls(scene, names, game.scores(state), state.to_move, legal, last)

    @property
    def between_turns(self) -> bool:
        """Whether the last move passed the turn to another seat."""
        return self.last is not None and self.last.seat != self.to_move

    def name(self, seat: int) -> Text:
        """A name in its seat's colour, and bold on its turn."""
        return line((self.names[seat], colour(seat) + " bold" * (seat == self.to_move)))

    def label(self, seat: int, cells: int) -> Text:
        """A name in so many columns, after two that mark whose turn it is."""
        mark = glyph("▸ ", "> ") if seat == self.to_move else "  "
        return line((mark, colour(seat)), fit(self.name(seat), cells))


class Screen:
    """Draws any game plainly. Each game's own screen improves on it."""

    #: When win chances are shown. Unless "always", they are never worth waiting for.
    chances: ClassVar[Literal["never", "always", "like hints"]] = "never"
    #: The seconds that a person gets to read each of a bot's moves.
    pace: ClassVar[float] = 0.55

    def dice_told(self, view: View) -> Sequence[int]:
        """The dice to show beside the sentence of a move whose board is not drawn."""
        return view.last.dice if view.last else ()

    def board(self, view: View) -> Lines:
        """The position."""
        rows = [(view.name(seat), str(score)) for seat, score in enumerate(view.scores)]
        return columns(rows, "<>", header=False)

    def key(self, view: View) -> str:
        """What the board's signs mean, if they need telling."""
        return ""

    def redraws(self, view: View, own: bool) -> bool:
        """Whether to draw the position after a move, though nobody here is asked for the next.

        `own` is whether the move was made at this keyboard.
        """
        return own

    def choices(self, view: View) -> Text:
        """What may be typed now, in a few words."""
        moves = [view.roll if move == ROLL else move for move in view.legal]
        return line(listed(moves, "or"), style=FAINT)

    def situation(self, view: View) -> str:
        """What the seat to move faces, in a few words, for the review."""
        return f"scores {listed(view.scores)}"
