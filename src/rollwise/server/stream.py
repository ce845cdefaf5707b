"""One table's events, as server-sent events for everybody who watches it."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Collection
from contextlib import suppress
from typing import Any

from sse_starlette import EventSourceResponse, ServerSentEvent
from sse_starlette.sse import SendTimeoutError
from starlette.types import Receive, Scope, Send

from rollwise.api.encoding import Encoded, encoded
from rollwise.api.operation import Presence
from rollwise.match.presence import PUT_OUT
from rollwise.tables import requests, views
from rollwise.tables.store import SeatRequest
from rollwise.tables.table import Table
from rollwise.text.messages import Language, language

#: Seconds between pulses, by whose absence a subscriber knows that its connection is cut.
PULSE = 2


class StreamResponse(EventSourceResponse):
    def __init__(self, events: AsyncIterator[bytes], pulse: bool = False, **options: Any) -> None:
        if pulse:
            # The usual ping is a comment, which a browser does not pass on to the page.
            beat = ServerSentEvent("{}", event="pulse", sep="\n")
            options |= {"ping": PULSE, "ping_message_factory": lambda: beat}
        super().__init__(events, **options)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A subscriber that stops reading is dropped, which is no fault of ours.
        with suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


class EventStream:
    """Nothing is queued for a subscriber: each reads the table's log, at its own pace."""

    def __init__(self, table: Table, patience: float) -> None:
        self.table, self._patience = table, patience
        #: Held while a thread uses the table. Reading a past version from its log needs no lock.
        self.lock = asyncio.Lock()
        #: The latest version that was published, and the table at that version.
        self.version = -1
        self._view: views.TableView | None = None
        #: Who last played here, and so pays for the bots' moves.
        self.client = table.id
        #: The seats that are connected to this server, with how many subscribers, and to others.
        self.here: Counter[int] = Counter()
        self.elsewhere: set[int] = set()
        self.closed = False
        self._requests: list[SeatRequest] = []
        self._requests_read_at = 0.0
        #: The latest view as everybody sees it, by language, with the presence that it shows.
        self._shown: dict[Language | None, tuple[object, Encoded]] = {}
        #: Each subscriber waits on one of these for something new to send.
        self._subscribers: set[asyncio.Event] = set()

    @property
    def has_subscribers(self) -> bool:
        return bool(self._subscribers)

    @property
    def knows_requests(self) -> bool:
        return bool(self._requests_read_at)

    @property
    def connected(self) -> set[int]:
        seats = self.table.row.seats
        return {at for at in (*self.here, *self.elsewhere) if not seats[at].open}

    def shown(self, view: views.TableView) -> Encoded:
        """A view with who is there. The latest is encoded once, for the mover and all who watch."""
        kept = self._shown if view is self._view else {}
        reader, presence = language.get(), self._presence()
        if reader not in kept or kept[reader][0] != presence:
            whole = views.with_presence(view, self.connected, self._request_views())
            kept[reader] = presence, Encoded(whole, encoded(whole))
        return kept[reader][1]

    def publish(self, view: views.TableView) -> None:
        if view["version"] > self.version:
            self._wake_subscribers()
        if view["version"] >= self.version:
            self.version, self._view, self._shown = view["version"], view, {}

    def publish_requests(self, made: list[SeatRequest], read_at: float) -> None:
        """Take in the requests as they stood at some time, unless later ones are known."""
        if read_at >= self._requests_read_at:
            self._requests_read_at = read_at
            if (still_open := requests.still_open(self.table.row, made)) != self._requests:
                self._requests = still_open
                self._wake_subscribers()

    def publish_elsewhere(self, seats: set[int]) -> None:
        if seats != self.elsewhere:
            self.elsewhere = seats
            self._wake_subscribers()

    def close(self) -> None:
        self.closed = True
        self._wake_subscribers()

    async def subscribe(self, after: int, seats: Collection[int]) -> AsyncGenerator[bytes, None]:
        """The table at each version after this one, for as long as it exists."""
        news, told, opened_at = asyncio.Event(), None, self.version
        self._subscribers.add(news)
        self.here.update(seats)
        self._wake_subscribers()
        try:
            while not self.closed:
                news.clear()
                while after < self.version:
                    after += 1
                    yield self._event(after)
                    if after > opened_at and self._puts_out(after, seats):
                        return  # The subscriber comes again, with the seats that it still holds.
                    if after < self.version:
                        await asyncio.sleep(0)  # a long replay takes turns with everybody else
                if self.table.row.online and told != self._presence():
                    told = self._presence()
                    presence = Presence(connected=sorted(self.connected))
                    if pending := self._request_views():
                        presence["requests"] = pending
                    yield b"event: presence\ndata: %b\n\n" % encoded(presence)
                await news.wait()
            yield b"event: gone\ndata: {}\n\n"
        finally:
            self._subscribers.remove(news)
            self.here -= Counter(seats)
            self._wake_subscribers()

    def _puts_out(self, version: int, seats: Collection[int]) -> bool:
        event = self.table.match.moments[version].event
        return bool(event and event.move == PUT_OUT and event.seat in seats)

    def _wake_subscribers(self) -> None:
        for subscriber in self._subscribers:
            subscriber.set()

    def _request_views(self) -> list[requests.SeatRequestView]:
        still_open = requests.still_open(row := self.table.row, self._requests)
        return [requests.view(row, request, self._patience) for request in still_open]

    def _presence(self) -> object:
        """All that a presence event tells, less the seconds that tick away."""
        return self.connected, requests.still_open(self.table.row, self._requests)

    def _event(self, version: int) -> bytes:
        view = (version == self.version and self._view) or views.table_at(self.table, version)
        return b"id: %d\ndata: %b\nretry: 1000\n\n" % (version, self.shown(view).json)
