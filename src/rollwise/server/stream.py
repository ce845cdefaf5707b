"""One table's events, as server-sent events for everybody who watches it."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Collection
from contextlib import aclosing, suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from rollwise.api.encoding import Encoded, encoded
from rollwise.api.operation import Presence
from rollwise.match.presence import PUT_OUT
from rollwise.tables import requests, views
from rollwise.tables.store import SeatRequest
from rollwise.tables.table import Table
from rollwise.text.messages import Language, language

#: What is sent between events, and after how many seconds. By a pulse's absence a page knows that
#: its connection is cut. A ping only keeps a proxy from closing it, and no page sees it.
_PULSE, _PING = (b"event: pulse\ndata: {}\n\n", 2), (b": ping\n\n", 15)


class StreamResponse(Response):
    """Sends events until they end, the client goes, or it reads nothing for `patience` seconds.

    sse-starlette does the same with five tasks a stream, and so with much more memory.
    """

    media_type = "text/event-stream"

    def __init__(self, events: AsyncGenerator[bytes, None], pulse: bool, patience: float) -> None:
        self.status_code, self._events = 200, events
        self._beat, seconds = _PULSE if pulse else _PING
        self._interval, self._patience = min(seconds, patience / 2), patience
        self.init_headers({"X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def write(data: bytes, more: bool = True) -> Awaitable[None]:
            return send({"type": "http.response.body", "body": data, "more_body": more})

        async def write_events() -> None:
            async with aclosing(self._events) as events:
                async for event in events:
                    await write(event)

        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        tasks = asyncio.create_task(write_events()), asyncio.create_task(until_gone(receive))
        try:
            with suppress(TimeoutError):
                ended: Collection[object] = ()
                while not ended:
                    ended, _ = await asyncio.wait(
                        tasks, timeout=self._interval, return_when=asyncio.FIRST_COMPLETED
                    )
                    # If the client has stopped reading, this write waits like that of an event.
                    async with asyncio.timeout(self._patience - self._interval):
                        await (write(b"", more=False) if ended else write(self._beat))
        finally:
            for task in tasks:
                if not task.cancel():
                    task.result()


async def until_gone(receive: Receive) -> None:
    """Ends when the client hangs up."""
    while (await receive())["type"] != "http.disconnect":
        pass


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
        self.closed = self._is_gone = False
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

    def close(self, is_gone: bool = True) -> None:
        """End every subscription. Unless the table `is_gone`, its subscribers will come again."""
        self.closed, self._is_gone = True, is_gone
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
            if self._is_gone:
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
