"""What a screen is given to draw."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from rich.text import Text

from rollwise.coach.advice import Chances
from rollwise.games.game import Game, Json, Move, S, Step
from rollwise.terminal.console import colour, fit, line
from rollwise.terminal.streams import glyph
from rollwise.text.messages import msg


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
    roll: str = msg("roll (Enter)")

    @classmethod
    def of(cls, game: Game[S], names: Sequence[str], state: S, last: Step[S] | None) -> Self:
        scene, legal = dict(game.scene(state, last)), game.legal_moves(state)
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
