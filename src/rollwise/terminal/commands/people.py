"""`rollwise people`, `rollwise rename` and `rollwise standings`."""

import json
from typing import Annotated

import typer

from rollwise.api.local import run
from rollwise.api.operations import people as operations
from rollwise.games import local_rules
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.terminal.callers import opened_caller
from rollwise.terminal.console import FAINT, Piece, columns, say, show
from rollwise.terminal.flags import AsJson, Since, Until, rule_flags
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_json
from rollwise.text.messages import joined, listed, msg


def people(
    me: Annotated[
        str | None, typer.Option(metavar="NAME", help="Say which of them you are.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """You get the puzzles that were done as Player, and the seat when play is given no names.

    Examples:
      rollwise people
      rollwise people --me Ana
    """
    with opened_caller() as caller:
        if me is not None:
            run(operations.say_who(caller, me))
        found = run(operations.people(caller))
    if as_json:
        print_json(found)
        return
    rows: list[list[Piece]] = [[msg("Name"), msg("Games"), ""]]
    for each in found:
        was = each["was"] and msg("was {names}", names=listed(each["was"]))
        remarks = joined([msg("you") if each["you"] else None, was or None], ", ")
        rows.append([each["name"], str(each["games"]), (remarks, FAINT)])
    show(*columns(rows, "<><") if found else [msg("Nobody has played here yet.")])


def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The name as it is now.")],
    new: Annotated[
        str | None, typer.Argument(metavar="NEW", help="The name as it should be.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Take back OLD's last rename, or the one from NEW.")
    ] = False,
) -> None:
    """If somebody is called NEW already, the two become one person. Text records stay as they are.

    Examples:
      rollwise rename Player Ana
      rollwise rename Sara Sarah
      rollwise rename Sarah --undo
    """
    with opened_caller() as caller:
        if undo:
            renamed = run(operations.take_back_rename(caller, old, new))
        elif new is None:
            raise UnreadableError(msg("Give the new name too, as in rollwise rename Sara Sarah."))
        else:
            renamed = run(operations.rename(caller, old, new))
    say(renamed["sentence"])


@rule_flags
def standings(
    chosen: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="Such as pig or yatzy. Default: all games together."),
    ] = None,
    since: Since = None,
    until: Until = None,
    rivals: Annotated[
        str, typer.Option(metavar="NAME", help="This person against each of the others.")
    ] = "",
    apart: Annotated[
        bool, typer.Option("--apart", help="A table for each choice of house rules.")
    ] = False,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """A game's house rules count together, unless you give rules or --apart.

    Examples:
      rollwise standings
      rollwise standings yatzy --since 2026-01-01 --until 2026-12-31
      rollwise standings pig --goal 50 --rivals Ana
    """
    from rollwise.terminal.reports.standings import standings_lines

    if apart and (as_json or not chosen):
        raise UnreadableError(msg("--apart goes with a GAME, and not with --json."))
    if chosen == "yacht" and rules.keys() == {"rules"} and rules["rules"].isalpha():
        chosen = rules.pop("rules")
    exact = json.dumps(local_rules(chosen, rules) if chosen else rules) if rules else ""
    with ProgressBar(msg("Adding up")) as progress, opened_caller(progress) as caller:
        found = run(operations.standings(caller, chosen, exact, since, until, rivals))
        parts = [json.dumps(each["rules"]) for each in found["house_rules"] if apart]
        tables = [run(operations.standings(caller, chosen, e, since, until, rivals)) for e in parts]
    if as_json:
        print_json(found)
        return
    for at, table in enumerate(tables or [found]):
        show(*[""] * bool(at), *standings_lines(table))
