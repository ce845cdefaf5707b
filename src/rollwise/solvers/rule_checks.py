"""Help for a solver that learns a game's rules by playing moves in it."""

from collections.abc import Callable, Collection
from typing import Any

from rollwise.games.game import Game, Move, S
from rollwise.games.parsing import Dice

#: A subclass is checked in every position if that takes no more moves than this: a few seconds.
MOST_MOVES_CHECKED = 1_000_000
#: The methods through which any game is played.
_PLAY = (
    *("start", "legal_moves", "check", "dice_needed", "play", "advance", "outcomes"),
    *("next_seat", "scores", "winners"),
)


def has_own_play(game: Game[Any], usual: type[Game[Any]], *others: str) -> bool:
    """Whether a subclass replaces a method that could hold a rule. `others` are the game's own."""
    kind = type(game)
    return any(getattr(kind, name) is not getattr(usual, name) for name in (*_PLAY, *others))


def has_unknown_rule(game: Game[Any], usual: Game[Any], known: Collection[str]) -> bool:
    """Whether an option that is not among the known ones differs from the usual game's.

    An option that the usual game does not have must be off.
    """
    defaults = usual.rules
    return any(
        value != defaults[name] if name in defaults else bool(value)
        for name, value in game.rules.items()
        if name not in known
    )


def quickest_play(game: Game[S]) -> Callable[[S, Move, Dice], S]:
    """`advance`, which skips the checks, unless a subclass may have put a rule among those."""
    kind = type(game)
    return game.advance if (kind.play, kind.check) == (Game.play, Game.check) else game.play
