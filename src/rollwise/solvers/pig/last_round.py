"""The last round of equal turns, exactly, for any number of seats.

Whoever does not take the lead has lost, so each player rolls until they lead. Whether to roll on
from there depends only on the total in reach, and on who is still to come.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwise.games.pig import Pig
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.pig.model import TurnModel

#: Gathering this many points in one turn has a chance below 1e-17, which counts as none.
OUT_OF_REACH = 900
#: Nobody rolls this far past the goal and the lead. Even with seven players still to come, best
#: play stops at about 50.
FURTHEST_PAST = 72


class LastRound:
    """
    >>> from rollwise.solvers.pig import supported_model
    >>> last = LastRound(supported_model(Pig(equal_turns=True)))
    >>> last.chances([99], range(100, 101)).round(4).tolist()
    [[0.1667], [0.8333]]
    """

    def __init__(self, model: TurnModel) -> None:
        self._most = most = model.gains[0]
        #: The chance that a throw adds 1, 2, 3... points.
        self._gains = np.bincount(model.gains)[1:] / len(model.effects)
        # A row for each number of points needed, from 1 - most up: the chance of first getting
        # there with 0, 1, 2... points to spare.
        spare = np.zeros((most + OUT_OF_REACH, most))
        spare[:most] = np.eye(most)[::-1]
        for row in range(most, len(spare) - 1):
            spare[row] = self._gains[::-1] @ spare[row - most : row]
        self._spare = spare[most - 1 :]
        # Those who come after one seat also come after the seat before it.
        self._chances = lru_cache(16)(self._new_chances)

    def chance_to_gather(self, points: Ints) -> Floats:
        """The chance of adding at least so many points before the turn is lost."""
        chances: Floats = self._spare.sum(axis=1).take(points, mode="clip")
        return chances

    def chances(self, to_come: Sequence[int], leads: range) -> Floats:
        """The leader's chance and then each later player's, for each of the leader's totals.

        `to_come` has the totals of the players who still have a turn.
        """
        return self._chances(tuple(to_come), leads)[:, : len(leads)]

    def _new_chances(self, to_come: tuple[int, ...], leads: range) -> Floats:
        most = self._most
        # Each player may raise the total to beat, so the later ones are solved for more of them.
        beyond = FURTHEST_PAST + most * (Pig.seat_counts[-1] - len(to_come))
        to_beat = np.arange(leads.start, leads.stop + beyond)
        if not to_come:
            return np.ones((1, len(to_beat)))
        later = self._chances(to_come[1:], leads)
        spare = self._spare.take(to_beat + 1 - to_come[0], axis=0, mode="clip")
        ahead = sliding_window_view(self._once_ahead(later)[:, 1:], most, axis=1)
        held = np.einsum("pts,ts->pt", ahead, spare)
        failed = later[:, :-most] * (1 - held.sum(axis=0))
        return np.vstack([failed[0], held[0], held[1:] + failed[1:]])

    def _once_ahead(self, holding: Floats) -> Floats:
        """Each player's chance once the mover has rolled into the lead, by the total in hand.

        `holding` has each one's chance if the mover holds there, the mover's own first. The mover
        rolls on wherever that is better.
        """
        best, most = holding.copy(), self._most
        onward = sliding_window_view(best[:, 1:], most, axis=1)
        while True:
            rolling = onward @ self._gains
            better = rolling[0] > best[0, :-most]
            if not better.any():
                return best
            np.copyto(best[:, :-most], rolling, where=better)
