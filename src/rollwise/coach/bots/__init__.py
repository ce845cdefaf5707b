"""The bots. Each is a function from a position to a move, so any server can make a bot's move."""

import json
import zlib
from collections.abc import Callable
from typing import Any, Generic

from rollwise.coach.solver import Solver
from rollwise.games.game import Game, Move, S
from rollwise.games.parsing import parse_word
from rollwise.text.messages import msg

#: Every game has bots of these levels, the weakest first.
LEVELS = ("easy", "medium", "hard", "best")
DEFAULT_LEVEL = "medium"

Bot = Callable[[S], Move]

#: A state as a JSON array of its values, without the names of its class or its fields.
_values_of = json.JSONEncoder(check_circular=False, default=str).encode


def pseudo_random(key: str) -> float:
    """A number from 0 to 1 that looks random, but is the same for a key in every process."""
    mixed = zlib.crc32(key.encode()) * 0x9E3779B97F4A7C15
    return (mixed >> 32) % 2**32 / 2**32


def any_move(game: Game[S]) -> Bot[S]:
    """The bot that picks any legal move."""

    def move(state: S) -> Move:
        moves = game.legal_moves(state)
        if len(moves) == 1:
            return moves[0]
        return moves[int(pseudo_random(_values_of(state)) * len(moves))]

    return move


class Bots(Generic[S]):
    """One game's bots. In this base class, every level picks any legal move."""

    def __init__(self, game: Game[S], solver: Solver[S, Any]) -> None:
        self.game, self._solver = game, solver

    def parse_level(self, text: object) -> str:
        """The level that somebody typed. Raises UnreadableError."""
        return parse_word(text, LEVELS, msg("{game} bot", game=self.game.name))

    def at_level(self, level: str = DEFAULT_LEVEL) -> Bot[S]:
        """The bot of a level. Raises UnreadableError."""
        self.parse_level(level)
        return any_move(self.game)

    def needs_values(self, level: str) -> bool:
        """Whether that bot's choices wait for `Solver.prepare`."""
        return self._solver.available

    def by_rule_of_thumb(self, level: str) -> Bot[S]:
        """A bot that plays for a level until the values are ready, so that no game waits."""
        return any_move(self.game)
