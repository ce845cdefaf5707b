"""The keys that name a game's rules, wherever an answer mentions a game."""

from collections.abc import Sequence
from typing import Any, TypedDict

from rollwise.games.game import Game
from rollwise.games.head_starts import head_start_notes


class RulesInWords(TypedDict):
    variant: str
    title: str
    rule_notes: list[str]


def rules_in_words(game: Game[Any], names: Sequence[str] = ()) -> RulesInWords:
    """Given the seats' names, the notes also say who has a head start."""
    notes = [*game.rule_notes, *head_start_notes(game.head_starts, names)]
    return {"variant": game.variant, "title": game.heading, "rule_notes": notes}
