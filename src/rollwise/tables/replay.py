"""Events and positions as JSON: one at a time for the table's view, or all of a game's."""

from collections.abc import Sequence
from typing import Any, TypedDict

from rollwise.games.game import Game, S, Scene, Step
from rollwise.match import Match
from rollwise.match.log import Kind
from rollwise.tables.table import Table


class PositionView(TypedDict):
    to_move: int | None
    legal: Sequence[str]
    #: By legal move, how many dice it throws.
    throws: dict[str, int]
    #: By legal move, a warning if it is probably a slip of the hand.
    cautions: dict[str, str]
    scores: Sequence[int]
    scene: Scene


def position(game: Game[S], state: S, last: Step[S] | None) -> PositionView:
    legal = game.legal_moves(state)
    return {
        "to_move": state.to_move,
        "legal": legal,
        "throws": {move: game.dice_needed(state, move) for move in legal},
        "cautions": game.cautions(state, legal),
        "scores": game.scores(state),
        "scene": game.scene(state, last),
    }


def positions(table: Table) -> list[PositionView]:
    """The starting position, and the one after each move that was not taken back."""
    game = table.match.game
    later = (position(game, step.after, step) for step in table.match.steps)
    return [position(game, game.start(), None), *later]


class EventView(TypedDict):
    kind: Kind
    seat: int
    move: str
    dice: Sequence[int]
    #: The event in a sentence. Empty if there is nothing to tell.
    text: str


def event(match: Match[Any], version: int) -> EventView:
    """The event that led to a version, from 1."""
    happened = match.moments[version].event
    assert happened
    kind, seat, move, dice, _ = happened
    return {"kind": kind, "seat": seat, "move": move, "dice": dice, "text": match.tell(version)}


class LogEntry(EventView):
    version: int


def log(table: Table) -> list[LogEntry]:
    return [{"version": at, **event(table.match, at)} for at in range(1, table.row.version + 1)]
