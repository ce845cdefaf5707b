"""`rollwise export` and `rollwise import`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated

import typer

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_word
from rollwise.match.export import LARGEST_FILE, parse
from rollwise.store import opened_room
from rollwise.terminal.console import WARNING, say, show, wrapped
from rollwise.terminal.flags import ID_HELP, AsJson, game_ids, with_rules
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.streams import print_error, print_json
from rollwise.text.messages import joined, listed, msg
from rollwise.transfer.records import export_game

_DATE_ORDERS = ("day-first", "month-first")


def export(
    id: Annotated[
        str | None, typer.Argument(metavar="ID", help=ID_HELP, autocompletion=game_ids)
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="The whole history, which import reads again.")
    ] = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="With --all: a row for each finished Yacht card.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """A game's document holds the rules, the seats, and every move and die, as JSON.

    Examples:
      rollwise export last > game.json
      rollwise export --all > history.json
      rollwise export --all --csv > cards.csv
    """
    if everything == (id is not None):
        raise UnreadableError(msg("Give either a game's ID, such as last, or --all."))
    if as_csv and (as_json or not everything):
        raise UnreadableError(msg("--csv goes with --all, and not with an ID or --json."))
    with opened_room() as room:
        if id is not None:
            print(export_game(room.find(id)), end="")
            return
        from rollwise.tables.room import EVERY_TABLE
        from rollwise.transfer.export_file import cards_csv, history_json

        write = cards_csv if as_csv else history_json
        pieces = write(room.store, EVERY_TABLE, lambda error: print_error(error.message))
        # As bytes, so that no locale changes a name and no system a line's end.
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)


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
    from rollwise.transfer.import_file import import_file, kind_of
    from rollwise.transfer.importer import Importer

    order = dates and parse_word(dates, _DATE_ORDERS, msg("order of dates"))
    with _opened(file) as source:
        kind = kind_of(source)
        if kind != "sheet" and (rules or order):
            raise UnreadableError(msg("Rules and --dates are for a sheet. An export has its own."))
        if kind == "game":
            _import_one(source, as_json)
            return
        with opened_room() as room, ProgressBar(msg("Importing")) as progress, _naming_flags():
            day_first = order == "day-first" if order else None
            report = import_file(Importer(room.store), source, rules, day_first, progress)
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
    from rollwise.transfer.import_file import LARGEST_IMPORT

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
    from rollwise.transfer.sheets.headings import WhichRulesError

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
    from rollwise.tables.history import summary
    from rollwise.transfer.import_report import passed_over_sentence
    from rollwise.transfer.importer import import_game

    file.seek(0)
    document = parse(file.read(LARGEST_FILE + 1))
    with opened_room() as room:
        table, outcome = import_game(room.store, document)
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
