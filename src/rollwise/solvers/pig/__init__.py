"""Pig's win chances. Importing this package alone loads neither NumPy nor Numba."""

from rollwise.games.errors import RollwiseError
from rollwise.games.pig import Pig
from rollwise.messages import msg
from rollwise.solvers import cache
from rollwise.solvers.pig.model import TurnModel, turn_model

VERSION = 2


def supports(game: Pig) -> bool:
    """Whether the solver has values for these rules: its throws may bust or wipe out, not both."""
    model = turn_model(game)
    return model is not None and bool(model.busts) != bool(model.wipeouts)


def supported_model(game: Pig) -> TurnModel:
    """The model that the solver works from. Raises RollwiseError if it declines the game."""
    model = turn_model(game)
    if model is None or not supports(game):
        raise RollwiseError(msg("Pig cannot be solved under these rules."))
    return model


def is_exact(game: Pig) -> bool:
    """Whether the game's values are exact, not estimates."""
    return game.seats == 2 or bool(supported_model(game).wipeouts)


def cache_keys(game: Pig) -> list[str]:
    """The values that the game needs: wins between two, and deadlines too if there are more."""
    model = supported_model(game)
    kinds = [] if model.wipeouts else ["wins"] if game.seats == 2 else ["wins", "deadlines"]
    # A subclass can change the turn and leave `rules` alone, so the key holds both.
    return [cache.key(f"pig {game.goal} {kind}", (game.rules, model), VERSION) for kind in kinds]


def is_solved(game: Pig) -> bool:
    """Whether the game's values can be had without solving."""
    return all(map(cache.is_stored, cache_keys(game)))
