"""`rollwise solve`."""

import sys
from typing import Annotated

import typer

from rollwise.coach import coach_for
from rollwise.games import Yacht
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.solvers import Needs
from rollwise.terminal.flags import AsJson, GameName, game_for_players, with_rules
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_json, printable
from rollwise.terminal.units import duration, size
from rollwise.text.messages import joined, msg, plural


@with_rules()
def solve(
    game: GameName,
    players: Annotated[
        str | None,
        typer.Option(metavar="N", help="How many play. Default: 2, and in Yacht 1."),
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Ignore a stored table.")] = False,
    need: Annotated[
        str | None,
        typer.Option(metavar="N", help="In Yacht, the best chance of this total or more."),
    ] = None,
    distribution: Annotated[
        bool, typer.Option("--distribution", help="In Yacht, also the chance of each total.")
    ] = False,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """It gives the first player's win chance, or Yacht's best average score, and keeps the table.

    Two-player Yacht takes minutes and gigabytes. It says how many first, and after Ctrl-C it goes
    on from where it stopped.

    Examples:
      rollwise solve pig --goal 200
      rollwise solve race --holes 5,9,13 --players 4
      rollwise solve yacht --rules yahtzee --fresh
      rollwise solve yacht --need 200 --distribution
      rollwise solve yacht --players 2
    """
    if (need is not None or distribution) and (game != Yacht.name or players not in (None, "1")):
        raise UnreadableError(msg("--need and --distribution are for one player of Yacht."))
    rules = rules if need is None else rules | {"target": need}
    chosen = game_for_players(game, rules, players)
    coach = coach_for(chosen)
    with ProgressBar(msg("Timing a small part")):
        needs = coach.solver.needs(fresh)
    if needs:
        _state_needs(needs)
    with ProgressBar(msg("Solving the game")) as progress:
        solution = coach.solver.solve(fresh, progress)
        totals = coach.solver.distribution(asked=True, progress=progress) if distribution else None
    if totals:
        solution.details["distribution"] = totals.as_json()
        solution.details["distribution_exact"] = totals.exact
    if as_json:
        print_json(solution.as_json())
    else:
        from rollwise.terminal.console import FAINT, say, show
        from rollwise.terminal.game_help import game_heading
        from rollwise.terminal.reports.percentiles import distribution_lines

        show(game_heading(chosen))
        say(solution.sentence)
        if totals:
            show(*distribution_lines(totals))
        say(msg("That took {time}.", time=duration(solution.seconds)), style=FAINT)


def _state_needs(needs: Needs) -> None:
    takes = plural(
        "This takes about {time} on {count} core, {memory} of memory and {disk} of disk.",
        "This takes about {time} on {count} cores, {memory} of memory and {disk} of disk.",
        needs.cores,
        time=duration(needs.seconds),
        memory=size(needs.memory),
        disk=size(needs.disk),
    )
    done = msg("{done:.0%} is done already.", done=needs.done) if needs.done >= 0.005 else ""
    stop = msg("Ctrl-C stops it, and the same command without --fresh goes on from there.")
    if not needs.resumes:
        stop = msg("Ctrl-C stops it.")
    for sentence in joined([takes, done]), stop:
        print(printable(sentence), file=sys.stderr, flush=True)
