"""`rollwise solve`."""

import sys
import time
from typing import Annotated, Any

import typer

from rollwise.coach import Solution, coach_for
from rollwise.coach.advice import percent
from rollwise.games import Game, Yacht, new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.reading import counted, parse_number
from rollwise.terminal.flags import AsJson, GameName, with_rules
from rollwise.terminal.progress import Work, duration, size
from rollwise.terminal.streams import print_json


@with_rules()
def solve(
    game: GameName,
    players: Annotated[
        str | None,
        typer.Option(metavar="N", help="How many play. Default: 2, and in Yacht 1."),
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Ignore a stored table.")] = False,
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
      rollwise solve yacht --players 2
    """
    chosen = new_game(game, rules)
    if players is not None:
        counts = chosen.seat_counts
        chosen = new_game(game, rules, parse_number(players, counts[0], counts[-1], "--players"))
    solution = _solution(chosen, fresh)
    if as_json:
        print_json(solution.as_json())
    else:
        from rollwise.terminal.console import FAINT, heading, say, show

        show(heading(chosen.title, chosen.variant))
        say(solution.sentence)
        say(f"That took {duration(solution.seconds)}.", style=FAINT)


def _solution(game: Game[Any], fresh: bool) -> Solution:
    if isinstance(game, Yacht) and game.seats > 1:
        return _whole_game(game, fresh)
    with Work("Solving the game") as work:
        return coach_for(game).solve(fresh, work)


def _whole_game(game: Yacht, fresh: bool) -> Solution:
    """The one solve that is too large for the coach ever to start by itself."""
    from rollwise.solvers.yacht.whole import whole_game

    if game.seats > 2:
        raise UnreadableError(f"Yacht can be solved for 1 or 2 players, not {game.seats}.")
    whole = whole_game(game.ruleset)
    solving = fresh or not whole.is_solved
    if solving:
        with Work("Timing a small part"):
            needs = whole.needs(fresh)
        kept = f" {needs.done:.0%} is done already." if needs.done >= 0.005 else ""
        print(
            f"This takes about {duration(needs.seconds)} on {counted(needs.cores, 'core')}, "
            f"{size(needs.memory)} of memory and {size(needs.disk)} of disk.{kept}\n"
            "Ctrl-C stops it, and the same command without --fresh goes on from there.",
            file=sys.stderr,
            flush=True,
        )
    began = time.perf_counter()
    with Work("Solving the whole game" if solving else "Checking the stored table") as work:
        value = whole.solve(fresh, work)
    sentence = (
        f"With perfect play, the first player wins {percent(value, decimals=2)} of games, "
        "a tie counting as half. Hints and the best bot now use this table."
    )
    return Solution(value, time.perf_counter() - began, True, sentence, {})
