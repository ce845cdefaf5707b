"""`rollwise practice` and `rollwise chart`."""

from typing import Annotated

import typer

from rollwise.api.local import run
from rollwise.api.operations import training
from rollwise.games.game import Json
from rollwise.people.practice import USUAL_COUNT
from rollwise.terminal.callers import caller_without_games, opened_caller
from rollwise.terminal.console import show
from rollwise.terminal.flags import AsJson, GameName, with_rules
from rollwise.terminal.keyboard import read_line
from rollwise.terminal.practice_loop import run_session
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.reports.strategy import chart_lines
from rollwise.terminal.streams import print_json
from rollwise.text.messages import msg


@with_rules()
def practice(
    game: GameName,
    count: Annotated[int, typer.Option(metavar="N", help="Puzzles. Default: 5.")] = USUAL_COUNT,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Gives the same fresh puzzles again.")
    ] = None,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Default: whoever last finished such a game."),
    ] = None,
    leak: Annotated[
        str | None, typer.Option(metavar="KIND", help="Only this leak. rollwise stats names yours.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the puzzles, and ask nothing.")
    ] = False,
    *,
    rules: Json,
) -> None:
    """Your own errors come back until you get them right, among new positions of your weakest
    kinds. Type one move for each, or show to see the answer.

    Examples:
      rollwise practice pig
      rollwise practice yahtzee --count 10 --player Ana
      rollwise practice yatzy --leak lower-pair
    """
    progress = ProgressBar(msg("Finding puzzles"))
    with opened_caller(progress) as caller:
        with progress:
            session = run(training.puzzles(caller, game, rules, player, count, seed, leak))
        if as_json:
            print_json(session)
        else:
            run_session(caller, session, player, read_line)


@with_rules()
def chart(
    game: GameName,
    step: Annotated[
        int | None,
        typer.Option(metavar="N", help="In Pig, the gap between totals. 1 gives every pair."),
    ] = None,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """For Pig, when to hold at each pair of totals. For Yacht, the best move for each kind of
    first throw, and what each box is worth.

    Examples:
      rollwise chart pig
      rollwise chart yatzy > yatzy.txt
    """
    with ProgressBar(msg("Solving the game")) as progress:
        found = run(training.chart(caller_without_games(progress), game, rules, step))
    if as_json:
        print_json(found)
    else:
        show(*chart_lines(found))
