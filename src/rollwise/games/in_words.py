"""The keys that name a game's rules, wherever an answer mentions a game."""

from typing import Any, TypedDict

from rollwise.games.game import Game


class RulesInWords(TypedDict):
    variant: str
    title: str
    rule_notes: list[str]


def rules_in_words(game: Game[Any]) -> RulesInWords:
    return {"variant": game.variant, "title": game.heading, "rule_notes": game.rule_notes}
