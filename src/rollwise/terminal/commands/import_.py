"""`rollwise import`."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated, Any

import typer

from rollwise.api.local import run
from rollwise.api.operations import transfer
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_word
from rollwise.match.export import LARGEST_FILE, parse
from rollwise.store import opened_store
from rollwise.tables.history import summary
from rollwise.terminal.callers import opened_caller
from rollwise.terminal.console import WARNING, say, show, wrapped
from rollwise.terminal.flags import AsJson, with_rules
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_json
from rollwise.text.messages import joined, listed, msg
from rollwise.transfer.import_file import LARGEST_IMPORT, kind_of
from rollwise.transfer.import_report import passed_over_sentence
from rollwise.transfer.importer import import_game
from rollwise.transfer.sheets.headings import WhichRulesError

_DATE_ORDERS = ("day-first", "month-first")


@with_rules("yacht")
def import_(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="What export printed, a sheet as CSV, or - for standard input."
        ),
    ],
    dates: Annotated[
        str | None,
        typer.Option(
            metavar="ORDER",
            help="How a sheet's 01/02/2024 is read: day-first or month-first.",
            autocompletion=lambda: list(_DATE_ORDERS),
        ),
    ] = None,
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """Every game is checked against its rules, and importing it twice keeps it once.

    A sheet holds finished Yacht cards: a row for each box (columns game, player, box and points),
    a row for each card (game, player and a column a box), or one game as on paper (a row a box, a
    column a player). It may also have a date, bonus, extra and total. Give its rules unless its
    boxes tell them. A game with an impossible or empty box is named and left out.

    Examples:
      rollwise import game.json
      rollwise import history.json
      rollwise import summer.csv --rules yatzy
    """
    order: Any = parse_word(dates, _DATE_ORDERS, msg("order of dates")) if dates else None
    with _opened(file) as source:
        kind = kind_of(source)
        if kind != "sheet" and (rules or order):
            raise UnreadableError(msg("Rules and --dates are for a sheet. An export has its own."))
        if kind == "game":
            _import_one(source, as_json)
            return
        with ProgressBar(msg("Importing")) as bar, opened_caller(bar) as caller, _naming_flags():
            report = run(transfer.import_history(caller, source, json.dumps(rules), order))
    if as_json:
        print_json(report)
    else:
        for problem in report["problems"]:
            show(*wrapped((problem["text"], WARNING * problem["left_out"])))
        say(report["sentence"])
    if report["left_out"] and not (report["added"] or report["extended"] or report["known"]):
        raise UnreadableError(msg("No game in this file is sound."))


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    """A file that can be read more than once, as a pipe cannot."""
    with ExitStack() as files:
        try:
            file = sys.stdin.buffer if name == "-" else files.enter_context(Path(name).open("rb"))
        except OSError as error:
            raise UnreadableError(
                msg("Cannot read {path}: {cause}.", path=repr(name), cause=error.strerror)
            ) from error
        if name != "-" and Path(name).is_file():
            yield file
            return
        copy = files.enter_context(TemporaryFile())
        while copy.tell() <= LARGEST_IMPORT and (chunk := file.read(2**16)):
            copy.write(chunk)
        yield copy


@contextmanager
def _naming_flags() -> Iterator[None]:
    """If a sheet's rules or dates are ambiguous, add the flag that settles it to the error."""
    try:
        yield
    except UnreadableError as error:
        if isinstance(error, WhichRulesError):
            flags = [f"--rules {name}" for name in error.fitting or ("SET", "FILE.toml")]
        elif error.field == "dates":
            flags = [f"--dates {order}" for order in _DATE_ORDERS]
        else:
            raise
        fix = msg("Add {flags}.", flags=listed(flags, "or"))
        raise UnreadableError(joined([error.message, fix], "\n")) from error


def _import_one(file: IO[bytes], as_json: bool) -> None:
    """One game is reported by its id, which the operation's report does not give."""
    file.seek(0)
    document = parse(file.read(LARGEST_FILE + 1))
    with opened_store() as store:
        table, outcome = import_game(store, document)
    if document.unknown_keys and not as_json:
        say(passed_over_sentence(document.unknown_keys), style=WARNING)
    if as_json:
        print_json(summary(table.row) | {"outcome": outcome, "passed_over": document.unknown_keys})
    elif outcome == "added":
        say(msg("Imported game {id}.", id=table.id))
    elif outcome == "extended":
        say(msg("Game {id} was here already, and has been brought up to date.", id=table.id))
    else:
        say(msg("Game {id} is here already. Nothing has changed.", id=table.id))
