"""A visitor's whole history, out and in. A file waits on disk, and is never in memory whole."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import StreamingResponse

from rollwise.server.answers import LongAnswer
from rollwise.server.errors import refusal
from rollwise.server.limits import UPLOAD_PATH
from rollwise.server.visitor import AnyVisitor, Visitor
from rollwise.text.messages import msg
from rollwise.transfer.export_file import CARDS, HISTORY, Download
from rollwise.transfer.import_file import LARGEST_IMPORT, TOO_LARGE, import_file, rules_in
from rollwise.transfer.importer import Importer

log = logging.getLogger("rollwise")
router = APIRouter(tags=["history"])

_A_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}


@router.get("/api/history.json")
async def export_history(visitor: AnyVisitor) -> Response:
    """Every game that you can list, as `rollwise export --all` writes them.

    If any are damaged, the header `Rollwise-Left-Out` says how many the file lacks.
    """
    return await _download(visitor, HISTORY)


@router.get("/api/history.csv", responses={200: {"content": {"text/csv": {}}}})
async def export_cards(visitor: AnyVisitor) -> Response:
    """A row for each finished Yacht card of those games."""
    return await _download(visitor, CARDS)


async def _download(visitor: Visitor, download: Download) -> Response:
    services = visitor.services
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"'}

    def write(progress: Callable[[float], None]) -> IO[bytes]:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(TemporaryFile())
            left_out = download.write(
                services.room,
                visitor.player.games,
                lambda text: file.write(text.encode()),
                progress,
            )
            on_failure.pop_all()
        for error in left_out:
            log.warning(error)
        if left_out:
            headers["Rollwise-Left-Out"] = str(len(left_out))
        return file

    def read(file: IO[bytes]) -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(partial(file.read, 2**16), b"")

    async with services.workers.turn(visitor.client, "history"):
        file = await services.workers.run_long(visitor.client, write)
    return StreamingResponse(read(file), headers=headers, media_type=download.type)


@router.post(UPLOAD_PATH, max_body_size=LARGEST_IMPORT, openapi_extra={"requestBody": _A_FILE})
async def import_games(
    request: Request,
    visitor: AnyVisitor,
    rules: Annotated[
        str, Query(description="For a sheet: a rule set's name, or a table's `rules` as JSON")
    ] = "",
    dates: Annotated[
        Literal["day-first", "month-first"] | None, Query(description="How 01/02/2024 is read")
    ] = None,
) -> Response:
    """Import the body: a sheet as CSV, a history, or one game. You hold the new games' seats.

    If you showed no token, the answer has a new one.
    """
    services, player, chosen = visitor.services, visitor.player, rules_in(rules)
    hashes, answer = visitor.browser_hashes(), {}
    if player.token is None:
        answer["token"], hashes = visitor.new_token()
    tokens = list({player.require_token(), *hashes})
    guest = None if player.is_owner else player.token
    importer = Importer(services.room, tokens, guest, partial(_admit, visitor))
    async with services.workers.turn(visitor.client, "history"):
        with TemporaryFile() as file:
            if failure := await _receive(request, file, services.limits.unread):
                return failure
            day_first = dates == "day-first" if dates else None
            work = partial(import_file, importer, file, chosen, day_first)
            report = await services.workers.run_long(visitor.client, work)
    return visitor.with_cookie(LongAnswer(report | answer))


async def _receive(request: Request, file: IO[bytes], patience: float) -> Response | None:
    """Copy the body to a file, or give the answer that says why not."""
    chunks = request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), patience):
            file.write(chunk)
    except HTTPException:
        return refusal(413, TOO_LARGE)
    except (TimeoutError, ClientDisconnect):
        return refusal(408, msg("The file stopped coming. Nothing was imported."))
    return None


def _admit(visitor: Visitor) -> None:
    if not visitor.player.is_owner:
        visitor.services.allowances.imported.spend(visitor.client)
