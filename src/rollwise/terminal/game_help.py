"""A game's name, rules and moves, as headings, `rules` and `help` show them."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from rollwise.games import Game
from rollwise.games.game import S
from rollwise.games.in_words import rules_in_words
from rollwise.terminal.console import FAINT, Lines, columns, heading, wrapped
from rollwise.terminal.streams import glyph
from rollwise.text.messages import joined


def game_heading(game: Game[S], names: Sequence[str] = ()) -> Text:
    return heading(game.heading, joined(rules_in_words(game, names)["rule_notes"], ", "))


def rule_lines(game: Game[S]) -> Lines:
    bullet = (glyph("• ", "* "), FAINT)
    return [row for rule in game.how_to_play() for row in wrapped(rule, lead=bullet)]


def move_lines(game: Game[S], commands: Mapping[str, str] | None = None) -> Lines:
    """What may be typed: the game's moves, and then any other commands."""
    entries = {**game.move_help, **(commands or {})}
    return columns([((word, "bold"), text) for word, text in entries.items()], "<<", header=False)
