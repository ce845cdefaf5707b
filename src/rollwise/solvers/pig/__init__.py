"""Pig's win chances. Importing this package alone loads neither NumPy nor Numba."""

from rollwise.games.pig import Pig
from rollwise.solvers import cache

VERSION = 1


def is_exact(game: Pig) -> bool:
    """Whether the game's values are exact, not estimates."""
    return game.seats == 2 or game.wipeout


def cache_keys(game: Pig) -> list[str]:
    """The tables that the game needs: wins between two, and deadlines too if there are more."""
    kinds = [] if game.wipeout else ["wins"] if game.seats == 2 else ["wins", "deadlines"]
    return [cache.key(f"pig {game.goal} {kind}", game.goal, VERSION) for kind in kinds]


def is_solved(game: Pig) -> bool:
    """Whether the game's values can be had without solving."""
    return all(map(cache.is_stored, cache_keys(game)))
