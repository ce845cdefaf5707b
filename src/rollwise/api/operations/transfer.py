"""The caller's games, saved to a file and read from one."""

from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

from rollwise.api.caller import WorkerCaller
from rollwise.api.operation import File, InQuery, Operation, Upload
from rollwise.club.device.membership import membership
from rollwise.games.errors import UnreadableError
from rollwise.games.yacht.titles import box_title
from rollwise.people.owners import OWNER, owner_of
from rollwise.transfer import undoing
from rollwise.transfer.backup import Backup
from rollwise.transfer.export_file import CARDS, HISTORY, WORKBOOK, Download
from rollwise.transfer.import_file import import_file
from rollwise.transfer.import_report import ImportReport
from rollwise.transfer.importer import Importer
from rollwise.transfer.sheets.answers import Choice, DateOrder, read_answers
from rollwise.transfer.sheets.headings import EVERY_BOX, MEANINGS
from rollwise.transfer.undoing import LastImportView, TakenBack

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class _NewToken(TypedDict):
    #: Present if the request showed none.
    token: NotRequired[str]


class ImportResult(ImportReport, _NewToken):
    pass


class ImportOptions(TypedDict):
    last: LastImportView | None
    meanings: list[Choice]


@Operation("GET /history.json", queue="transfer")
async def export_history(caller: WorkerCaller) -> File[Backup]:
    """Every game that you can list, as `rollwise export --all` writes them.

    If any are damaged, the header `Rollwise-Left-Out` says how many the file lacks.
    """
    return _download(caller, HISTORY)


@Operation("GET /history.csv", media_type="text/csv", queue="transfer")
async def export_cards(caller: WorkerCaller) -> File[str]:
    """A row for each finished Yacht card of those games."""
    return _download(caller, CARDS)


@Operation("GET /history.xlsx", media_type=_XLSX, queue="transfer")
async def export_workbook(caller: WorkerCaller) -> File[bytes]:
    """The same rows as an Excel workbook."""
    return _download(caller, WORKBOOK)


def _download(caller: WorkerCaller, download: Download) -> File[Any]:
    """The file is written to disk, so that a long history is never in memory whole."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        damaged = download.write(caller.store, caller.player.games, file, caller.progress)
        on_failure.pop_all()
    file.seek(0)
    left_out = [*caller.unreadable_games(), *(error.message for error in damaged)]
    return File(download.name, file, left_out)


@Operation("POST /history", queue="transfer")
async def import_history(
    caller: WorkerCaller,
    file: Upload,
    rules: InQuery[
        Annotated[str, Meta(description="For a sheet: a rule set's name, or `rules` as JSON")]
    ] = "",
    dates: InQuery[DateOrder | None] = None,
    restore: InQuery[Annotated[bool, Meta(description="Bring back what was deleted here")]] = False,
    dry_run: InQuery[Annotated[bool, Meta(description="Only report, and store nothing")]] = False,
    encoding: InQuery[Annotated[str | None, Meta(description="Such as cp1252")]] = None,
    answers: InQuery[
        Annotated[str, Meta(description="JSON with any of `columns`, `cells`, `people`, `assume`")]
    ] = "",
    ask: InQuery[
        Annotated[bool, Meta(description="Give a doubt as the report's `question`, not as a 422")]
    ] = False,
) -> ImportResult:
    """Import the body: a sheet, a history, or one game. You hold the new games' seats.

    `dates` says how 01/02/24 is read. If you showed no token, the answer has a new one.
    """
    given, player = read_answers(answers, rules, dates, encoding), caller.player
    await caller.require_welcome()
    token, hashes = caller.some_token()
    visitor = None if player.is_owner else player.token
    admit = partial(caller.spend, "imported")
    with undoing.recorded(caller.store, visitor or OWNER) as store:
        importer = Importer(store, hashes, visitor, admit, restore=restore, dry_run=dry_run)
        report = import_file(importer, file, given, caller.progress)
    if (question := report["question"]) and not ask:
        raise UnreadableError(question["text"], field=question["field"])
    new: _NewToken = {"token": token} if token else {}
    return {**report, **new}


@Operation("GET /history/last-import", queue="study")
async def last_import(caller: WorkerCaller) -> ImportOptions:
    """The import that can be taken back, if any, and what a heading can be said to mean."""
    last = undoing.last_import(caller.store, owner_of(caller.player.games))
    meanings = MEANINGS | {box: box_title(box) for box in EVERY_BOX}
    return {"last": last, "meanings": [Choice(value=k, title=v) for k, v in meanings.items()]}


@Operation("DELETE /history/last-import", queue="transfer")
async def undo_import(caller: WorkerCaller) -> TakenBack:
    """Take back your last import, within 30 days. A game that has been changed since stays."""
    owner = owner_of(caller.player.games)
    is_shared = membership(caller.store, owner) is not None
    outcome, ids = (undoing.put_in_the_bin if is_shared else undoing.take_back)(caller.store, owner)
    for id in ids:
        caller.forget(id)
    return outcome
