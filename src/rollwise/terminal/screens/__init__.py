"""One screen for each game."""

from typing import Any

from rollwise.games import Game
from rollwise.games.registry import find_part
from rollwise.terminal.screens.base import Screen, View

__all__ = ["Screen", "View", "screen_for"]


def screen_for(game: Game[Any]) -> Screen:
    """A game's own screen, or a plain one while it has none."""
    return find_part(type(game), "screen", Screen)()
