"""Loading the two-player kernel in the background, so that an endgame need not wait for it.

A game in play or a simulation asks for enough positions to start this. One hint does not.
"""

import sys
from contextlib import suppress
from threading import Thread

from rollwise.games.yacht.named import USUAL, named_rules
from rollwise.games.yacht.rulesets import Card
from rollwise.solvers.jit import LOAD_SECONDS
from rollwise.solvers.yacht.duel.layers import code_of
from rollwise.solvers.yacht.duel.rest_of_game import RestOfGame, backend_for
from rollwise.solvers.yacht.turn.in_numpy import SECONDS_A_POSITION
from rollwise.solvers.yacht.turn.outcomes import outcomes_of

#: NumPy solves this many positions in the time that loading the kernel takes.
FEW_POSITIONS = int(LOAD_SECONDS / SECONDS_A_POSITION)

_demand = 0


def add_demand(positions: int) -> None:
    """Count positions that were solved, or soon will be. Once they are many, start loading."""
    global _demand
    before, _demand = _demand, _demand + positions
    if before <= FEW_POSITIONS < _demand:
        # A browser has no threads. It is no daemon, so that exit waits and its work is saved.
        with suppress(RuntimeError):
            Thread(target=load_kernel, daemon=False).start()


def load_kernel() -> None:
    """Load or compile the kernel, if Numba is there, by solving one small layer with it."""
    rules = named_rules(USUAL)
    outcomes = outcomes_of(rules)
    last_box = code_of(outcomes, Card((None,) + (0,) * (len(rules.boxes) - 1)))
    rest = RestOfGame(outcomes, last_box, last_box)
    rest.solve(1, rest.final(), backend_for(sys.maxsize))
