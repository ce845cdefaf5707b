"""`rollwise review`."""

from typing import Annotated

import typer

from rollwise.api.reviewing import match_to_review
from rollwise.coach import coach_for
from rollwise.coach import review as coach_review
from rollwise.games.errors import UnreadableError
from rollwise.match.pad import PadMatch
from rollwise.terminal.flags import AsJson, IdOrFile
from rollwise.terminal.keyboard import read_line
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.reports import puzzles
from rollwise.terminal.reports.pad_review import show_pad_review
from rollwise.terminal.reports.review import show_moves, show_review
from rollwise.terminal.streams import print_json
from rollwise.text.messages import msg


def review(
    game: IdOrFile = "last",
    moves: Annotated[bool, typer.Option("--moves", help="Also list every move.")] = False,
    retry: Annotated[
        bool, typer.Option("--retry", help="Play your mistakes again, before seeing the answers.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """For each seat: perfect play + luck + others' mistakes - own mistakes = result. The stored
    game does not change.

    Examples:
      rollwise review last
      rollwise review game.json --moves
      rollwise review last --retry
    """
    if retry and (as_json or moves):
        raise UnreadableError(
            msg("--retry hides the answers, so it cannot go with --json or --moves.")
        )
    match = match_to_review(game)
    if retry and isinstance(match, PadMatch):
        raise UnreadableError(msg("A score pad has no moves to try again. See its review."))
    with ProgressBar(msg("Reviewing the game")) as progress:
        coach_for(match.game).solver.prepare(progress)
        found = coach_review.review(match)
    if as_json:
        print_json(found.as_json())
    elif isinstance(match, PadMatch):
        show_pad_review(match, found)
    elif retry:
        puzzles.retry(match, found, match.people, read_line)
    else:
        show_review(match, found, match.people)
        if moves:
            show_moves(match, found)
