"""Pig's win chances. Importing this package alone loads neither NumPy nor Numba."""

from dataclasses import astuple

from rollwise.games.errors import RollwiseError
from rollwise.games.pig import Pig
from rollwise.solvers import cache
from rollwise.solvers.pig.model import TurnModel, is_checked, turn_model
from rollwise.text.messages import msg

VERSION = 2


def supports(game: Pig) -> bool:
    """Whether the solver has values for these rules: some throw must lose the turn."""
    model = turn_model(game)
    return model is not None and model.busts + model.wipeouts > 0


def supported_model(game: Pig) -> TurnModel:
    """The model that the solver works from. Raises RollwiseError if it declines the game."""
    model = turn_model(game)
    if model is None or not supports(game):
        raise RollwiseError(msg("Pig cannot be solved under these rules."))
    return model


def is_exact(game: Pig) -> bool:
    """Whether the game's values are exact, not estimates."""
    model = supported_model(game)
    return is_checked(game, model) and (game.seats == 2 or model.all_or_nothing)


def cache_keys(game: Pig) -> list[str]:
    """The names of the stored values that the game needs.

    Those are `values.two_player_wins`, and for three or more seats `values.deadline_misses` too.
    """
    model = supported_model(game)
    if model.all_or_nothing:
        return []
    # Where wipeouts make a game last for hundreds of turns, the second table is slow to solve and
    # hardly improves the estimate.
    drags_on = model.wipeouts and (model.goal > 200 or not model.busts)
    kinds = ["wins"] if game.seats == 2 or drags_on else ["wins", "deadlines"]
    # The model is the key, since a subclass can change the turn and leave `rules` alone.
    return [cache.key(f"pig {game.goal} {kind}", astuple(model), VERSION) for kind in kinds]


def is_solved(game: Pig) -> bool:
    """Whether the game's values can be had without solving."""
    return all(map(cache.is_stored, cache_keys(game)))


def effort(model: TurnModel) -> float:
    """About how many times longer a solve takes than usual Pig's to the same goal."""
    passes = 1.0 if not model.wipeouts else 8 + model.goal / 60 if model.busts else 36.0
    return passes * (2.5 if model.equal_turns else 1)


def solve_seconds(model: TurnModel) -> float:
    """About how many CPU seconds a solve takes, with Numba."""
    if model.all_or_nothing:
        return 0.0
    size = model.goal / 1000
    each_pair = size**2 * (4 if model.wipeouts else 2 if model.equal_turns else 0)
    return 0.15 + (8 * size**3 + each_pair) * effort(model)
