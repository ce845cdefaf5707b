"""One screen for each game."""

from typing import Any

from rollwise.games import Game
from rollwise.games.game import S
from rollwise.games.registry import find_part
from rollwise.terminal.screens.screen import Screen
from rollwise.terminal.screens.view import View

__all__ = ["Screen", "View", "screen_for"]


def screen_for(game: Game[S]) -> Screen[Any]:
    """A game's own screen, or the plain one if it has none."""
    return find_part(type(game), "screen", Screen)()
