"""The costs by which a server charges for work or refuses it, beside the CPU time that it takes.

A cost is expected to be about right for the dearest game of its kind, and may be well over for the
others: a server gives back what was not used.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from home import empty_home
from report import TINY, report, sized

sys.path.insert(0, str(Path(__file__).parent.parent))

from rollwise import Pig, Race, Yacht
from rollwise.api.encoding import encoded
from rollwise.api.local import LocalCaller, run
from rollwise.api.operations.history import stats
from rollwise.coach import coach_for
from rollwise.coach.review import review
from rollwise.games.game import Game
from rollwise.match import Match
from rollwise.server.cache import LOAD_COST
from rollwise.server.routes import EVENT_COST
from rollwise.store.sql import SqlStore
from rollwise.tables import views
from rollwise.tables.room import Room
from tests.server.long_games import crawl, kept, usual


def compare(job: str, work: Callable[[], object], charged: float) -> None:
    started = time.thread_time()
    work()
    seconds = time.thread_time() - started
    report(f"{job}: {seconds:.3g} s, against its cost", seconds / charged, "times", at_most=2)


def solve(game: Game[Any]) -> None:
    coach = coach_for(game)
    compare(f"Solve {game.title} {game.variant}", coach.solver.prepare, coach.solver.costs.solve)


def reviewed(name: str, match: Match) -> None:
    coach = coach_for(match.game)
    coach.solver.prepare()
    if seconds := coach.solver.distribution_seconds:
        compare(f"The totals of perfect {match.game.title}", coach.solver.distribution, seconds)
    compare(
        f"Review {name}, {len(match.steps):,} moves",
        lambda: encoded(review(match).as_json()),
        coach.solver.costs.review(match.steps),
    )


def the_log(room: Room, match: Match) -> None:
    id, events = kept(room, match), match.version
    table, versions = room.table(id), range(1, events + 1)
    compare(f"Load {events:,} events", partial(room.table, id), events * LOAD_COST)
    compare(
        "Replay 2,000 events",
        lambda: [encoded(views.table_at(table, version)) for version in versions[:2000]],
        2000 * EVENT_COST,
    )
    room.store.delete(id)


def new_to_stats(room: Room, name: str, game: Game[Any]) -> None:
    for seed in range(games := sized(10, 1)):
        kept(room, usual(game, seed))
    started = time.thread_time()
    run(stats(LocalCaller(room.store)))
    report(
        f"stats, for each new game of {name}", 1000 * (time.thread_time() - started) / games, "ms"
    )


def main() -> None:
    room, longest = Room(SqlStore()), Pig(goal=sized(1000, 30), seats=6)
    for game in (Pig(seats=3), Yacht(seats=2)):  # these compile the kernels
        review(usual(game, 99))
    solve(longest)
    for game in (
        Pig(goal=sized(200, 20), two_dice=True, seats=8),
        Pig(goal=sized(300, 20), equal_turns=True, seats=8),
    ):
        solve(game)
        reviewed(f"eight-seat Pig {game.variant}", usual(game, 0))
    reviewed("six-seat Pig to 1,000", usual(longest, 0))
    reviewed("the same in twos", slowest := crawl(longest, sized(40_000, 100)))
    the_log(room, slowest)
    for seats in sized((2, 6), (2,)):
        reviewed(f"Pig for {seats}", usual(Pig(seats=seats), 0))
        reviewed(f"the race for {seats}", usual(Race(seats=seats), 0))
        reviewed(f"Yatzy for {seats}", usual(Yacht("yatzy", seats=seats), 0))
    if not TINY:
        reviewed("Maxi Yatzy for 2", usual(Yacht("maxi", seats=2), 0))
    for name, game in (
        ("Pig", Pig()),
        ("the race", Race()),
        ("Yacht alone", Yacht()),
        ("Yacht for two", Yacht(seats=2)),
        ("Yatzy for two", Yacht("yatzy", seats=2)),
        ("Yatzy for six", Yacht("yatzy", seats=6)),
    ):
        new_to_stats(room, name, game)


if __name__ == "__main__":
    with empty_home():
        main()
