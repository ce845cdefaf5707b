"""Importing a file of any kind, as a stream, and the report of what came of it."""

import json
from collections.abc import Callable
from datetime import date, datetime, time
from typing import IO, Any, Literal

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.match import Match, export
from rollwise.match.seats import name_key
from rollwise.people import attempts as practice
from rollwise.people import named_rules
from rollwise.people.summaries import cards_of
from rollwise.tables.errors import DamagedGameError
from rollwise.text.messages import msg
from rollwise.transfer import backup as history
from rollwise.transfer.import_report import Report
from rollwise.transfer.importer import Importer, digest
from rollwise.transfer.sheets.checking import Problem, checked
from rollwise.transfer.sheets.reading import WrittenGame, read_games
from rollwise.transfer.sheets.rows import DELIMITERS, text_of

LARGEST_IMPORT = 200 * 1024 * 1024
TOO_LARGE = msg("A file to import is at most 200 MB, and this one is larger.")
MOST_PRACTICE = 20_000
#: How an Excel or OpenDocument file begins, and an older Excel file.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def kind_of(file: IO[bytes]) -> Literal["game", "history", "sheet"]:
    """What a file seems to hold. Raises UnreadableError."""
    if file.seek(0, 2) > LARGEST_IMPORT:
        raise UnreadableError(TOO_LARGE)
    file.seek(0)
    if file.read(4) in _WORKBOOKS:
        raise UnreadableError(msg("This is a workbook or an archive. Save the sheet as CSV."))
    with text_of(file) as text:
        head = text.read(history.HEAD)
    with text_of(file) as text:
        if history.is_history(text):
            return "history"
    is_json = head.lstrip("\0\ufffdþÿ \t\r\n")[:1] in "{["
    return "game" if is_json or not any(mark in head for mark in DELIMITERS) else "sheet"


def rules_in(text: str) -> Json:
    """A sheet's rules, from a rule set's name or from JSON. Raises UnreadableError."""
    if not text.startswith("{"):
        return {"rules": text} if text else {}
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(msg("The rules are not a JSON object."), field="rules") from error


def import_file(
    importer: Importer,
    file: IO[bytes],
    rules: Json | None = None,
    day_first: bool | None = None,
    progress: Callable[[float], object] = lambda _: None,
) -> Json:
    """Keep every sound game of a sheet, a history or one export, and report on all of them.

    `rules` and `day_first` are for a sheet. Raises UnreadableError if nothing can be read.
    """
    kind, report = kind_of(file), Report()
    try:
        if kind == "sheet":
            # At midnight, so that games with no date come after those that were played today.
            today = datetime.combine(date.today(), time()).timestamp()
            for written in read_games(file, rules or {}, day_first, progress):
                _take_written(importer, written, today, report)
        elif kind == "history":
            _take_history(importer, file, report, progress)
        else:
            file.seek(0)
            _take_export(importer, file.read(export.LARGEST_FILE + 1), report)
    finally:
        importer.flush()
    return {"kind": kind, **report.as_json()}


def _take_export(importer: Importer, data: bytes | str, report: Report) -> None:
    document = export.parse(data)
    report.counts[importer.take_export(document)[1]] += 1
    report.pass_over(document.unknown_keys)


def _take_history(
    importer: Importer, file: IO[bytes], report: Report, progress: Callable[[float], object]
) -> None:
    size, games, shelves = file.seek(0, 2), 0, _Shelves(report)
    with text_of(file) as text:
        try:
            for item in history.read(text):
                if item.list == "games":
                    games += 1
                    try:
                        _take_export(importer, item.text, report)
                    except (UnreadableError, DamagedGameError) as error:
                        report.leave_out(str(games), [Problem("unreadable", error.message)])
                elif item.list:
                    shelves.read(item)
                else:
                    report.pass_over([item.text])
                progress(file.tell() / size)
        except UnreadableError as error:
            if not games:
                raise
            report.leave_out(str(games + 1), [Problem("unreadable", error.message)])
    shelves.restore(importer)


class _Shelves:
    """A history's practice and named rules: of each, the latest copy that the file has."""

    def __init__(self, report: Report) -> None:
        self._report, self._counts = report, report.counts
        self._practice: dict[str, practice.Attempts] = {}
        self._rules: dict[str, named_rules.NamedRules] = {}

    def read(self, item: history.Item) -> None:
        given = json.loads(item.text)
        try:
            if item.list == "practice":
                new = practice.read_attempts(given)
                self._report.pass_over(key for key in given if key not in new._fields)
                if new.answered >= self._practice.get(new.key, new).answered:
                    self._practice[new.key] = new
            else:
                named = named_rules.read_named(given)
                self._report.pass_over(key for key in given if key not in named._fields)
                if named.kept >= self._rules.get(named.key, named).kept:
                    self._rules[named.key] = named
        except UnreadableError:
            self._counts[f"{item.list}_left_out"] += 1
        if max(len(self._practice), len(self._rules)) > MOST_PRACTICE:
            raise UnreadableError(
                msg(
                    "A history holds at most {most:,} puzzles, and as many named rules.",
                    most=MOST_PRACTICE,
                )
            )

    def restore(self, importer: Importer) -> None:
        store, owner = importer.room.store, importer.shelf_owner
        self._counts["practice"] = practice.restore(store, owner, self._practice.values())
        kept, no_room = named_rules.restore(store, owner, self._rules.values())
        self._counts.update(named_rules=kept, named_rules_left_out=no_room)


def _take_written(importer: Importer, written: WrittenGame, today: float, report: Report) -> None:
    match, problems = checked(written)
    first = written.parts[0]
    if match is None:
        return report.leave_out(first.game, problems)
    # The games of one day keep the order of their rows.
    started = (written.when.timestamp() if written.when else today) + first.row * 1e-5
    try:
        outcome = importer.take_cards(match, _id_of(written, match), started)[1]
    except DamagedGameError as error:
        return report.leave_out(first.game, [Problem("unreadable", error.message, first.row)])
    report.counts[outcome] += 1
    report.undated += outcome == "added" and not written.when
    return report.note(first.game, problems)


def _id_of(written: WrittenGame, match: Match[Any]) -> str:
    """The id in a sheet that Rollwise wrote, or else one made from all that tells games apart."""
    if written.is_exported:
        return written.label
    cards = sorted(zip(map(name_key, match.names), cards_of(match), strict=True))
    day = written.when and written.when.date().isoformat()
    return digest(json.dumps([written.label, day, cards]))[:16]
