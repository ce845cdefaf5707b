"""`rollwise handicap`."""

from typing import Annotated

import typer

from rollwise.games.game import Json
from rollwise.terminal import head_starts
from rollwise.terminal.commands.play import game_and_seats
from rollwise.terminal.flags import AsJson, GameName, HeadStart, Plays, with_rules
from rollwise.terminal.streams import print_json


@with_rules()
def handicap(
    game: GameName,
    seats: Annotated[
        list[str],
        typer.Argument(metavar="SEAT", help="A name, bot, or bot:LEVEL, in the order of play."),
    ],
    plays: Plays = None,
    head_start: HeadStart = None,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """People are judged by their games so far. With --head-start, it gives the chances under those.

    Examples:
      rollwise handicap pig bot:best bot:hold-at-20
      rollwise handicap yatzy Mia bot:hard --plays Mia=child
    """
    chosen, seated = game_and_seats(game, rules, seats)
    typed = head_starts.typed_head_starts(seated, head_start)
    found = head_starts.handicap(chosen, seated, plays, typed)
    if as_json:
        print_json(found)
    else:
        head_starts.show_handicap(seated, found)
