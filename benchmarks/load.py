"""One server under 1,000 two-seat tables on loopback, moving faster until it gives out.

Each seat holds an event stream. A move's delay runs from the moment that it was due until the
other seat's stream has it, so a server that falls behind cannot hide that. Linux only.

With `--greedy`, fewer tables play while one more client asks for the costliest things that it can.
"""

import asyncio
import json
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import uvloop
from report import report

sys.path.insert(0, str(Path(__file__).parent.parent))

from greedy import Greedy

from tests.postgres import Postgres
from tests.server.serving import Server

TABLES = 1000
#: Seconds between a table's moves, and for how many seconds. The first is the target's pace.
PACES = ((5, 30), (4, 12), (3.33, 10), (2.5, 10), (2, 10), (1.67, 10), (1.25, 10), (1, 10))
#: With a greedy client: the other tables, the seconds between their moves, and for how long.
BYSTANDERS, THEIR_PACE, GREED = 50, 1, 30
# Games that outlast the run.
GAMES = (("pig", {"goal": 200}), ("race", {"length": 100}), ("yacht", {"rules": "yatzy"}))


class Table:
    """Two people at one table, speaking bare HTTP so that the client costs little CPU."""

    def __init__(self, port: int, number: int) -> None:
        self.port, self.number = port, number
        self.view: dict[str, Any] = {}
        self.tokens: list[str] = []
        self.seen: dict[tuple[int, int], float] = {}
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

    async def sit_down(self) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        game, rules = GAMES[self.number % len(GAMES)]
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

    async def play(self, pace: float, seconds: float) -> list[float]:
        """Move at a pace, and give each move's delay."""
        first, made = time.monotonic() + random.uniform(0, pace), []
        for number in range(round(seconds / pace)):
            due = first + number * pace
            await asyncio.sleep(due - time.monotonic())
            seat, version = self.view["to_move"], self.view["version"]
            move = {"version": version, "move": random.choice(self.view["legal"][:12])}
            await self.post(f"/{self.view['id']}/moves", move, self.tokens[seat])
            made.append((due, (1 - seat, version + 1)))
        while made[-1][1] not in self.seen:
            await asyncio.sleep(0.2)
        return [self.seen[arrival] - due for due, arrival in made]


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


async def load(name: str, server: Server) -> None:
    tables = [Table(server.port, number) for number in range(TABLES)]
    for first in range(0, TABLES, 20):
        await asyncio.gather(*(table.sit_down() for table in tables[first : first + 20]))
    await asyncio.sleep(10)  # the solves that the new tables set off
    for pace, seconds in PACES:
        began = cpu_seconds(server.process.pid)
        async with asyncio.timeout(6 * seconds):
            played = await asyncio.gather(*(table.play(pace, seconds) for table in tables))
        delay = 1000 * statistics.quantiles([d for each in played for d in each], n=20)[-1]
        job = f"{name}: {TABLES / pace:,.0f} moves a second, 95% seen within"
        if (pace, seconds) == PACES[0]:
            report(job, delay, "ms", at_most=100)
            spent = cpu_seconds(server.process.pid) - began
            report(
                f"{name}: the server's CPU for a move", 1000 * spent / sum(map(len, played)), "ms"
            )
            report(f"{name}: peak memory", peak_megabytes(server.process.pid), "MB", at_most=500)
        else:
            report(job, delay, "ms")
        if delay > 100:
            break


async def beside_a_greedy_client(server: Server, greedy: Greedy) -> None:
    tables = [Table(server.port, number) for number in range(BYSTANDERS)]
    await asyncio.gather(*(table.sit_down() for table in tables))
    await greedy.warm_up(server.port, GAMES)

    async def delays(job: str, seconds: float) -> None:
        async with asyncio.timeout(3 * seconds):
            played = await asyncio.gather(*(table.play(THEIR_PACE, seconds) for table in tables))
        every = [1000 * delay for each in played for delay in each]
        report(f"{job}: 95% seen within", statistics.quantiles(every, n=20)[-1], "ms", at_most=100)
        report("  the slowest", max(every), "ms")

    await delays("Left in peace", 3)
    for job, solves in ("Beside a greedy client", False), ("The same, with solves", True):
        began = cpu_seconds(server.process.pid)
        async with greedy.asking(server.port, solves):
            await delays(job, GREED)
        report("  the server's CPU", (cpu_seconds(server.process.pid) - began) / GREED, "cores")
        for kind, answers in greedy.answers.items():
            print(f"  {kind}: {dict(answers)}")


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    random.seed(0)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if "--greedy" in sys.argv:
        greedy = Greedy()
        with Server() as server:
            uvloop.run(beside_a_greedy_client(server, greedy))
        return
    with Server() as server:
        uvloop.run(load("SQLite", server))
    with Postgres() as postgres, Server(postgres.new_database()) as server:
        uvloop.run(load("PostgreSQL", server))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLLWISE_HOME"] = home
        main()
