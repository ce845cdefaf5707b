"""A lone player's target score: whether it was reached, and the target for the next game."""

from collections.abc import Sequence
from typing import Any

from rollwise.games.game import Game, S
from rollwise.games.yacht.yacht import MOST_TARGET


def target_of(game: Game[Any]) -> int | None:
    """The total that a lone player aims at, if there is one."""
    return game.rules.get("target") or None


def target_met(game: Game[Any], scores: Sequence[int]) -> bool | None:
    """Whether these final scores reach the game's target. None if it has no target."""
    target = target_of(game)
    return None if target is None else scores[0] >= target


def with_next_target(game: Game[S], scores: Sequence[int]) -> Game[S]:
    """The game to play next. If the target was met, the new one is the score plus 1."""
    if not target_met(game, scores):
        return game
    return game.from_rules(game.rules | {"target": min(scores[0] + 1, MOST_TARGET)}, game.seats)
