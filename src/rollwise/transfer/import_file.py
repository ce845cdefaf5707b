"""Importing a file, whether it holds one game, a backup or a sheet."""

from collections.abc import Callable
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.parsing import quote
from rollwise.match import export
from rollwise.solvers import Progress
from rollwise.tables.errors import DamagedGameError, StorageError
from rollwise.text.files import open_text
from rollwise.text.messages import joined, msg, plural
from rollwise.transfer import backup
from rollwise.transfer.deleting import read_deleted
from rollwise.transfer.file_kinds import Form, form_of
from rollwise.transfer.import_report import ImportReport, Report, listed_game
from rollwise.transfer.importer import Importer
from rollwise.transfer.items import Items
from rollwise.transfer.problems import Problem
from rollwise.transfer.sheet_importer import SheetImporter
from rollwise.transfer.sheets.answers import Answers, DoubtError
from rollwise.transfer.sheets.files import bg_stats, csv_file
from rollwise.transfer.sheets.grid import Tab
from rollwise.transfer.sheets.reading import SheetReader

_MOST_NAMED = 12


class CutShortError(StorageError):
    """An import that could not be stored to its end, as on a full disk."""

    def __init__(self, cause: str, games: int) -> None:
        self.came_in = _came_in(games)
        super().__init__(joined([cause, self.came_in]))


def import_file(
    importer: Importer,
    file: IO[bytes],
    answers: Answers | None = None,
    progress: Progress = lambda _: None,
) -> ImportReport:
    """Store every valid game in a file, and report on all its games.

    If a sheet leaves a doubt, nothing is stored, and the report has a `question`. Raises
    UnreadableError if nothing can be read.
    """
    answers, report = answers or Answers(), Report(importer.dry_run)
    form, size = form_of(file, answers.encoding), file.seek(0, 2)
    try:
        if form not in ("game", "history"):
            _import_sheet(importer, file, form, answers, report, progress)
            return report.as_json("sheet")
        with open_text(file, answers.encoding) as text:
            if form == "history":
                _import_backup(importer, text, report, lambda: progress(file.tell() / size))
            else:
                importer.restore = True
                _import_export(importer, export.parse(text.read(export.LARGEST_FILE + 1)), report)
        importer.flush()
    except OSError as error:
        cause = msg("A temporary file cannot be written: {cause}.", cause=error.strerror)
        raise CutShortError(cause, importer.stored) from error
    except DamagedGameError:
        raise
    except StorageError as error:
        raise CutShortError(error.message, importer.stored) from error
    except RollwiseError as error:  # Such as a server's limit on imported games.
        importer.flush()
        if importer.stored:
            error.args = (joined([error.message, _came_in(importer.stored)]),)
        raise
    return report.as_json("history" if form == "history" else "game")


def _came_in(games: int) -> str:
    return plural(
        "{count:,} game had come in by then. Import the file again for the rest.",
        "{count:,} games had come in by then. Import the file again for the rest.",
        games,
    )


def _import_export(
    importer: Importer, document: export.Document, report: Report, in_bin: bool = False
) -> None:
    if imported := importer.take_unless_known(document, in_bin):
        report.count(imported.outcome, listed_game(imported.copy))
    else:
        report.counts["known"] += 1
    report.note_unknown_keys(document.unknown_keys)


def _import_backup(
    importer: Importer, text: IO[str], report: Report, on_progress: Callable[[], object]
) -> None:
    games, items = 0, Items(importer, report)
    try:
        for entry in backup.read(text):
            if entry.section in ("games", "bin", "deleted"):
                games += 1
                try:
                    _import_game(importer, entry, report)
                except (UnreadableError, DamagedGameError) as error:
                    report.leave_out(str(games), [Problem("unreadable", error.message)])
            elif entry.section:
                items.add(entry)
            else:
                report.note_unknown_keys([entry.value])
            on_progress()
    except UnreadableError as error:
        if not games:
            raise
        report.leave_out(str(games + 1), [Problem("unreadable", error.message)])
    importer.flush()
    items.merge()


def _import_game(importer: Importer, entry: backup.Entry, report: Report) -> None:
    if entry.section == "deleted":
        for copy in importer.take_deletion(read_deleted(entry.checked())):
            report.count("deleted", listed_game(copy))
    else:
        _import_export(importer, export.from_json(entry.checked()), report, entry.section == "bin")


def _import_sheet(
    importer: Importer,
    file: IO[bytes],
    form: Form,
    answers: Answers,
    report: Report,
    progress: Progress,
) -> None:
    """Reading the file, checking its games and storing them each count as a third of the work."""
    size, unused = file.seek(0, 2), report.unused
    with ExitStack() as files:
        tabs: list[Tab]
        if form == "workbook":
            from rollwise.transfer.sheets.files import workbook  # loads openpyxl

            tabs = workbook.tabs_of(file, unused, lambda done: progress(done / 3))
        elif form == "csv":
            text = files.enter_context(open_text(file, answers.encoding))
            tabs = csv_file.tabs_of(text, lambda: progress(file.tell() / size / 3))
            report.encoding = text.encoding
        else:
            text = files.enter_context(open_text(file, answers.encoding))
            tabs = bg_stats.tabs_of(text, answers.rules, unused)
        reader = SheetReader(answers, unused, lambda: files.enter_context(TemporaryFile()))
        try:
            games = reader.games(tabs, lambda done: progress((1 + done) / 3))
            report.dates = reader.date_order
            SheetImporter(importer, answers, report).take(games, lambda at: progress((2 + at) / 3))
        except DoubtError as doubt:
            report.question = question = doubt.question
            if question["field"] in ("rules", "columns") and (names := unused.not_understood()):
                shown = [*map(quote, names[:_MOST_NAMED]), *["…"] * (len(names) > _MOST_NAMED)]
                more = msg("Not understood: {headings}.", headings=joined(shown, ", "))
                question["text"] = joined([question["text"], more])
