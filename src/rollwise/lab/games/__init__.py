"""What the lab knows of each game beyond its rules, in the module of the game's name."""

from importlib import import_module
from importlib.util import find_spec

from rollwise.games.game import Game, S
from rollwise.lab.games.base import Kit


def is_ours(game: Game[S]) -> bool:
    """False for a user's own class, whose rules only it knows and only this process can load."""
    return type(game).__module__.startswith("rollwise.games.")


def kit_for(game: Game[S]) -> Kit[S]:
    """The `KIT` of the module named after a game, or else the plain one."""
    module = f"{__name__}.{game.name}"
    kind: type[Kit[S]] = import_module(module).KIT if is_ours(game) and find_spec(module) else Kit
    return kind(game)
