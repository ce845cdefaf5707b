"""Pig, the 20x2 black-hole race and Yacht.

>>> import rollwise
>>> rollwise.score([3, 3, 3, 5, 5], "full house")
19
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rollwise.games import Pig, Race, Yacht
from rollwise.games.errors import IllegalMoveError, RollwiseError, UnreadableError
from rollwise.games.yacht import score

__all__ = [
    "IllegalMoveError",
    "Pig",
    "Race",
    "RollwiseError",
    "UnreadableError",
    "Yacht",
    "advise",
    "review",
    "score",
    "simulate",
    "solve",
]

if TYPE_CHECKING:
    from rollwise.api.reviewing import review
    from rollwise.coach import advise
    from rollwise.lab.simulation import simulate
    from rollwise.lab.solution import solve
else:
    # These load on first use, so that scoring a throw never waits for a database or a solver.
    _HOMES = {
        "advise": "coach",
        "review": "api.reviewing",
        "simulate": "lab.simulation",
        "solve": "lab.solution",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
