"""One table in a server's memory, and the streams that watch it."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from typing import Any

from sse_starlette import EventSourceResponse, ServerSentEvent
from sse_starlette.sse import SendTimeoutError
from starlette.types import Receive, Scope, Send

from rollwise.games.game import Json
from rollwise.store.requests import Request
from rollwise.tables import requests
from rollwise.tables.table import Table
from rollwise.web import views


class Stream(EventSourceResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A watcher that stops reading is dropped, which is no fault of ours.
        with suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


class Live:
    """Nothing is queued for a watcher: each reads the log at its own pace, from its own place."""

    def __init__(self, table: Table, patience: float) -> None:
        self.table, self._patience = table, patience
        #: The latest view that was published.
        self.view: Json = {"version": -1}
        #: Who last played here. The bots think in that client's turn.
        self.client = table.id
        self.bots: asyncio.Task[None] | None = None
        self.here: Counter[int] = Counter()
        self.elsewhere: set[int] = set()
        self.gone = False
        self._requests: list[Request] = []
        self._requests_read_at = 0.0
        self._sent: tuple[Json, object, bytes] = ({}, None, b"")
        self._bells: set[asyncio.Event] = set()

    @property
    def watched(self) -> bool:
        return bool(self._bells)

    @property
    def connected(self) -> set[int]:
        seats = self.table.row.seats
        return {at for at in (*self.here, *self.elsewhere) if not seats[at].open}

    @property
    def requests(self) -> list[Json]:
        standing = requests.standing(self.table, self._requests)
        return [requests.as_json(request, self._patience) for request in standing]

    def hear_requests(self, made: list[Request], read_at: float) -> None:
        """Take in the requests as they stood at some time, unless later ones are known."""
        if read_at < self._requests_read_at:
            return
        self._requests_read_at = read_at
        if (standing := requests.standing(self.table, made)) != self._requests:
            self._requests = standing
            self.ring()

    @property
    def _presence(self) -> object:
        """All that a presence event tells, less the seconds that tick away."""
        return self.connected, requests.standing(self.table, self._requests)

    def with_presence(self, view: Json) -> Json:
        return views.with_presence(view, self.connected, self.requests)

    def publish(self, view: Json) -> None:
        seen = self.view["version"]
        if view["version"] >= seen:
            self.view = view
        if view["version"] > seen:
            self.ring()

    def ring(self) -> None:
        for bell in self._bells:
            bell.set()

    async def events(self, after: int, seats: Collection[int]) -> AsyncIterator[bytes]:
        """The table at each version after this one, for as long as it exists."""
        bell, told = asyncio.Event(), None
        self._bells.add(bell)
        self.here.update(seats)
        self.ring()
        try:
            while not self.gone:
                bell.clear()
                while after < self.view["version"]:
                    after += 1
                    yield self._event(after)
                    if after < self.view["version"]:
                        await asyncio.sleep(0)  # a long replay takes turns with everybody else
                if self.table.row.online and told != self._presence:
                    told = self._presence
                    asked = {"requests": pending} if (pending := self.requests) else {}
                    news = {"connected": sorted(self.connected), **asked}
                    yield _encoded(json.dumps(news), event="presence")
                await bell.wait()
            yield _encoded("{}", event="gone")
        finally:
            self._bells.remove(bell)
            self.here -= Counter(seats)
            self.ring()

    def _event(self, version: int) -> bytes:
        """Every watcher who keeps up is sent the same bytes."""
        view = self.view if version == self.view["version"] else views.table_at(self.table, version)
        if self._sent[0] is not view or self._sent[1] != self._presence:
            data = json.dumps(self.with_presence(view), separators=(",", ":"))
            self._sent = view, self._presence, _encoded(data, id=str(version), retry=1000)
        return self._sent[2]


def _encoded(data: str, **fields: Any) -> bytes:
    return ServerSentEvent(data, sep="\n", **fields).encode()
