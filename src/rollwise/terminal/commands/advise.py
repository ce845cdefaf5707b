"""`rollwise advise`."""

from typing import Annotated

import typer

from rollwise.api.catalogue import prepare_advice
from rollwise.coach import position_options
from rollwise.games import GAMES, new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import quote
from rollwise.terminal.flags import AsJson, GameName, flag, with_options, with_rules
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_json
from rollwise.text.messages import COLON, joined, listed, msg

#: The dice are an argument. Every other part of a position is a flag.
_DICE = "dice"
_FLAGS = {name: [each for each in position_options(name) if each.name != _DICE] for name in GAMES}
_SHORT_TABLE = 8


@with_rules()
@with_options("position", _FLAGS, "Position")
def advise(
    game: GameName,
    dice: Annotated[
        list[str] | None, typer.Argument(metavar="DICE", help="In Yacht, those on the table.")
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List every move, not the best few.")
    ] = False,
    as_json: AsJson = False,
    *,
    position: Json,
    rules: Json,
) -> None:
    """Describe a position from any table, and see what each move is worth.

    Examples:
      rollwise advise pig --me 41 --them 49 --turn 22
      rollwise advise yacht 33355 --rolls-left 1 --open fh,threes
      rollwise advise yacht 12346 --open yacht --against choice --lead 12
      rollwise advise race --me 12 --them out
    """
    if dice:
        if all(option.name != _DICE for option in position_options(game)):
            flags = listed(flag(option.name) for option in _FLAGS[game])
            raise UnreadableError(
                msg(
                    "A position of {game} is given by {flags}, not by {given}.",
                    game=game,
                    flags=flags,
                    given=quote(" ".join(dice)),
                )
            )
        position[_DICE] = " ".join(dice)
    try:
        # The same call as the operation's. Loading the operation would delay this by a sixth.
        unsolved, rank_moves = prepare_advice(game, rules, position)
    except UnreadableError as error:
        raise UnreadableError(_with_its_flag(error, game, rules, bool(dice))) from error
    with ProgressBar(msg("Solving the game")) as progress:
        if unsolved:
            unsolved.solver.prepare(progress)
        advice = rank_moves()
    if as_json:
        print_json(advice)
    else:
        from rollwise.terminal.console import show
        from rollwise.terminal.reports.advice import advice_lines

        show(*advice_lines(advice, None if every else _SHORT_TABLE))


def _with_its_flag(error: UnreadableError, game: str, rules: Json, has_dice: bool) -> str:
    """The error's message, with the part of the command line to correct."""
    if error.field == _DICE and not has_dice:
        chosen = new_game(game, rules)
        fix = msg(
            "Type them like {dice}, or give --rolls-left {rolls} before the first roll.",
            dice=next(each.example for each in position_options(game) if each.name == _DICE),
            rolls=chosen.start().rolls_left,
        )
        return joined([error.message, fix])
    if error.field is None or error.field == _DICE:
        return error.message
    return joined([flag(error.field.partition(".")[0]), error.message], COLON)
