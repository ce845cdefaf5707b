"""How long the Pig and race solves, a hint, a bot's move and a review take, in CPU time.

Reviews are timed beside the last release's, on the same games. `--reviews` times only those.
"""

import json
import os
import random
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

from home import empty_home
from released import COMMIT, released_python
from report import TINY, report

from rollwise import Pig, Race, Yacht
from rollwise.coach import coach_for
from rollwise.coach.review import review
from rollwise.games import Game
from rollwise.match import Match, Seat

MATCHES = 1 if TINY else 9
#: Each game, with the most milliseconds that its review should take. Two-player Yacht has a target
#: only where it has no endgame to solve first.
GAMES: list[tuple[Game[Any], int | None]] = [
    (Pig(), 100),
    (Yacht(), 100),
    (Pig(seats=6), 100),
    (Pig(two_dice=True), 100),
    (Pig(equal_turns=True), 100),
    (Pig(two_dice=True, equal_turns=True, seats=8), 100),
    (Race(), 100),
    (Yacht("yahtzee"), 100),
    (Yacht("yatzy"), 100),
    (Yacht(seats=2), None),
    (Yacht("yahtzee", seats=2), None),
    (Yacht("yatzy", seats=2), None),
    (Yacht("maxi", seats=2), 1000),
    (Yacht(seats=6), 100),
    (Yacht("yatzy", seats=6), 100),
][: 2 if TINY else None]

#: A game's moves, each with its dice.
Moves = list[tuple[str, list[int]]]


class Times(NamedTuple):
    """The median milliseconds to review a game that is new to the process, and to do so again."""

    review: float
    again: float


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def name_of(game: Game[Any]) -> str:
    return f"{game.name} {game.variant}, {game.seats} playing"


def match_of(game: Game[Any], moves: Moves) -> Match[Any]:
    match = Match(game, [Seat(f"Seat {seat + 1}") for seat in range(game.seats)])
    for move, dice in moves:
        match.play(move, dice)
    return match


def played(game: Game[Any], seed: int) -> Moves:
    """A game between medium bots, whose slips give the review reasons to work out."""
    dice, bot = random.Random(seed), coach_for(game).bots.at_level("medium")
    state, moves = game.start(), []
    while state.to_move is not None:
        move = bot(state)
        thrown = dice.choices(range(1, 7), k=game.dice_needed(state, move))
        state = game.play(state, move, thrown)
        moves.append((str(move), thrown))
    return moves


def reviewed(match: Match[Any]) -> str:
    return json.dumps(review(match).as_json())


def solves() -> None:
    def solve(game: Game[Any], limit: int | None, how: str = "") -> None:
        taken = median(milliseconds(coach_for(game).solver.solve, True) for _ in range(MATCHES))
        report(f"Solve {game.name} {game.variant}{how}", taken, "ms", at_most=limit)

    for game, limit in ((Pig(), 20), (Pig(wipeout=True), 20), (Race(), None)):
        solve(game, limit)
    solve(Pig(two_dice=True), 1000)
    solve(Pig(equal_turns=True), None)
    # This is large enough to load the kernel.
    coach_for(Pig(goal=50 if TINY else 300)).solver.solve(fresh=True)
    solve(Pig(), 20, ", with the kernel loaded")
    solve(Pig(two_dice=True), 1000, ", with the kernel loaded")
    longest = Pig(goal=60 if TINY else 1000)
    taken = milliseconds(coach_for(longest).solver.solve, True)
    report(f"Solve pig {longest.variant}", taken / 1000, "s", at_most=30)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    report("Peak memory of those solves", megabytes, "MB", at_most=500)


def hints_and_moves(game: Game[Any]) -> None:
    """Each figure is for a position that the coach has not seen, with its tables loaded."""
    match, hints, moves = match_of(game, played(game, 0)), [], []
    review(match)
    wait_for_kernels()
    for step in match.steps[1::3]:
        for times, ask in ((hints, lambda c: c.advise), (moves, lambda c: c.bots.at_level("best"))):
            unused = type(coach_for(game)).for_game(game)
            unused.solver.prepare()
            times.append(milliseconds(ask(unused), step.before))
    report(f"Hint: {name_of(game)}", median(hints), "ms", at_most=2)
    report(f"Best bot's move: {name_of(game)}", median(moves), "ms", at_most=2)


def wait_for_kernels() -> None:
    """A kernel may be loading in the background, which would count in the process's time."""
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()


def time_reviews(game: Game[Any], games: list[Moves]) -> Times:
    """The first game only loads the values."""
    first, *others = (match_of(game, moves) for moves in games)
    review(first)
    wait_for_kernels()
    twice = [(milliseconds(reviewed, each), milliseconds(reviewed, each)) for each in others]
    return Times(*map(median, zip(*twice, strict=True)))


def in_new_process(python: list[str], home: str, at: int, games: list[Moves]) -> Times:
    """`time_reviews`, in a process that has not played the games and so remembers none of them."""
    command, environment = [*python, __file__, "--timer"], os.environ | {"ROLLWISE_HOME": home}
    answer = subprocess.check_output(
        command, input=json.dumps([at, games]), text=True, env=environment
    )
    return Times(*json.loads(answer))


def reviews(at: int, home: str) -> None:
    game, limit = GAMES[at]
    games, name = [played(game, seed) for seed in range(1 + MATCHES)], name_of(game)
    before = in_new_process(released_python(), f"{home}/{COMMIT}", at, games)
    now = in_new_process([sys.executable], home, at, games)
    report(f"Review: {name}", now.review, "ms", at_most=limit)
    report(f"  in {COMMIT}", before.review, "ms")
    if limit is None:
        report("  once its endgame is solved", now.again, "ms", at_most=100)


def main() -> None:
    with empty_home() as home:
        if "--reviews" not in sys.argv:
            solves()
            for game, _ in GAMES:
                hints_and_moves(game)
        for at in range(len(GAMES)):
            reviews(at, home)


if __name__ == "__main__":
    if "--timer" in sys.argv:
        at, games = json.load(sys.stdin)
        print(json.dumps(time_reviews(GAMES[at][0], games)))
    else:
        main()
