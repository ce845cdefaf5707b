"""`rollwise stats`."""

import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from rollwise.api.local import run
from rollwise.api.new_games import FEW
from rollwise.api.operations import history
from rollwise.people.stats import StatsView
from rollwise.terminal.callers import opened_caller
from rollwise.terminal.console import FAINT, say, show
from rollwise.terminal.flags import AsJson, Since, Until
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.reports.stats import Part, player_lines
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
    with opened_caller(bar := ProgressBar(msg("Reviewing new games"))) as caller:

        def ask(*, wait: bool = True, review: bool = True) -> StatsView:
            with bar:
                return run(history.stats(caller, name, wait, since, until, review))

        if as_json or not sys.stdout.isatty():
            found = ask()
        elif 0 < (found := ask(review=False)).get("pending", 0) <= FEW:
            found = ask(wait=False)
        _name_left_out(found)
        if as_json:
            print_json(found)
        elif not found["players"] and (since or until):
            say(msg("No finished game matches."))
        elif not found["players"]:
            say(msg("Nobody has finished a game yet. Start one with rollwise play."))
        elif "pending" in found:
            _results_and_then_the_rest(found, ask, details)
        else:
            _show(found, "all", details)


def _results_and_then_the_rest(
    first: StatsView, ask: Callable[..., StatsView], details: bool
) -> None:
    _show(first, "results", details)
    say()
    say(first["pending_sentence"])
    say(msg("Ctrl-C stops the reviews, and keeps what is done."), style=FAINT)
    say()
    try:
        found = ask()
    except KeyboardInterrupt:
        _show(found := ask(review=False), "coach", details)
        if "pending" in found:
            say()
            say(found["pending_sentence"])
        raise
    _name_left_out(found, but=first.get("left_out", ()))
    _show(found, "coach", details)


def _name_left_out(found: StatsView, but: Sequence[str] = ()) -> None:
    for sentence in found.get("left_out", ()):
        if sentence not in but:
            print_error(sentence)


def _show(found: StatsView, part: Part, details: bool) -> None:
    players = (player_lines(player, details, part) for player in found["players"])
    for at, lines in enumerate(filter(None, players)):
        show(*[""] * bool(at), *lines)
