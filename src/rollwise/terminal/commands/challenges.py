"""`rollwise daily` and `rollwise scoreboard`."""

from typing import Annotated

import typer

from rollwise.api.local import run
from rollwise.api.operations import challenges as operations
from rollwise.challenges.challenge import USUAL, new_challenge
from rollwise.challenges.days import parse_day
from rollwise.challenges.scoreboard import ScoreboardView
from rollwise.games import local_rules, parse_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import quote
from rollwise.match.seats import name_key
from rollwise.terminal import challenging
from rollwise.terminal.callers import opened_caller
from rollwise.terminal.console import say_unwrapped, show
from rollwise.terminal.flags import AsJson, rule_flags
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.reports.challenge import calendar_lines, comparison_lines, scoreboard_lines
from rollwise.terminal.streams import print_json
from rollwise.text.messages import joined, msg

Chosen = Annotated[
    str | None,
    typer.Argument(metavar="GAME", help=f"pig, or a rule set such as yatzy. Default: {USUAL}."),
]
_YOU = "Default: the person whose machine this is."


def daily(
    game: Chosen = None,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help=_YOU)] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="An earlier day's: 2024-03-17.")
    ] = None,
    calendar: Annotated[
        bool, typer.Option("--calendar", help="Show the month and the streak, and play nothing.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="The calendar as JSON.")] = False,
) -> None:
    """Everybody gets the same dice today. There are no hints, and only your first try counts.

    Examples:
      rollwise daily
      rollwise daily pig Ana
      rollwise daily --calendar
    """
    day = parse_day(date)
    challenge = new_challenge(game or USUAL, None, day.isoformat())
    with opened_caller() as caller:
        if not (calendar or as_json):
            return challenging.play(caller.store, challenge, name)
        found = run(operations.calendar(caller, name, month=f"{day:%Y-%m}"))
    return print_json(found) if as_json else show(*calendar_lines(found, day))


@rule_flags
def scoreboard(
    chosen: Chosen = None,
    code: Annotated[
        str | None, typer.Argument(metavar="CODE", help="A code or a link. Default: today's date.")
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help=_YOU)] = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your game beside theirs, or perfect.")
    ] = None,
    share: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Your result, with its link to the Rollwise at URL."),
    ] = None,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """Everybody's first try at a day's game or a challenge, by total and by cost of choices.

    Examples:
      rollwise scoreboard
      rollwise scoreboard pig class-7 --against Ben
      rollwise scoreboard yatzy --share https://dice.example
    """
    game, rules = chosen and parse_game(chosen), local_rules(chosen, rules) if chosen else rules
    with ProgressBar(msg("Solving the game")) as progress, opened_caller(progress) as caller:
        typed = code or parse_day(None).isoformat()
        challenge = challenging.challenge_meant(caller, game, rules, typed)[0]
        board = challenging.scoreboard_of(caller, challenge, name)
        if against is not None:
            both = run(operations.comparison(caller, _own_id(board), _key_of(against, board)))
        elif share is not None:
            ending = run(operations.challenge_outcome(caller, _own_id(board)))
    if against is not None:
        return print_json(both) if as_json else show(*comparison_lines(both))
    if share is None:
        return print_json(board) if as_json else show(*scoreboard_lines(board))
    if as_json:
        return print_json(ending)
    # A static host has one page, and a server turns this address into its own.
    link = ending["link"] and f"{share.rstrip('/')}/#/challenge?link={ending['link']}"
    for text in [joined([ending["title"], ending["code"]], ", "), *ending["lines"], link]:
        say_unwrapped(text or "")
    return None


def _own_id(board: ScoreboardView) -> str:
    if not ((first := board["first_try"]) and first["over"]):
        raise UnreadableError(
            msg(
                "{name} has not finished it yet. For somebody else, give --name.",
                name=board["name"],
            )
        )
    return first["id"]


def _key_of(name: str, board: ScoreboardView) -> str:
    own = _own_id(board)
    others = (each for each in board["results"] if each["key"] != own)
    if found := next((e for e in others if name_key(e["name"]) == name_key(name)), None):
        return found["key"]
    if name == "perfect":
        return name
    raise UnreadableError(msg("Nobody else on this scoreboard is called {name}.", name=quote(name)))
