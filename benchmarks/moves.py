"""How long a move takes: in a growing history, in a growing game, and over HTTP."""

import statistics
import sys
import time
import tracemalloc
from pathlib import Path

from home import empty_home
from report import report, sized

sys.path.insert(0, str(Path(__file__).parent.parent))

from rollwise import Pig, Race, Yacht
from rollwise.api.local import LocalCaller, run
from rollwise.api.operations.history import stats
from rollwise.match import Event, Match
from rollwise.match.dice import RealDice
from rollwise.store.sql import SqlStore
from rollwise.tables.room import Room, new_row
from rollwise.tables.store import NewTable
from tests.playing import people, random_match
from tests.server.clients import Player, ok
from tests.server.serving import Server


def fill(room: Room, count: int) -> None:
    """Add finished games of all three kinds."""
    kinds = (Pig(), Race(), Yacht(seats=2))
    matches = [random_match(kinds[seed % 3], seed) for seed in range(sized(30, 3))]
    repeated = (matches[number % len(matches)] for number in range(count))
    room.store.save(*(NewTable(new_row(match, record=""), match.events) for match in repeated))


def move_seconds(room: Room, earlier_moves: int) -> float:
    """The median move, commit included, in a game that already has so many."""
    match = Match(Pig(), people(2), RealDice())
    for number in range(earlier_moves):
        match.apply(Event("move", number % 2, "roll", (1,)))
    room.store.save(NewTable(row := new_row(match), match.events))
    table, times = room.table(row.id), []
    for _ in range(sized(500, 5)):
        started = time.perf_counter()
        table.refresh()
        table.move("roll", "1")
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def stats_cost(room: Room) -> tuple[float, float]:
    """Seconds and peak megabytes for the statistics, after the first time."""
    run(stats(LocalCaller(room.store)))
    started = time.perf_counter()
    run(stats(LocalCaller(room.store)))
    seconds = time.perf_counter() - started
    tracemalloc.start()
    run(stats(LocalCaller(room.store)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def answer_seconds(server: Server, game: str) -> float:
    """The 95th percentile of a move's answer against the best bot, with a stream open."""
    times: list[float] = []
    while len(times) < sized(400, 5):
        ana = Player.opening(server, [{"name": "Ana"}, {"bot": "best"}], game)
        ok(ana.get("/chances"))
        with ana.events():
            while not (table := ana.settled())["over"]:
                move = table["legal"][len(times) % len(table["legal"])]
                started = time.perf_counter()
                ok(ana.post("/moves", version=table["version"], move=move))
                times.append(time.perf_counter() - started)
    return statistics.quantiles(times, n=20)[-1]


def main() -> None:
    room = Room(SqlStore())
    fill(room, sized(1000, 3))
    base, longer = move_seconds(room, 2000), move_seconds(room, sized(20_000, 200))
    _, small_peak = stats_cost(room)
    fill(room, sized(9000, 3))
    report("A move: 1,000 games kept, 2,000 moves made", 1000 * base, "ms")
    report("  with ten times the moves", 1000 * longer, "ms")
    report("  with ten times the games", 1000 * move_seconds(room, 2000), "ms")
    started = time.perf_counter()
    run(stats(LocalCaller(room.store)))
    report("Statistics: reviewing 9,000 new games", time.perf_counter() - started, "s")
    seconds, peak = stats_cost(room)
    report("Statistics over 10,000 games, after the first time", seconds, "s", at_most=1)
    report("  peak memory over 1,000 games", small_peak, "MB")
    report("  peak memory over 10,000 games", peak, "MB")
    with Server() as server:
        for game in ("pig", "race", "yacht"):
            wait = 1000 * answer_seconds(server, game)
            report(f"A move's answer over HTTP, 95th percentile: {game}", wait, "ms", at_most=20)


if __name__ == "__main__":
    with empty_home():
        main()
