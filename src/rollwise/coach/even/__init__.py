"""An even game: the head starts that bring the seats' chances of winning closest together."""

from typing import Any

from rollwise.coach.even.odds import EvenOdds
from rollwise.games.game import Game
from rollwise.games.registry import find_part


def odds_for(game: Game[Any]) -> EvenOdds:
    return find_part(type(game), "odds", EvenOdds)(game.with_head_starts([]))
