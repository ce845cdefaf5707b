"""`rollwise positions`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rollwise.games.game import Json
from rollwise.lab.games import adapter_for
from rollwise.lab.rows import written
from rollwise.lab.simulation import USUAL_GAMES, seed_for
from rollwise.terminal.flags import GameName, game_for_players, with_rules
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import printable
from rollwise.text.messages import msg


@with_rules()
def positions(
    game: GameName,
    games: Annotated[
        str | None, typer.Option(metavar="N", help=f"How many to play. Default: {USUAL_GAMES:,}.")
    ] = None,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Where to write. Default: print the rows.")
    ] = None,
    bot: Annotated[
        str, typer.Option(metavar="LEVEL", help="Who plays, such as random. Default: best.")
    ] = "best",
    players: Annotated[str | None, typer.Option(metavar="N", help="How many seats.")] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same games.")
    ] = None,
    *,
    rules: Json,
) -> None:
    """It plays games, and writes a row for each decision with the value of every move.

    Examples:
      rollwise positions yahtzee --games 1000 --csv yahtzee.csv
      rollwise positions pig --bot random --csv pig.csv
    """
    from rollwise.lab.positions import write_positions

    chosen = game_for_players(game, rules, players)
    run = USUAL_GAMES if games is None else games, seed_for(seed), bot
    if csv is None or csv == "-":
        write_positions(chosen, sys.stdout, *run)
    else:
        with written(Path(csv)) as file, ProgressBar(msg("Playing")) as progress:
            rows = write_positions(chosen, file, *run, progress)
        wrote = msg(
            "Wrote {rows:,} rows to {file}, with seed {seed}.", rows=rows, file=csv, seed=run[1]
        )
        print(printable(wrote))
    if not adapter_for(chosen).coach.exact:
        print(printable(msg("Under these rules the values are estimates.")), file=sys.stderr)
