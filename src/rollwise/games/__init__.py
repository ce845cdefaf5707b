"""The rules of every game, and nothing else."""

from collections.abc import Mapping
from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.parsing import as_word, parse_word, suggest
from rollwise.games.pig import Pig
from rollwise.games.race import Race
from rollwise.games.registry import REGISTRY
from rollwise.games.yacht import Yacht
from rollwise.games.yacht.named import ALSO_CALLED
from rollwise.text.messages import msg

__all__ = [
    "GAMES",
    "Game",
    "Pig",
    "Race",
    "Yacht",
    "local_rules",
    "new_game",
    "parse_game",
    "stored_game",
]

GAMES = {parts.game.name: parts.game for parts in REGISTRY}
#: A rule set's name also names its game: "yatzy" means Yacht under those rules.
_GAME_OF_RULE_SET = {name: game.name for game in GAMES.values() for name in game.rule_sets}


def parse_game(name: object) -> str:
    """The game that somebody typed the name of: "Yatzy" gives "yacht". Raises UnreadableError."""
    return _GAME_OF_RULE_SET.get(word := _parse_name(name), word)


def new_game(
    name: object, rules: Mapping[str, object] | None = None, seats: int | None = None
) -> Game[Any]:
    """A game by its name, with rules as people give them. Raises UnreadableError."""
    return GAMES[parse_game(name)].from_rules(_with_rule_set(name, rules or {}), seats)


def stored_game(name: object, rules: Mapping[str, object], seats: int | None = None) -> Game[Any]:
    """A game as it was played, by its name and its `stored_rules`. Raises UnreadableError.

    >>> stored_game("yacht", {"rules": "kniffel"}).rules
    {'rules': 'kniffel', 'joker': 'none', 'extra': 0}
    """
    return GAMES[parse_game(name)].from_stored_rules(_with_rule_set(name, rules), seats)


def local_rules(name: object, rules: Mapping[str, object]) -> Json:
    """Rules from the command line or a program, which may name a file. Raises UnreadableError."""
    return _with_rule_set(name, GAMES[parse_game(name)].read_files(rules))


def _parse_name(name: object) -> str:
    word = as_word(name, msg("the game")).replace("_", "-")
    word = ALSO_CALLED.get(word, word)
    if word in GAMES or word in _GAME_OF_RULE_SET:
        return word
    near_a_rule_set = suggest(word, [*GAMES, *_GAME_OF_RULE_SET]) in _GAME_OF_RULE_SET
    return parse_word(name, _GAME_OF_RULE_SET if near_a_rule_set else GAMES, msg("game"))


def _with_rule_set(name: object, rules: Mapping[str, object]) -> Json:
    if (word := _parse_name(name)) in GAMES:
        return dict(rules)
    other = rules.get("rules")
    if other is not None and _parse_name(other) != word:
        raise UnreadableError(
            msg(
                "{name} is a rule set, and these rules are {other}. Say {game} with those rules.",
                name=word,
                other=_parse_name(other),
                game=parse_game(word),
            ),
            field="rules",
        )
    return {**rules, "rules": word}
