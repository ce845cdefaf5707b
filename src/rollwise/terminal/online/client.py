"""One table's HTTP routes, and its stream of events, which reconnects when it is cut off."""

import platform
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypeVar

import httpx

from rollwise.api.errors import Refusal
from rollwise.games.game import Json
from rollwise.match.export import LARGEST_FILE
from rollwise.tables.player import PlayerTableView
from rollwise.terminal.online.errors import RefusedError, ServerError, UnreachableError
from rollwise.terminal.online.link import Link
from rollwise.terminal.online.responses import (
    decoded,
    parsing_response,
    read_table,
    read_table_event,
)
from rollwise.terminal.streams import print_error
from rollwise.text.languages import ENGLISH
from rollwise.text.messages import language, msg

#: How long a server may stay away before the terminal gives up. The seat is kept even then.
RETRY_SECONDS = 600
_LARGEST_ANSWER = 2 * LARGEST_FILE
# A hint may have to wait for a solve. A stream has a pulse every 2 s, so silence means failure.
_TIMEOUT, _STREAM_TIMEOUT = httpx.Timeout(50, connect=5), httpx.Timeout(4)
_TRY_AGAIN = (429, 500, 502, 503, 504)

T = TypeVar("T")


class Update(NamedTuple):
    """An event from the server, a change in the connection, or a line that was typed."""

    kind: Literal["table", "presence", "disconnected", "reconnected", "failed", "line"]
    data: Any = None


class Client:
    def __init__(self, link: Link, token: str = "") -> None:
        self.link, self.token = link, token
        with parsing_response():
            try:
                host = httpx.URL(link.server).host
            except httpx.InvalidURL as error:
                raise ValueError(link.server) from error
        # A proxy cannot reach this machine's own loopback.
        direct = host in ("localhost", "::1") or host.startswith("127.")
        headers = {"User-Agent": f"rollwise ({platform.system()})"}
        self._http = httpx.Client(headers=headers, trust_env=not direct)

    def get(self, route: str) -> bytes:
        return b"".join(self._chunks("GET", route))

    def post(self, route: str, body: Json | None = None) -> bytes:
        return b"".join(self._chunks("POST", route, body))

    def table(self) -> PlayerTableView:
        return read_table(self.get(""))

    def _chunks(self, method: str, route: str, body: Json | None = None) -> Iterator[bytes]:
        """An answer as it arrives. Raises UnreachableError, or RefusedError with the reason."""
        url = f"{self.link.server}/api/tables/{self.link.id}{route}"
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers["Accept-Language"] = getattr(language.get(), "tag", ENGLISH)
        endless, size = route.startswith("/events"), 0
        wait = _STREAM_TIMEOUT if endless else _TIMEOUT
        try:
            with self._http.stream(method, url, json=body, headers=headers, timeout=wait) as answer:
                if not answer.is_success:
                    raise self._refusal(answer)
                yield b""
                for chunk in answer.iter_bytes():
                    if (size := size + len(chunk)) > _LARGEST_ANSWER and not endless:
                        raise ServerError(msg("The server's answer is too large to be a game."))
                    yield chunk
        except (httpx.HTTPError, UnicodeError) as error:
            raise UnreachableError(
                msg(
                    "Cannot reach {server}: {cause}. "
                    "Check the link, and that the server is running.",
                    server=self.link.server,
                    cause=str(error).rstrip(".") or msg("no answer"),
                )
            ) from error

    def _refusal(self, answer: httpx.Response) -> ServerError | RefusedError:
        status = answer.status_code
        reason: str = msg(
            "{server} answered {status}. Check that the link is a Rollwise table's.",
            server=self.link.server,
            status=status,
        )
        with suppress(ServerError):
            detail = decoded(next(answer.iter_bytes(4096), b""), Refusal)["detail"]
            reason = " ".join(detail.split())[:300]
        return UnreachableError(reason) if status in _TRY_AGAIN else RefusedError(status, reason)

    def follow(self, after: int, report: Callable[[Update], None]) -> None:
        """Report each version after this one, in order and once, until the table is gone."""
        outage, is_told = Outage(), False
        try:
            while True:
                try:
                    route = f"/events?after={after}&pulse=true"
                    for name, data in _events(self._chunks("GET", route)):
                        if outage.end() and is_told:
                            is_told = False
                            report(Update("reconnected"))
                        if name == "gone":
                            raise ServerError(msg("This table has been deleted."))
                        if name == "presence":
                            report(Update("presence", data))
                        elif name == "message":
                            table = read_table_event(data)
                            after = max(after, table["version"])
                            report(Update("table", table))
                    raise UnreachableError(
                        msg("{server} keeps closing the connection.", server=self.link.server)
                    )
                except UnreachableError as error:
                    # Say nothing about a stream that reopens at the first try.
                    if outage.began and not is_told:
                        is_told = True
                        report(Update("disconnected"))
                    outage.wait(error)
        except (ServerError, RefusedError) as error:
            report(Update("failed", ServerError(error.message)))


class Outage:
    """The time during which a server does not answer."""

    def __init__(self) -> None:
        self.began: float | None = None

    def wait(self, error: UnreachableError) -> None:
        """Pause before the next try, longer each time. Raises the error after RETRY_SECONDS."""
        self.began = self.began or time.monotonic()
        if (lasted := time.monotonic() - self.began) > RETRY_SECONDS:
            raise error
        time.sleep(min(0.25 + lasted / 10, 5))

    def end(self) -> bool:
        """Note an answer, and say whether it ends an outage."""
        began, self.began = self.began, None
        return began is not None


def with_retries(request: Callable[[], T], notice: str = "") -> T:
    """Make a request that is safe to repeat, until the server answers it.

    `notice` is said once, if the first try fails.
    """
    outage = Outage()
    while True:
        try:
            return request()
        except UnreachableError as error:
            if notice and not outage.began:
                print_error(notice)
            outage.wait(error)


def _events(chunks: Iterator[bytes]) -> Iterator[tuple[str, bytes]]:
    """Server-sent events as (name, data). The first is always "open", added here.

    httpx-sse is not used because it buffers an event of any size, and the server is not trusted.
    """
    next(chunks)
    yield "open", b""
    pending = bytearray()
    for chunk in chunks:
        pending += chunk
        if len(pending) > _LARGEST_ANSWER:
            raise ServerError(msg("The server sent an event too large to be a table."))
        if b"\n" not in chunk:
            continue
        *blocks, pending = pending.replace(b"\r\n", b"\n").split(b"\n\n")
        for block in blocks:
            fields = dict(line.partition(b":")[::2] for line in bytes(block).split(b"\n"))
            if b"data" in fields:
                name = fields.get(b"event", b"message").strip().decode(errors="replace")
                yield name, fields[b"data"]
