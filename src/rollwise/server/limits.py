"""What one client may ask of a server. docs/reference/server.md states these limits."""

import asyncio
import ipaddress
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import NamedTuple, get_args
from weakref import WeakValueDictionary

from starlette.types import Scope

from rollwise.api.caller import Queue
from rollwise.games.errors import RollwiseError
from rollwise.server.address import Addresses
from rollwise.text.messages import msg

HOUR = 3600
LARGEST_BODY = 16 * 1024
#: A request's scope has this key if it comes from another site's page.
ELSEWHERE = "rollwise.elsewhere"
#: Work in the server's own process counts as one request, and a solve as one solve, for each so
#: many CPU seconds.
SECONDS_A_REQUEST, SECONDS_A_SOLVE = 0.002, 2
#: The most jobs in one of a client's queues.
MOST_WAITING = 200
#: Bots and streams leave this share of a client's requests for its own moves.
_SHARE_KEPT_FOR_MOVES = 0.25
#: The one user of a loopback server, as a client. The machine is theirs, so nothing is counted.
LOCAL_USER = "owner"
#: A request with any of these has come through a proxy.
_PROXY_HEADERS = {b"forwarded", b"x-forwarded-for", b"x-real-ip", b"via"}


class Rate(NamedTuple):
    burst: int
    per_second: float


class Limits(NamedTuple):
    requests: Rate = Rate(6000, 200)
    tables: Rate = Rate(500, 1000 / HOUR)
    solves: Rate = Rate(30, 60 / HOUR)
    #: The CPU seconds of workers, for each queue.
    work: Rate = Rate(30, 0.5)
    streams: int = 500
    #: Seconds that a seat may sit on its own turn before the others can hand it to a bot.
    patience: float = 60
    #: Seconds after its last change that a lobby is dropped.
    lobby: float = 24 * HOUR
    #: Seconds that a stream may go unread before it is closed.
    unread: float = 30
    #: People play games of up to so many turns, which are reviewed whatever that takes.
    longest_game: int = 2000
    #: The most CPU seconds that the review of a longer game, and the solve of rules that are only
    #: being tried, may be expected to take.
    longest_answer: float = 5
    longest_solve: float = 30
    #: The solves that run only when somebody asks for them, and the most CPU seconds of one.
    long_solves: Rate = Rate(2, 2 / HOUR)
    longest_asked_solve: float = 180
    #: The games that imports add.
    imported: Rate = Rate(20_000, 1000 / HOUR)
    #: Seconds that a club's device waits for news. Many proxies give up after 30.
    club_wait: float = 25


class TooManyError(RollwiseError):
    def __init__(self, what: str, seconds: float) -> None:
        self.retry_after = max(1, math.ceil(seconds))
        super().__init__(
            msg(
                "Too many {what} from your address. Try again in {seconds} s.",
                what=what,
                seconds=self.retry_after,
            )
        )


class TooCostlyError(RollwiseError):
    """Work that a server never does, however long its client waits."""


def require_within(client: str, most: float, seconds: float, instead: str) -> None:
    """Raise TooCostlyError for work that is expected to take more than the most."""
    if seconds > most and client != LOCAL_USER:
        raise TooCostlyError(
            msg(
                "That would take this server about {seconds} s, and its limit is {most:g} s. "
                "{instead}",
                seconds=math.ceil(seconds),
                most=most,
                instead=instead,
            )
        )


def client_of(scope: Scope, addresses: Addresses) -> str:
    """Whom a request is counted against: the LOCAL_USER, an IPv4 address, or an IPv6 network."""
    may_be_owner = addresses.local and ELSEWHERE not in scope
    if may_be_owner and not any(name in _PROXY_HEADERS for name, _ in scope["headers"]):
        return LOCAL_USER
    host: str = (scope.get("client") or [""])[0]
    if ":" not in host:
        return "" if host == LOCAL_USER else host  # A proxy may pass on any text as the address.
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Allowance:
    """A token bucket for each client, kept as the time at which it will be full again."""

    def __init__(self, what: str, rate: Rate) -> None:
        self._what, self._rate = what, rate
        self._full_at: dict[str, float] = {}

    def wait(self, client: str, amount: float, sparing: float = 0) -> float:
        """Seconds until the client has this much, and a share of the whole to spare."""
        now = time.monotonic()
        room = max(self._rate.burst * (1 - sparing) - amount, 0) / self._rate.per_second
        wait = self._full_at.get(client, now) - now - room
        return wait if wait > 1e-6 else 0

    def spend(self, client: str, amount: float = 1, sparing: float = 0) -> None:
        """Raises TooManyError if the client has too little left."""
        if wait := self.wait(client, amount, sparing):
            raise TooManyError(self._what, wait)
        self.charge(client, amount)

    async def wait_for(self, client: str, amount: float, sparing: float = 0) -> None:
        """As `spend`, but it waits instead of refusing."""
        while wait := self.wait(client, amount, sparing):
            await asyncio.sleep(min(wait, 1))  # Some may be given back meanwhile.
        self.charge(client, amount)

    def charge(self, client: str, amount: float) -> None:
        """Count something that cannot be refused, or give back what was not used."""
        if client == LOCAL_USER:
            return
        now = time.monotonic()
        full_at = max(now, self._full_at.get(client, now))
        self._full_at[client] = full_at + amount / self._rate.per_second

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {client: at for client, at in self._full_at.copy().items() if at > now}


class _Queue(asyncio.Lock):
    length = 0


class Allowances:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.requests = Allowance(msg("requests"), limits.requests)
        self.tables = Allowance(msg("new tables"), limits.tables)
        self.solves = Allowance(msg("new rules to solve"), limits.solves)
        self.long_solves = Allowance(msg("long solves"), limits.long_solves)
        self.imported = Allowance(msg("imported games"), limits.imported)
        self.work = {queue: Allowance(msg("requests"), limits.work) for queue in get_args(Queue)}
        self._streams: Counter[str] = Counter()
        self._queues: WeakValueDictionary[tuple[str, str], _Queue] = WeakValueDictionary()

    def queue(self, client: str, name: str) -> _Queue:
        return self._queues.setdefault((client, name), _Queue())

    @asynccontextmanager
    async def turn(self, client: str, name: str, may_refuse: bool = True) -> AsyncIterator[None]:
        """Wait in one of the client's queues. Raises TooManyError if that is full."""
        queue = self.queue(client, name)
        if may_refuse and queue.length >= MOST_WAITING and client != LOCAL_USER:
            raise TooManyError(msg("slow requests at once"), 5)
        queue.length += 1
        try:
            async with queue:
                yield
        finally:
            queue.length -= 1

    async def pay_when_able(self, client: str, seconds: float) -> None:
        """For work in the server's own process that a client cannot ask for again."""
        await self.requests.wait_for(client, seconds / SECONDS_A_REQUEST, _SHARE_KEPT_FOR_MOVES)

    @contextmanager
    def stream(self, client: str) -> Iterator[None]:
        if self._streams[client] >= self.limits.streams and client != LOCAL_USER:
            raise TooManyError(msg("open event streams"), 10)
        self._streams[client] += 1
        try:
            yield
        finally:
            self._streams[client] -= 1

    def forget_idle(self) -> None:
        self._streams = +self._streams
        counted = self.requests, self.tables, self.solves, self.long_solves, self.imported
        for allowance in (*counted, *self.work.values()):
            allowance.forget_idle()
