"""The rules of every game, and nothing else."""

from collections.abc import Mapping
from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game
from rollwise.games.parsing import as_word, parse_word
from rollwise.games.pig import Pig
from rollwise.games.race import Race
from rollwise.games.registry import REGISTRY
from rollwise.games.yacht import Yacht
from rollwise.messages import msg

__all__ = ["GAMES", "Game", "Pig", "Race", "Yacht", "new_game", "parse_game"]

GAMES = {parts.game.name: parts.game for parts in REGISTRY}


def parse_game(name: object) -> str:
    """The name of a game, as somebody typed it. Raises UnreadableError."""
    word = as_word(name, msg("the game"))
    for game in GAMES.values():
        for option in game.options:
            if word in option.choices:
                raise UnreadableError(
                    msg(
                        "{word} is a way to play {game}: say {game} --{option} {word}.",
                        word=word,
                        game=game.name,
                        option=option.name,
                    )
                )
    return parse_word(name, GAMES, msg("game"))


def new_game(
    name: object, rules: Mapping[str, object] | None = None, seats: int | None = None
) -> Game[Any]:
    """A game by its name, with rules as people give them. Raises UnreadableError."""
    return GAMES[parse_game(name)].from_rules(rules or {}, seats)
