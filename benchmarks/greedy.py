"""One client of `load.py` that asks for the costliest things that it can, from its own address."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

from rollwise import Pig, Yacht
from rollwise.store.sql import SqlStore
from rollwise.tables import tokens
from rollwise.tables.room import Room
from tests.server.long_games import crawl, kept, usual

ADDRESS = "127.0.0.2"
#: Its connections for each kind of request, and the seconds that each rests after a refusal.
CONNECTIONS, REST = 3, 0.1

#: A path, and a body if it is a POST.
Request = tuple[str, dict[str, Any] | None]


def _advice(game: str, rules: dict[str, Any], **position: object) -> Request:
    return f"/api/games/{game}/advice", {"rules": rules, "position": position}


class Greedy:
    def __init__(self, events: int) -> None:
        """Put its games in the database, as if it had spent hours playing them."""
        room, self._token = Room(SqlStore()), tokens.new_token()
        pig = Pig(goal=1000, seats=6)
        longest = crawl(pig, events)
        cold = [kept(room, longest, self._token) for _ in range(2)]
        # The longest review that is not refused outright.
        allowed = kept(room, crawl(pig, min(events, 2500)), self._token)
        yacht = kept(room, usual(Yacht(seats=6), 0), self._token)
        room.store.close()

        def about(path: str, *ids: str) -> Callable[[int], Request]:
            return lambda n: (f"/api/tables/{ids[n % len(ids)]}/{path}", None)

        bots = [{"bot": "best"}] * 5
        boxes = "ones,twos,threes,fours,fives,sixes,choice,yacht".split(",")  # noqa: SIM905
        self._kinds: dict[str, Callable[[int], Request]] = {
            "review": about("review", allowed, yacht, cold[0]),
            "accounts": about("accounts", allowed, cold[1]),
            **{path: about(path, *cold) for path in ("positions", "log", "record", "record.txt")},
            "replay": about(f"events?after={events * 4 // 5}", *cold),
            "stats": lambda n: ("/api/stats", None),
            "export": lambda n: ("/api/history.json", None),
            "new goals": lambda n: _advice("pig", {"goal": 1000 - n % 500}, me=0, them=[0] * 5),
            "new points": lambda n: _advice(
                "yacht", {"rules": "yatzy", "points": {"yatzy": 51 + n % 100}}, dice="12346"
            ),
            "endgames": lambda n: _advice(
                "yacht",
                {},
                dice="12346",
                open=",".join((boxes * 2)[n % 8 :][:6]),
                against=",".join((boxes * 2)[n // 8 % 8 :][:6]),
                lead=0,
            ),
            "bots": lambda n: (
                "/api/tables",
                {"game": "yacht", "seats": [*bots, {"name": "Ana"}]},
            ),
        }
        #: For each kind of request, how many answers had each status.
        self.answers: dict[str, Counter[int]] = defaultdict(Counter)

    async def warm_up(self, port: int, games: Iterable[tuple[str, dict[str, Any]]]) -> None:
        """Wait until the server has solved these games, and so compiled its kernels."""
        for game, rules in games:
            last_turn = {"dice": "12346", "open": "ones", "against": "none", "lead": 0}
            position: dict[str, Any] = last_turn if game == "yacht" else {"me": 0, "them": [0]}
            status = await self._ask(port, _advice(game, rules, **position), "127.0.0.3")
            assert status == 200, (game, status)
        # The rules of its long games too, or their reviews would wait for a solve.
        assert await self._ask(port, self._kinds["new goals"](0), "127.0.0.3") == 200

    @asynccontextmanager
    async def asking(self, port: int) -> AsyncIterator[None]:
        """Ask for every kind of thing at once, over and over, until the block ends."""

        async def keep_asking(kind: str, numbers: Iterable[int]) -> None:
            for number in numbers:
                status = await self._ask(port, self._kinds[kind](number))
                self.answers[kind][status] += 1
                if status >= 400:
                    await asyncio.sleep(REST)

        tasks = [
            asyncio.create_task(keep_asking(kind, count(first, CONNECTIONS)))
            for kind in self._kinds
            for first in range(CONNECTIONS)
        ]
        try:
            yield
        finally:
            for task in tasks:
                if not task.cancel():
                    task.result()

    async def _ask(self, port: int, request: Request, address: str = ADDRESS) -> int:
        path, body = request
        data = "" if body is None else json.dumps(body)
        reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0))
        try:
            writer.write(
                f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
                f"Authorization: Bearer {self._token}\r\nAccept-Encoding: gzip\r\n"
                # With this it is a visitor, and not the owner of the server.
                f"Forwarded: for={address}\r\nConnection: close\r\n"
                f"Content-Type: application/json\r\n"
                f"Content-Length: {len(data)}\r\n\r\n{data}".encode()
            )
            status = int((await reader.readline()).split()[1])
            leave = time.monotonic() + 3  # a stream has no end
            while await reader.read(2**16) and time.monotonic() < leave:
                pass
            return status
        finally:
            writer.close()
