"""Pig, the 20x2 black-hole race and Yacht.

>>> import rollwise
>>> rollwise.score([3, 3, 3, 5, 5], "full house")
19
"""

from rollwise.games import Pig, Race, Yacht
from rollwise.games.errors import IllegalMoveError, RollwiseError, UnreadableError
from rollwise.games.yacht import score

__all__ = ["IllegalMoveError", "Pig", "Race", "RollwiseError", "UnreadableError", "Yacht", "score"]
