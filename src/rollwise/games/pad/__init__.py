"""The score pad: people play with real dice, and enter only the result of each turn."""

from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game
from rollwise.games.pad.pad import Entry, Pad, PadState
from rollwise.games.registry import find_part
from rollwise.text.messages import msg

__all__ = ["Entry", "Pad", "PadState", "pad_for"]


def pad_for(game: Game[Any]) -> Pad:
    """The pad for a game's rules and seats. Raises UnreadableError if that game has none."""
    if isinstance(game, Pad):
        return game
    kind = find_part(type(game), "pad", Pad)  # type: ignore[type-abstract]
    if kind is Pad:
        raise UnreadableError(msg("{game} has no score pad.", game=game.title))
    return kind(game)
