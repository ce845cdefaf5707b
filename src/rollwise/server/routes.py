"""The API over HTTP: a route for each operation. It knows no operation in particular."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import AsyncExitStack, ExitStack, aclosing
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, get_origin

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from rollwise.api import reading
from rollwise.api.caller import WorkerCaller
from rollwise.api.encoding import encoded
from rollwise.api.operation import Events, File, Operation, every_operation
from rollwise.games.errors import UnreadableError
from rollwise.server.errors import UploadError, log
from rollwise.server.limits import LARGEST_BODY, SECONDS_A_REQUEST
from rollwise.server.services import Services
from rollwise.server.stream import StreamResponse
from rollwise.server.visitor import Visitor
from rollwise.text.messages import msg
from rollwise.transfer.file_kinds import LARGEST_IMPORT, TOO_LARGE

_CHUNK = 2**16
#: The CPU seconds of sending a table to one watcher.
EVENT_COST = 4e-4
#: A client with less than this share of its requests left is a heavy user.
_LIGHT_USERS_SHARE = 0.995


class _Saved(NamedTuple):
    """A `File` that a worker has left on disk."""

    name: str
    path: Path
    left_out: list[str]


def api_routes(services: Services) -> Iterator[Route]:
    for path, at_path in groupby(every_operation(), attrgetter("path")):
        by_method = {each.method: each for each in at_path}
        route = Route(
            f"/api{path}",
            _Endpoint(services, by_method),
            name=path,
            max_body_size=max(map(largest_body, by_method.values())),
        )
        route.methods = set(by_method)  # Given to Route, GET would bring HEAD with it.
        yield route


def largest_body(operation: Operation) -> int:
    return (
        LARGEST_IMPORT if operation.parameters_in("upload") else operation.largest or LARGEST_BODY
    )


class _Endpoint:
    def __init__(self, services: Services, by_method: Mapping[str, Operation]) -> None:
        self._services, self._by_method = services, by_method

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        visitor = Visitor(Request(scope, receive), self._services)
        async with AsyncExitStack() as until_sent:
            operation = self._by_method[scope["method"]]
            result = await _call(operation, visitor, until_sent)
            response = await _response(operation, visitor, result, until_sent)
            visitor.set_cookie(response)
            await response(scope, receive, send)


async def _call(operation: Operation, visitor: Visitor, until_sent: AsyncExitStack) -> object:
    request, uploads = visitor.request, operation.parameters_in("upload")
    body = b"" if uploads else await request.body()
    if extra := len(body) // LARGEST_BODY:  # Reading a long body is work too.
        visitor.services.allowances.requests.charge(visitor.client, extra / 2)
    if operation.who == "token":
        visitor.player.require_token()
    # Another site's form can send text with the visitor's cookie, but cannot call it JSON.
    is_json = request.headers.get("content-type", "").split(";")[0].strip().lower().endswith("json")
    if body and operation.parameters_in("body") and not is_json:
        raise UnreadableError(reading.NOT_AN_OBJECT)
    query = dict(request.query_params)
    if "last-event-id" in request.headers:  # A browser sends it when it reconnects to a stream.
        query["after"] = request.headers["last-event-id"]
    given = reading.arguments(operation, request.path_params, query, body)
    if not operation.queue:
        return await operation.function(visitor, **given)
    folder = None
    if uploads:  # A client has only one upload on the server's disk at a time.
        turn = visitor.services.allowances.turn(visitor.client, "upload")
        await until_sent.enter_async_context(turn)
    if uploads or get_origin(operation.result) is File:
        folder = Path(until_sent.enter_context(TemporaryDirectory(prefix="rollwise-")))
        for upload in uploads:
            await _receive(request, folder / upload.name, visitor.services.limits.unread)
    return await visitor.in_worker(operation.queue, _answer, operation.name, given, folder)


async def _answer(
    caller: WorkerCaller, name: str, given: dict[str, Any], folder: Path | None
) -> bytes | _Saved | None:
    """In a worker: an operation's answer as JSON. Files come and go by a folder."""
    operation = next(each for each in every_operation() if each.name == name)
    with ExitStack() as files:
        for upload in operation.parameters_in("upload"):
            assert folder
            given[upload.name] = files.enter_context((folder / upload.name).open("rb"))
        result = await operation.function(caller, **given)
    if isinstance(result, File):
        assert folder
        with result.content, (path := folder / "answer").open("wb") as file:
            copyfileobj(result.content, file)
        return _Saved(result.name, path, list(result.left_out))
    return None if result is None else encoded(result)


async def _receive(request: Request, path: Path, patience: float) -> None:
    """Copy the body to a file, so that it is never in memory whole."""
    chunks = request.stream()
    try:
        with path.open("wb") as file:
            while chunk := await asyncio.wait_for(anext(chunks, b""), patience):
                file.write(chunk)
    except HTTPException as error:
        raise UploadError(413, TOO_LARGE) from error
    except (TimeoutError, ClientDisconnect) as error:
        raise UploadError(408, msg("The file stopped coming. Nothing was imported.")) from error


async def _response(
    operation: Operation, visitor: Visitor, result: object, until_sent: AsyncExitStack
) -> Response:
    match result:
        case None:
            return Response(status_code=operation.status)
        case _Saved():
            return _download(result, operation.media_type, until_sent)
        case Events():
            until_sent.enter_context(visitor.services.allowances.stream(visitor.client))
            return await _event_stream(visitor, result)
    body = result if isinstance(result, bytes) else encoded(result)
    return Response(body, operation.status, media_type=operation.media_type)


def _download(file: _Saved, media_type: str, until_sent: AsyncExitStack) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    if file.left_out:
        headers["Rollwise-Left-Out"] = str(len(file.left_out))
    for sentence in file.left_out:
        log.warning(sentence)
    chunks = iter(partial(until_sent.enter_context(file.path.open("rb")).read, _CHUNK), b"")
    return StreamingResponse(chunks, headers=headers, media_type=media_type)


async def _event_stream(visitor: Visitor, events: Events[Any]) -> Response:
    services, client, seen = visitor.services, visitor.client, events.after
    stream, view, seats = await services.tables.act(events.id, visitor.player.seats, client)
    after = view["version"] - 1 if seen is None or seen > view["version"] else seen

    async def in_turns() -> AsyncGenerator[bytes, None]:
        """However many streams a heavy user has, they get one event for each round of the loop."""
        requests, turn = services.allowances.requests, services.allowances.queue(client, "stream")
        async with aclosing(stream.subscribe(after, seats)) as subscription:
            async for event in subscription:
                yield event
                if not requests.wait(client, 0, _LIGHT_USERS_SHARE):
                    requests.charge(client, EVENT_COST / SECONDS_A_REQUEST)
                    continue
                async with turn:
                    await services.allowances.pay_when_able(client, EVENT_COST)
                    await asyncio.sleep(0)

    return StreamResponse(in_turns(), events.pulse, services.limits.unread)
