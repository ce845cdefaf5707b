"""Reviewing a game wherever it is kept: in the history, in a file, or in memory."""

import json
from collections.abc import Mapping
from os import PathLike
from typing import Any

from rollwise.coach import review as coach_review
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote
from rollwise.match import Match, export
from rollwise.store import opened_room
from rollwise.tables import coaching
from rollwise.text.messages import msg

GameSource = str | PathLike[str] | Mapping[str, Any]


def match_to_review(game: GameSource) -> Match[Any]:
    """The match that an id, `last`, a file or an export means, if its review is open."""
    if isinstance(game, Mapping):
        try:
            text = json.dumps(dict(game), default=repr)
        except (TypeError, ValueError, RecursionError) as error:
            cause = str(error)
            raise UnreadableError(
                msg("That is not a game's export: {cause}.", cause=cause)
            ) from error
        return export.loads(text)
    if isinstance(game, str) and game.lstrip().startswith("{"):
        return export.loads(game)
    if isinstance(game, PathLike) or (isinstance(game, str) and export.names_a_file(game)):
        return export.read(game).replay()
    if not isinstance(game, str):
        raise UnreadableError(
            msg("Give a game's id, a file or an export, not {given}.", given=quote(game))
        )
    with opened_room() as room:
        table = room.find(game)
    coaching.require_open(table)
    return table.match


def review(game: GameSource = "last") -> coach_review.Review:
    """What was luck and what was play, in a game of the history, a file or an export.

    Raises RollwiseError if there is no such game, or it cannot be read.
    """
    return coach_review.review(match_to_review(game))
