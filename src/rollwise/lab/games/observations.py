"""Reading arrays of observations, whatever the game."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from rollwise.coach import Advice
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Move
from rollwise.solvers.arrays import Floats, Ints


def for_movers(
    observations: ArrayLike,
    highest: Sequence[int],
    actions: int,
    fill: Callable[[Floats, Ints, Ints], None],
) -> Floats:
    """Check some observations, and value their moves. NaN where it is not the observer's turn."""
    try:
        given = np.asarray(observations)
        if given.dtype.kind not in "biuf":
            raise ValueError
    except ValueError:
        raise UnreadableError("Observations are arrays of numbers, all of one length.") from None
    if given.shape[-1:] != (len(highest),):
        raise UnreadableError(
            f"An observation under these rules has {len(highest)} numbers, and this array has "
            f"the shape {given.shape}."
        )
    rows = given.reshape(-1, len(highest))
    with np.errstate(invalid="ignore"):
        seen = rows.astype(np.intp)
    if (wrong := (seen != rows) | (seen < 0) | (seen > highest)).any():
        row, place = np.argwhere(wrong)[0]
        raise UnreadableError(
            f"Observation {row} has {rows[row, place]:g} at index {place}, where a whole number "
            f"from 0 to {highest[place]} belongs. Give observations unscaled."
        )
    values, movers = np.full((len(seen), actions), np.nan), np.flatnonzero(seen[:, -1])
    if len(movers):
        fill(values, movers, seen.take(movers, axis=0))
    return values.reshape(*given.shape[:-1], actions)


def one_by_one(seen: Ints, moves: Sequence[Move], advise: Callable[[list[int]], Advice]) -> Floats:
    """Values from the coach. Each position is asked for once, in an order that suits its caches."""
    distinct, which = np.unique(seen, axis=0, return_inverse=True)
    actions = {move: action for action, move in enumerate(moves)}
    values = np.full((len(distinct), len(moves)), np.nan)
    for row, each in zip(values, distinct.tolist(), strict=True):
        for ranked in advise(each).moves:
            row[actions[ranked.move]] = ranked.value
    return values[which.ravel()]
