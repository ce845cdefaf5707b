"""Whether a Yacht position that is shown as an estimated p is won about p of the time.

A table's `best` bots play whole games, and the chance that the coach shows each seat is noted at
every position. Those that are estimates go into a cell by their tenth, their third of the game, and
whether the dice have been rolled. A lone player's chance of a target is measured in the same way.

A cell's gap is the share won less the mean chance shown, in percentage points. Counting wins leaves
it uncertain by about a point even after 10,000 games, so a second figure takes the luck out. A
throw's luck is what it changes the shown chance by. That is zero on average whether or not the
estimate is right, so a result less all later luck has the same mean, and far less noise.

Standard errors count a game as one sample, since its positions are not independent.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray
from released import released_python
from report import report

from rollwise import Yacht
from rollwise.coach import coach_for

RULES: dict[str, dict[str, Any]] = {
    **{name: {"rules": name} for name in ("yahtzee", "yatzy", "classic", "kniffel", "maxi")},
    "house": {"rules": "yahtzee", "bonus": 80, "bonus_at": 75, "rolls": 4, "extra": 0},
    "tiny": {"drop": ["ones", "twos", "threes", "fours", "fives"]},
}
STAGES = [
    f"{third}, {moment}"
    for third in ("first third", "second third", "last third")
    for moment in ("between turns", "in a turn")
]
#: A cell is thin if it has fewer games, or a larger standard error. It is printed but not judged.
FEW_GAMES, LARGE_ERROR = 20, 1.0
#: The games' targets are spread evenly between these shares of the best average.
TARGETS = 0.7, 1.35
REVIEWS = 9
IS_RELEASE = not hasattr(coach_for(Yacht()), "solver")


def positions(game: Yacht, level: str, seed: str) -> Iterator[Any]:
    coach: Any = coach_for(game)
    # In the release, a coach is its own solver and makes its own bots.
    solver, bots = (coach, coach.bot) if IS_RELEASE else (coach.solver, coach.bots.at_level)
    solver.prepare()
    dice, bot, state = random.Random(seed), bots(level), game.start()
    yield state
    while state.to_move is not None:
        move = bot(state)
        thrown = dice.choices(range(1, 7), k=game.dice_needed(state, move))
        state = game.advance(state, move, tuple(thrown))
        yield state


def tally(game: Yacht, seed: str) -> NDArray[np.float64]:
    """For each cell of one game: its positions, and their gaps with and without the luck."""
    coach, boxes = coach_for(game), len(game.ruleset.boxes)
    seen = [(state, coach.chances(state)) for state in positions(game, "best", seed)]
    shown = np.array([chances.seats for _, chances in seen if chances])
    rolled = np.array([bool(state.dice) for state, _ in seen])
    luck = np.diff(shown, axis=0) * rolled[1:, None]
    later_luck = np.cumsum(luck[::-1], axis=0)[::-1]
    thirds = np.array(
        [3 * (boxes - state.card.boxes.count(None)) // boxes for state, _ in seen[:-1]]
    )
    estimated = [chances is not None and not chances.exact for _, chances in seen[:-1]]
    cells = (2 * thirds + rolled[:-1])[:, None] * 10 + (shown[:-1] * 10).astype(int).clip(0, 9)
    gaps = 100 * (shown[-1] - shown[:-1])
    return np.array(
        [
            np.bincount(cells[estimated].ravel(), each[estimated].ravel(), len(STAGES) * 10)
            for each in (np.ones_like(gaps), gaps, gaps - 100 * later_luck)
        ]
    )


def calibration(name: str, seats: int, games: int, seed: str) -> list[Any]:
    """By cell: the games; the gap and its standard error by counting wins; and without the luck."""
    if seats == 1:
        alone = coach_for(Yacht(**RULES[name]))
        mean = alone.values(alone.game.start())[0]
        options = [{"target": round(mean * share)} for share in np.linspace(*TARGETS, games)]
    else:
        options = [{"seats": seats}] * games
    played = [tally(Yacht(**RULES[name], **own), f"{seed} {at}") for at, own in enumerate(options)]
    counts, *sums = np.stack(played, axis=1)
    found, total = [np.count_nonzero(counts, axis=0)], counts.sum(axis=0).clip(1)
    for each in sums:
        gap = each.sum(axis=0) / total
        found += [gap, np.linalg.norm(each - gap * counts, axis=0) / total]
    return [each.tolist() for each in found]


def review_milliseconds(name: str, seats: int) -> float:
    """What the chances of a game between medium bots take, beyond the values in points."""
    game, taken = Yacht(**RULES[name], seats=seats), []
    coach = coach_for(game)
    for seed in range(REVIEWS):
        turns = [state for state in positions(game, "medium", str(seed)) if not state.dice]
        started = time.process_time()
        for state in turns[:-1]:
            coach.chances(state, quick=True)  # This leaves out an exact endgame.
        taken.append(1000 * (time.process_time() - started))
    return median(taken)


def both(home: Path, *job: object) -> list[Any]:
    """The answers of the release and of today's code, each from a process of its own."""
    running = [
        subprocess.Popen(
            [*python, __file__, "--job", json.dumps(job)],
            stdout=subprocess.PIPE,
            env=os.environ | {"ROLLWISE_HOME": str(home / folder)},
        )
        for python, folder in ((released_python(), "release"), ([sys.executable], "today"))
    ]
    return [json.loads(each.communicate()[0]) for each in running]


def show(title: str, cells: list[Any], target: float | None) -> None:
    games, counted, counted_errors, gaps, errors = np.reshape(cells, (5, len(STAGES), 10))
    judged = (games >= FEW_GAMES) & (errors <= LARGE_ERROR)
    print(f"\n{title}. Gaps without the luck ± their errors; ? is thin.")
    print(
        " " * 27
        + "".join(f"{f'{tenth}0-{tenth + 1}0%'.replace('00-', '0-'):>11}" for tenth in range(10))
    )
    for stage, *row in zip(STAGES, games, gaps, errors, judged, strict=True):
        texts = [
            f"{gap:+.1f}±{error:.1f}{' ' if sure else '?'}" if count else ""
            for count, gap, error, sure in zip(*row, strict=True)
        ]
        print(f"{stage:<28}" + "".join(f"{text:>11}" for text in texts))
    worst = abs(gaps[judged]).max(initial=0) if judged.any() else np.nan
    report(
        f"Largest gap in {judged.sum()} cells that are not thin", worst, "points", at_most=target
    )
    off = (abs(counted) - 2 * counted_errors > 2) & (games >= FEW_GAMES)
    report("By counting wins: cells over 2 points by two standard errors", off.sum())
    report(
        "By counting wins: the median standard error",
        np.median(counted_errors[games > 0]),
        "points",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=RULES, help="just the games of these rules")
    parser.add_argument("--costs", action="store_true", help="just the CPU time of the estimates")
    parser.add_argument("--alone", action="store_true", help="leave out the release's games")
    parser.add_argument("--seats", nargs="+", type=int, default=[2, 3, 4, 1], help="1 has a target")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", default="reported", help="tune on any other")
    parser.add_argument("--home", type=Path, help="keep solved values here for the next run")
    parser.add_argument("--tiny", action="store_true", help="run all of the code, quickly")
    parser.add_argument("--job", type=json.loads, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.job:
        print(json.dumps(globals()[asked.job[0]](*asked.job[1:])))
        return
    reviews = [] if asked.rules else [("yatzy", 6), ("maxi", 2)]
    asked.rules = [] if asked.costs else asked.rules or ["yahtzee", "yatzy"]
    if asked.tiny:
        asked.rules, asked.seats, asked.games, reviews = ["tiny"], [3], 40, [("tiny", 3)]
    with tempfile.TemporaryDirectory() as temporary:
        home = asked.home or Path(temporary)
        for name, seats in reviews:
            before, now = both(home, "review_milliseconds", name, seats)
            report(f"Estimates for a review of {name} for {seats}: the release", before, "ms")
            report("  today", now, "ms")
            report("  times cheaper", before / now, at_least=4)
        for name in asked.rules:
            for seats in asked.seats:
                title = f"{asked.games:,} games of {name} for {seats if seats > 1 else 'a target'}"
                job = name, seats, asked.games, asked.seed
                if asked.alone:
                    now = calibration(*job)
                else:
                    before, now = both(home, "calibration", *job)
                    show(f"{title}, the release", before, None)
                show(f"{title}, today", now, 2)


if __name__ == "__main__":
    main()
