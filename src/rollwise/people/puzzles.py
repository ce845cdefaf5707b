"""A position outside any game, such as a puzzle or an example of an error: reading and showing it.

A puzzle is a position in the compact JSON that its game's `Trainer` writes.
"""

import json
from typing import Any, TypedDict

from rollwise.coach.training.trainer import trainer_for
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json, S
from rollwise.tables.replay import PositionView, position
from rollwise.text.messages import msg


class BoardView(TypedDict):
    """A position with a name for each seat, which is all that a screen needs to draw it."""

    names: list[str]
    position: PositionView


def board(game: Game[S], state: S, name: str) -> BoardView:
    """The seat to move gets the player's name, and the others are called opponents."""
    names: list[str] = [msg("Opponent {number}", number=at) for at in range(1, game.seats)]
    if game.seats == 2:
        names = [msg("Opponent")]
    names.insert(state.to_move or 0, name)
    return {"names": names, "position": position(game, state, None)}


def read_puzzle(game: Game[Any], puzzle: object) -> tuple[Game[Any], Any]:
    """The game and the position of a puzzle from a request or a file. Raises UnreadableError."""
    trainer = trainer_for(game)
    if not (isinstance(puzzle, dict) and trainer.applies):
        raise UnreadableError(msg("That is not a puzzle."))
    seated, state = trainer.read(puzzle)
    if len(seated.legal_moves(state)) < 2:
        raise UnreadableError(msg("That position has nothing to choose."))
    return seated, state


def puzzle_key(puzzle: Json) -> str:
    return json.dumps(puzzle, sort_keys=True)
