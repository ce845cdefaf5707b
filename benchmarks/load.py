"""One server under 1,000 two-seat tables on loopback, moving faster until it gives out.

Each seat holds an event stream. A move's delay runs from the moment that it was due until the
other seat's stream has it, so a server that falls behind cannot hide that. Linux only.

With `--greedy`, fewer tables play while one more client asks for the costliest things that it can.
With `--released`, the server is the last release. CPU time and memory include the server's workers.
"""

import asyncio
import json
import random
import resource
import statistics
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import uvloop
from home import empty_home
from released import released_python
from report import report, sized

sys.path.insert(0, str(Path(__file__).parent.parent))

from greedy import Greedy

from tests.postgres import Postgres
from tests.server.serving import Server

TABLES = sized(1000, 6)
#: The target's moves a second, and the seconds of each of its three runs.
RATE, RUN = sized((200, 20), (6, 1))
#: The rates that follow, until the server gives out, and the moves of each table at each rate.
FASTER, MOVES = sized(((300, 400, 500, 600, 800, 1000, 1250), 4), ((12,), 1))
#: With a greedy client: the other tables, the seconds between their moves, and for how long.
BYSTANDERS, THEIR_PACE, GREED = sized((50, 1, 60), (3, 1, 2))
# Games that outlast the run.
GAMES = (("pig", {"goal": 200}), ("race", {"length": 100}), ("yacht", {"rules": "yatzy"}))


class ReleasedServer(Server):
    program = sized(Server.program.replace("rollwise.server.", "rollwise.web."), Server.program)
    python = property(lambda _: released_python())


class Table:
    """Two people at one table, speaking bare HTTP so that the client costs little CPU."""

    def __init__(self, port: int, number: int) -> None:
        self.port, self.number = port, number
        self.view: dict[str, Any] = {}
        self.tokens: list[str] = []
        self.seen: dict[tuple[int, int], float] = {}
        self.news = asyncio.Event()
        self.streams: list[asyncio.Task[None]] = []

    def head(self, request: str, token: str) -> str:
        # As behind a reverse proxy: each table is a household with an address of its own.
        return (
            f"{request} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"X-Forwarded-For: 127.1.{self.number // 250}.{self.number % 250 + 1}\r\n"
        )

    async def post(self, path: str, body: dict[str, Any], token: str = "none") -> None:
        data = json.dumps(body)
        head = self.head(f"POST /api/tables{path}", token)
        head += f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
        self.writer.write((head + data).encode())
        answer = await self.reader.readuntil(b"\r\n\r\n")
        length = int(answer.partition(b"content-length: ")[2].partition(b"\r")[0])
        self.view = json.loads(await self.reader.readexactly(length))
        assert "version" in self.view, self.view

    async def connect(self) -> None:
        """Do it again after a long wait, since the server closes an idle connection."""
        if self.tokens:
            self.writer.close()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def sit_down(self, game: str, rules: dict[str, Any]) -> None:
        await self.connect()
        seats = [{"name": "Ana"}, {"open": True}]
        await self.post("", {"game": game, "rules": rules, "seats": seats})
        self.tokens.append(self.view["token"])
        await self.post(f"/{self.view['id']}/join", {"name": "Ben"})
        self.tokens.append(self.view["token"])
        self.streams = [asyncio.create_task(self.watch(seat)) for seat in (0, 1)]

    async def watch(self, seat: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        request = self.head(f"GET /api/tables/{self.view['id']}/events", self.tokens[seat])
        writer.write(f"{request}\r\n".encode())
        async for line in reader:
            if line.startswith(b"id: "):
                self.seen[seat, int(line[4:])] = time.monotonic()
                self.news.set()

    async def move(self) -> tuple[int, int]:
        """Make a move, and give the seat that waits for it, with the new version."""
        seat, version = self.view["to_move"], self.view["version"]
        move = {"version": version, "move": random.choice(self.view["legal"][:12])}
        await self.post(f"/{self.view['id']}/moves", move, self.tokens[seat])
        return 1 - seat, version + 1

    async def arrival(self, awaited: tuple[int, int]) -> float:
        """When a seat's stream had a version."""
        while awaited not in self.seen:
            self.news.clear()
            await self.news.wait()
        return self.seen[awaited]

    async def play(self, pace: float, seconds: float) -> list[float]:
        """Move at a pace, and give each move's delay."""
        first, made = time.monotonic() + random.uniform(0, pace), []
        for number in range(round(seconds / pace)):
            due = first + number * pace
            await asyncio.sleep(due - time.monotonic())
            made.append((due, await self.move()))
        return [await self.arrival(awaited) - due for due, awaited in made]


def with_workers(pid: int) -> list[psutil.Process]:
    return [server := psutil.Process(pid), *server.children()]


def cpu_seconds(pid: int) -> float:
    """By each process's own clock, since the system's usual counters tick only every 10 ms."""
    return sum(time.clock_gettime(~each.pid << 3 | 2) for each in with_workers(pid))


async def until_idle(pid: int) -> None:
    """Wait for the work that new tables and streams set off, until no thread is seen running."""
    idle_looks = 0
    while idle_looks < 5:
        await asyncio.sleep(0.2)
        with suppress(psutil.NoSuchProcess):
            threads = [thread.id for each in with_workers(pid) for thread in each.threads()]
            states = [psutil.Process(thread).status() for thread in threads]
            idle_looks = 0 if psutil.STATUS_RUNNING in states else idle_looks + 1


@asynccontextmanager
async def reporting_memory(job: str, pid: int, at_most: float | None) -> AsyncIterator[None]:
    """The peak, looked at every second. A page that several processes share is counted once."""
    peak = [0, 0]

    def look() -> None:
        with suppress(psutil.NoSuchProcess):
            sizes = [each.memory_full_info().pss for each in with_workers(pid)]
            peak[:] = max(peak, [sum(sizes), len(sizes) - 1])

    async def keep_looking() -> None:
        while True:
            await asyncio.to_thread(look)
            await asyncio.sleep(1)

    looking = asyncio.create_task(keep_looking())
    yield
    looking.cancel()
    report(f"{job}: peak memory (workers: {peak[1]})", peak[0] / 1e6, "MB", at_most=at_most)


async def seated(port: int, count: int) -> list[Table]:
    tables = [Table(port, number) for number in range(count)]
    for first in range(0, count, 20):
        some = tables[first : first + 20]
        await asyncio.gather(*(each.sit_down(*GAMES[each.number % len(GAMES)]) for each in some))
    return tables


async def delays(tables: list[Table], pace: float, seconds: float) -> list[float]:
    """In milliseconds."""
    async with asyncio.timeout(60 + 6 * seconds):
        played = await asyncio.gather(*(table.play(pace, seconds) for table in tables))
    return [1000 * delay for each in played for delay in each]


def percentile_95(figures: list[float]) -> float:
    return statistics.quantiles(figures, n=20, method="inclusive")[-1]


async def load(name: str, server: Server) -> None:
    pid = server.process.pid
    async with reporting_memory(name, pid, at_most=500):
        tables = await seated(server.port, TABLES)
        await until_idle(pid)
        for table in tables:
            await table.connect()
        await until_idle(pid)
        began = cpu_seconds(pid)
        for run in (1, 2, 3):
            delay = percentile_95(await delays(tables, TABLES / RATE, RUN))
            job = f"{name}: {RATE} moves a second, run {run}, 95% seen within"
            report(job, delay, "ms", at_most=100)
        spent = cpu_seconds(pid) - began
    report(f"{name}: the server's CPU for a move", 1000 * spent / (3 * RUN * RATE), "ms")
    for rate in FASTER:
        delay = percentile_95(await delays(tables, TABLES / rate, MOVES * TABLES / rate))
        report(f"{name}: {rate:,} moves a second, 95% seen within", delay, "ms")
        if delay > 100:
            return report(f"{name}: it gives out at", rate, "moves/s")
    return print(f"{name}: it did not give out")


async def beside_a_greedy_client(server: Server, greedy: Greedy) -> None:
    pid, tables = server.process.pid, await seated(server.port, BYSTANDERS)
    await greedy.warm_up(server.port, GAMES)
    await until_idle(pid)
    for table in tables:
        await table.connect()

    async def play(job: str, seconds: float) -> None:
        every = await delays(tables, THEIR_PACE, seconds)
        report(f"{job}: 95% seen within", percentile_95(every), "ms", at_most=100)
        report("  the slowest", max(every), "ms")

    await play("Left in peace", 3)
    began = cpu_seconds(pid)
    async with reporting_memory("  the server", pid, None), greedy.asking(server.port):
        await play("Beside a greedy client", GREED)
    report("  the server's CPU", (cpu_seconds(pid) - began) / GREED, "cores")
    for kind, answers in greedy.answers.items():
        print(f"  {kind}: {dict(answers)}")


def main() -> None:
    random.seed(0)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    serving = ReleasedServer if "--released" in sys.argv else Server
    if "--greedy" in sys.argv:
        greedy = Greedy(sized(49_000, 500))
        with serving() as server:
            uvloop.run(beside_a_greedy_client(server, greedy))
        return
    with serving() as server:
        uvloop.run(load("SQLite", server))
    with Postgres() as postgres, serving(postgres.new_database()) as server:
        uvloop.run(load("PostgreSQL", server))


if __name__ == "__main__":
    with empty_home():
        main()
