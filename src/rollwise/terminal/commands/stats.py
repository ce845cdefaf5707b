"""`rollwise stats`."""

from typing import Annotated

import typer

from rollwise.api.local import run
from rollwise.api.operations import history
from rollwise.terminal.callers import opened_caller
from rollwise.terminal.console import say, show
from rollwise.terminal.flags import AsJson, Since, Until
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_error, print_json
from rollwise.text.messages import msg


def stats(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="One player. Default: every person.")
    ] = None,
    since: Since = None,
    until: Until = None,
    details: Annotated[
        bool, typer.Option("--details", help="Give each level's interval and decimals.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Finished games count, by game and rule set. Hints, the coach or undo make one assisted.

    Examples:
      rollwise stats
      rollwise stats Ana --json
    """
    with ProgressBar(msg("Reviewing new games")) as progress, opened_caller(progress) as caller:
        found = run(history.stats(caller, name, since=since, until=until))
    for sentence in found.get("left_out", ()):
        print_error(sentence)
    if as_json:
        print_json(found)
    elif not found["players"] and (since or until):
        say(msg("No finished game matches."))
    elif not found["players"]:
        say(msg("Nobody has finished a game yet. Start one with rollwise play."))
    else:
        from rollwise.terminal.reports.stats import player_lines

        for at, player in enumerate(found["players"]):
            show(*[""] * bool(at), *player_lines(player, details))
