"""The server's CPU for an online move with two streams, beside a bare route and the release.

The three take turns, in rounds, so that a busy machine slows them alike. Each is sent one move at a
time, and keeps it in SQLite. Linux only.
"""

import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import uvloop
from load import ReleasedServer, Table, cpu_seconds, until_idle
from report import report, sized

from tests.server.serving import Server

GAMES = {"Pig": ("pig", {"goal": 200}), "Yatzy": ("yacht", {"rules": "yatzy"})}
#: In a round, each table makes one move. Eighty moves end no game.
TABLES, ROUNDS = sized((20, 80), (2, 4))

Round = Callable[[], Awaitable[None]]


async def bare_round(tables: list[Table]) -> None:
    for table in tables:
        await table.post(f"/{table.number}/moves", {"version": 0, "move": "roll"})


async def real_round(tables: list[Table]) -> None:
    for table in tables:
        await table.arrival(await table.move())


async def compare(bare_pid: int, bare_port: int, servers: dict[str, Server]) -> None:
    tables = [Table(bare_port, number) for number in range(TABLES)]
    rounds: dict[str, tuple[int, Round]] = {"bare": (bare_pid, partial(bare_round, tables))}
    every = list(tables)
    for title, game in GAMES.items():
        for name, server in servers.items():
            every += (tables := [Table(server.port, number) for number in range(TABLES)])
            await asyncio.gather(*(table.sit_down(*game) for table in tables))
            rounds[f"{title}, {name}"] = server.process.pid, partial(real_round, tables)
    for server in servers.values():
        await until_idle(server.process.pid)
    await asyncio.gather(*(table.connect() for table in every))
    spent: dict[str, list[float]] = {name: [] for name in rounds}
    for _ in range(ROUNDS):
        for name, (pid, play) in rounds.items():
            began = cpu_seconds(pid)
            await play()
            spent[name].append((cpu_seconds(pid) - began) / TABLES)
    floor = statistics.fmean(spent.pop("bare")[1:])
    report("A bare FastAPI route with one durable insert", 1000 * floor, "ms")
    for name, seconds in spent.items():
        mean, target = statistics.fmean(seconds[1:]), 2 if name.endswith("today") else None
        report(f"{name}: {1000 * mean:.2f} ms, against that", mean / floor, "times", at_most=target)


def main(folder: Path) -> None:
    random.seed(0)
    with ExitStack() as running:
        command = [
            sys.executable,
            Path(__file__).with_name("bare_route.py"),
            folder / "bare.db",
        ]
        bare = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        running.callback(bare.kill)
        servers = {
            "8d19d3e": running.enter_context(ReleasedServer(home=folder / "released")),
            "today": running.enter_context(Server(home=folder / "today")),
        }
        uvloop.run(compare(bare.pid, int(bare.stdout.readline()), servers))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
