"""A game's rules and moves, as `rules` and `help` show them."""

from collections.abc import Mapping
from typing import Any

from rollwise.games import Game
from rollwise.terminal.console import FAINT, Lines, columns, wrapped
from rollwise.terminal.streams import glyph


def rule_lines(game: Game[Any]) -> Lines:
    bullet = (glyph("• ", "* "), FAINT)
    return [row for rule in game.how_to_play() for row in wrapped(rule, lead=bullet)]


def move_lines(game: Game[Any], commands: Mapping[str, str] | None = None) -> Lines:
    """What may be typed: the game's moves, and then any other commands."""
    entries = {**game.move_help, **(commands or {})}
    return columns([((word, "bold"), text) for word, text in entries.items()], "<<", header=False)
