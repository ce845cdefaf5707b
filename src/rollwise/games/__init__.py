"""The rules of every game, and nothing else."""

from collections.abc import Mapping
from typing import Any

from rollwise.games.game import Game
from rollwise.games.pig import Pig
from rollwise.games.race import Race
from rollwise.games.reading import parse_word
from rollwise.games.yacht import Yacht

__all__ = ["GAMES", "Game", "Pig", "Race", "Yacht", "new_game"]

GAMES: dict[str, type[Game[Any]]] = {game.name: game for game in (Pig, Race, Yacht)}


def new_game(
    name: object, rules: Mapping[str, object] | None = None, seats: int | None = None
) -> Game[Any]:
    """A game by its name, with rules as people give them. Raises UnreadableError."""
    return GAMES[parse_word(name, GAMES, "game")].from_rules(rules or {}, seats)
