"""Checks on whether a solver's idea of a game fits the game that it was given.

A solver learns the rules by playing moves in the game. A subclass or a new option may break what
the solver assumes, and it must then decline.
"""

from collections.abc import Callable, Collection
from typing import Any

from rollwise.games.game import Game, Move, S
from rollwise.games.parsing import Dice

#: A subclass is checked in every position if that takes at most this many moves (a few seconds).
MOST_MOVES_CHECKED = 1_000_000
#: The methods through which any game is played.
_PLAY = (
    *("start", "legal_moves", "check", "dice_needed", "play", "advance", "outcomes"),
    *("next_seat", "scores", "winners"),
)


def has_own_play(game: Game[Any], usual: type[Game[Any]], *others: str) -> bool:
    """Whether the game's class overrides a method of `usual` that could hold a rule.

    `others` names such methods that only this kind of game has.
    """
    kind = type(game)
    return any(getattr(kind, name) is not getattr(usual, name) for name in (*_PLAY, *others))


def has_unknown_rule(game: Game[Any], usual: Game[Any], known: Collection[str]) -> bool:
    """Whether the game sets an option, other than the `known` ones, differently from `usual`.

    An option that the usual game lacks counts as set if it is true.
    """
    defaults = usual.rules
    return any(
        value != defaults[name] if name in defaults else bool(value)
        for name, value in game.rules.items()
        if name not in known
    )


def quickest_play(game: Game[S]) -> Callable[[S, Move, Dice], S]:
    """`advance`, which skips the checks of `play`; or `play`, if a subclass overrides those."""
    kind = type(game)
    return game.advance if (kind.play, kind.check) == (Game.play, Game.check) else game.play
