"""What the lab knows of each game beyond its rules."""

from rollwise.games.game import Game, S
from rollwise.games.registry import find_part
from rollwise.lab.games.adapter import Adapter


def is_ours(game: Game[S]) -> bool:
    """False for a user's own class, whose rules only it knows and only this process can load."""
    return type(game).__module__.startswith("rollwise.games.")


def adapter_for(game: Game[S]) -> Adapter[S]:
    """A game's own adapter, or else the plain one."""
    return (find_part(type(game), "lab", Adapter) if is_ours(game) else Adapter)(game)
