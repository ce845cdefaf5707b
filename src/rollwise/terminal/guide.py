"""A game's name, rules and moves, as headings, `rules` and `help` show them."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from rollwise.games import GAMES, Game
from rollwise.games.game import Json
from rollwise.terminal.console import FAINT, Lines, columns, heading, wrapped
from rollwise.terminal.streams import glyph


def title(name: str, rules: Json) -> str:
    """What its players call a game under these rules, such as Yatzy."""
    return GAMES[name].rule_sets.get(rules.get("rules", ""), GAMES[name].title)


def naming(game: Game[Any]) -> list[str]:
    """The game's title, and then each house rule that the title does not tell."""
    called = title(game.name, game.rules)
    return [called, *(words for words in game.variant.split(", ") if words != called.lower())]


def game_heading(game: Game[Any]) -> Text:
    called, *details = naming(game)
    return heading(called, ", ".join(details))


def rule_lines(game: Game[Any]) -> Lines:
    bullet = (glyph("• ", "* "), FAINT)
    return [row for rule in game.how_to_play() for row in wrapped(rule, lead=bullet)]


def move_lines(game: Game[Any], commands: Mapping[str, str] | None = None) -> Lines:
    """What may be typed: the game's moves, and then any other commands."""
    entries = {**game.move_help, **(commands or {})}
    return columns([((word, "bold"), text) for word, text in entries.items()], "<<", header=False)
