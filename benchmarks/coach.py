"""How long the Pig and race solves, a hint, a bot's move and a review take, in CPU time."""

import json
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from report import report

from rollwise import Pig, Race, Yacht
from rollwise.coach import coach_for
from rollwise.coach.review import review
from rollwise.games import Game
from rollwise.match import Match, Seat

GAMES = (Pig(), Pig(seats=6), Race(), Yacht(), Yacht("yahtzee"), Yacht("yatzy"))
GAMES += (Yacht(seats=2), Yacht("yahtzee", seats=2), Yacht(seats=6), Yacht("yatzy", seats=6))
GAMES += (Pig(two_dice=True), Pig(equal_turns=True), Pig(two_dice=True, equal_turns=True, seats=8))
MATCHES = 9


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def played(game: Game, seed: int) -> Match:
    """A game between medium bots, whose slips give the review reasons to work out."""
    dice, bot = random.Random(seed), coach_for(game).bots.at_level("medium")
    match = Match(game, [Seat(f"Seat {seat + 1}") for seat in range(game.seats)])
    while not match.over:
        move = bot(match.state)
        match.play(move, dice.choices(range(1, 7), k=game.dice_needed(match.state, move)))
    return match


def reviewed(match: Match) -> str:
    return json.dumps(review(match).as_json())


def solves() -> None:
    def solve(game: Game[Any], limit: int | None, how: str = "") -> None:
        taken = median(milliseconds(coach_for(game).solver.solve, True) for _ in range(9))
        report(f"Solve {game.name} {game.variant}{how}", taken, "ms", at_most=limit)

    for game, limit in ((Pig(), 20), (Pig(wipeout=True), 20), (Race(), None)):
        solve(game, limit)
    solve(Pig(two_dice=True), 1000)
    solve(Pig(equal_turns=True), None)
    coach_for(Pig(goal=300)).solver.solve(fresh=True)  # large enough to load the kernel
    solve(Pig(), 20, ", with the kernel loaded")
    solve(Pig(two_dice=True), 1000, ", with the kernel loaded")
    taken = milliseconds(coach_for(Pig(goal=1000)).solver.solve, True)
    report("Solve pig to 1000", taken / 1000, "s", at_most=30)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    report("Peak memory of those solves", megabytes, "MB", at_most=500)


def moves_and_reviews(game: Game) -> None:
    """Each figure is for a position that the coach has not seen, with its tables loaded."""
    name = f"{game.name} {game.variant}, {game.seats} playing"
    matches = [played(game, seed) for seed in range(MATCHES + 1)]
    review(matches.pop())
    first, again = [], []
    for match in matches:
        first.append(milliseconds(reviewed, match))
        again.append(milliseconds(reviewed, match))
    hints, moves = [], []
    for step in matches[-1].steps[1::3]:
        for times, ask in ((hints, lambda c: c.advise), (moves, lambda c: c.bots.at_level("best"))):
            unused = type(coach_for(game)).for_game(game)
            unused.solver.prepare()
            times.append(milliseconds(ask(unused), step.before))
    report(f"Hint: {name}", median(hints), "ms", at_most=2)
    report(f"Best bot's move: {name}", median(moves), "ms", at_most=2)
    if isinstance(game, Yacht) and game.seats == 2:
        report(f"Review, solving its endgame too: {name}", median(first), "ms")
        first = again
    report(f"Review: {name}", median(first), "ms", at_most=100)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLLWISE_HOME"] = home
        solves()
        for game in GAMES:
            moves_and_reviews(game)


if __name__ == "__main__":
    main()
