"""One screen for each game: the `SCREEN` of the module that bears the game's name."""

from importlib import import_module
from importlib.util import find_spec

from rollwise.terminal.screens.base import Screen, View

__all__ = ["Screen", "View", "screen_for"]


def screen_for(game: str) -> Screen:
    """A game's own screen, or a plain one while it has none."""
    module = f"{__name__}.{game}"
    kind: type[Screen] = import_module(module).SCREEN if find_spec(module) else Screen
    return kind()
