"""`rollwise tournament`."""

import sys
from contextlib import nullcontext
from typing import Annotated, Any

import typer

from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.lab.rows import written
from rollwise.lab.simulation import USUAL_GAMES
from rollwise.terminal.commands.simulate import bots_and_file
from rollwise.terminal.flags import AsJson, GameName, with_rules
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_json
from rollwise.text.messages import msg


@with_rules()
def tournament(
    game: GameName,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="A Python file with a function play, or file.py:function, or a level such as "
            "best or random.",
        ),
    ],
    games: Annotated[
        str | None,
        typer.Option(metavar="N", help=f"For each pair of bots. Default: {USUAL_GAMES:,}."),
    ] = None,
    time_limit: Annotated[
        str | None, typer.Option(metavar="SECONDS", help="For one move. Default: 1.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same dice.")
    ] = None,
    csv: Annotated[
        bool,
        typer.Option("--csv", help="Print a row a bot, or write them to a FILE.csv named next."),
    ] = False,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """Every bot meets every other from both seats, on the same dice.

    Each runs in a process of its own. One that raises, plays illegally, exits or overruns the time
    limit forfeits that game, and the rest go on. This contains accidents. It is no sandbox: a bot
    can do whatever you can, so run only code that you trust.

    Examples:
      rollwise tournament pig class/*.py best random
      rollwise tournament pig class/*.py --csv marks.csv
      rollwise tournament yatzy ana.py ben.py:careful --games 200
    """
    from rollwise.lab.tournament import tournament as play

    names, path = bots_and_file(bots, csv, as_json)
    given = {"games": games, "seed": seed, "time_limit": time_limit}
    numbers: dict[str, Any] = {name: text for name, text in given.items() if text is not None}
    with written(path) if path else nullcontext(sys.stdout) as file:
        with ProgressBar(msg("Playing")) as progress:
            results = play(new_game(game, rules), names, progress=progress, **numbers)
        if csv:
            results.write_csv(file)
    if as_json:
        print_json(results.as_json())
    elif path or not csv:
        from rollwise.terminal.console import show
        from rollwise.terminal.reports.tournament import results_lines

        show(*results_lines(results))
