"""`rollwise simulate`."""

import sys
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.lab import simulation
from rollwise.lab.loading import level_in, load_bot
from rollwise.terminal.flags import AsJson, GameName, with_rules
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_json
from rollwise.text.messages import msg


@with_rules()
def simulate(
    game: GameName,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="One a seat: random, easy, medium, hard or best; in Pig hold-at-N or keep-pace; "
            "in Yacht best-to-win; or a Python function of yours, as module:function.",
        ),
    ],
    games: Annotated[
        str | None,
        typer.Option(metavar="N", help=f"How many to play. Default: {simulation.USUAL_GAMES:,}."),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same games.")
    ] = None,
    fixed_seats: Annotated[
        bool, typer.Option("--fixed-seats", help="The first bot always moves first.")
    ] = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Work out two-player Pig, with no sampling.")
    ] = False,
    cores: Annotated[
        str | None, typer.Option(metavar="N", help="The most cores to use. Default: all.")
    ] = None,
    csv: Annotated[
        bool,
        typer.Option("--csv", help="Print a row a game, or write them to a FILE.csv named next."),
    ] = False,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """It reports win rates and scores, and what your own bot gives up against perfect play.

    The bots take turns to move first. Nothing is added to the history.

    Examples:
      rollwise simulate pig best hold-at-20 --games 100000
      rollwise simulate pig keep-pace best --exact
      rollwise simulate yacht best --rules yatzy --csv scores.csv
      rollwise simulate pig mine:play best
    """
    names, path = bots_and_file(bots, csv, as_json)
    rows_only = csv and not path
    given: dict[str, Any] = {"games": games, "seed": seed, "cores": cores}
    numbers = {name: text for name, text in given.items() if text is not None}
    rows = sys.stdout if rows_only else path
    progress = ProgressBar(msg("Working it out") if exact else msg("Playing"))
    with (
        # No bar while rows may reach the screen, even through a pipe: it would overwrite them.
        nullcontext()
        if rows_only and (sys.stdout.isatty() or not sys.stdout.seekable())
        else progress,
        # What a user's bot prints must not get into the results.
        redirect_stdout(sys.stderr),
    ):
        report = simulation.simulate(
            new_game(game, rules),
            list(map(_bot, names)),
            fixed_seats=fixed_seats,
            exact=exact,
            csv=rows,
            progress=progress,
            **numbers,
        )
    if as_json:
        print_json(report.as_json())
    elif not rows_only:
        from rollwise.terminal.console import show
        from rollwise.terminal.reports.simulation import report_lines

        show(*report_lines(report))


def bots_and_file(words: list[str], csv: bool, as_json: bool) -> tuple[list[str], Path | None]:
    """The bots among a command's words, and the file that `--csv` names, if it does."""
    file = next((word for word in words if csv and _is_csv_file(word)), None)
    path = Path(file) if file and file != "-" else None
    if csv and not path and as_json:
        raise UnreadableError(
            msg("--csv and --json cannot both print. Use --csv FILE.csv with --json.")
        )
    return [word for word in words if word != file], path


def _is_csv_file(word: str) -> bool:
    """Whether a word names the file for `--csv`, and not a bot."""
    suffix = Path(word).suffix.lower()
    return word == "-" or (suffix[1:].isalnum() and suffix != ".py")


def _bot(word: str) -> Any:
    level = level_in(word)
    return load_bot(word) if level is None else level
