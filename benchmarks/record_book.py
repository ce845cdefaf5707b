"""The standings and a search, in a history of 30,000 games among 50 people over ten years."""

import time
import tracemalloc
from collections.abc import Callable, Coroutine
from datetime import datetime
from random import Random
from statistics import median
from typing import Any

from home import empty_home
from report import sized

from rollwise import Yacht
from rollwise.api.local import LocalCaller, run
from rollwise.api.operations import history, people
from rollwise.match import Event, Seat
from rollwise.match.dice import TotalsDice
from rollwise.match.kinds import new_match
from rollwise.people import standings
from rollwise.store.sql import SqlStore
from rollwise.tables.room import new_row
from rollwise.tables.store import NewTable

NAMES = [f"Person {number}" for number in range(50)]
FIRST, LAST = datetime(2016, 1, 1).timestamp(), datetime(2025, 12, 31).timestamp()
YEAR = {"since": "2025-01-01", "until": "2025-12-31"}

Ask = Callable[[], Coroutine[Any, Any, Any]]


def fill(store: SqlStore, games: int) -> None:
    """Games of Yatzy for two to five, evenly spread. The standings read only rows, not moves."""
    dice, batch = Random(1), []
    for at in range(games):
        names = dice.sample(NAMES, dice.randint(2, 5))
        match = new_match(Yacht("yatzy", seats=len(names)), list(map(Seat, names)), TotalsDice())
        for seat in range(len(names)):
            match.apply(Event("move", seat, f"total {dice.randint(120, 320)}"))
        note = "At the cabin" if at % 100 == 0 else ""
        started = FIRST + at / games * (LAST - FIRST)
        batch.append(NewTable(new_row(match, started=started, note=note, record=""), match.events))
        if len(batch) == 500 or at == games - 1:
            store.save(*batch)
            batch = []


def milliseconds(ask: Ask, before: Callable[[], object] = lambda: None) -> float:
    times = []
    for _ in range(7):
        before()
        began = time.perf_counter()
        run(ask())
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def peak_megabytes(ask: Ask) -> float:
    standings._kept_sums.cache_clear()
    tracemalloc.start()
    run(ask())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure(store: SqlStore) -> None:
    caller, minutes = LocalCaller(store), iter(range(10, 60))

    def year() -> Coroutine[Any, Any, Any]:
        return people.standings(caller, "yatzy", **YEAR)

    def search(**wanted: str) -> Ask:
        return lambda: history.history(caller, 50, **wanted)

    def one_more_game() -> None:
        totals = [history.GivenTotal(name, 200 + at) for at, name in enumerate(NAMES[:3])]
        run(history.add_game(caller, "yatzy", totals, date=f"2025-12-31T20:{next(minutes)}"))

    print(f"  Games in the year: {run(year())['games']:,}")
    times = {
        "The year's standings, the first time": milliseconds(
            year, standings._kept_sums.cache_clear
        ),
        "The same, after one more game": milliseconds(year, one_more_game),
        "50 games of one person": milliseconds(search(player=NAMES[7])),
        "50 games by a note": milliseconds(search(note="cabin")),
        "A note that no game has": milliseconds(search(note="lake")),
        "Person, game and year": milliseconds(search(player=NAMES[7], game="yatzy", **YEAR)),
        "The list of people": milliseconds(lambda: people.people(caller)),
    }
    for title, taken in times.items():
        print(f"  {title:40}{taken:7.0f} ms")
    asks = {
        "all-time standings": lambda: people.standings(caller),
        "a search": search(note="cabin"),
    }
    for title, ask in asks.items():
        print(f"  Peak memory of {title:25}{peak_megabytes(ask):7.1f} MB")


if __name__ == "__main__":
    for count in sized((10_000, 30_000), [50]):
        with empty_home():
            print(f"{count:,} games")
            fill(opened := SqlStore(), count)
            measure(opened)
            opened.close()
