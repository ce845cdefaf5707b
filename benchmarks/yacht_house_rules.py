"""Yacht under house rules: solves beside yatzy-solver's Yahtzee, first hints, and the estimate.

Solves and hints each run in a process of their own, under an empty ROLLWISE_HOME unless one is set.
"""

import os
import random
import tempfile
from collections import defaultdict

import numpy as np
from report import ARGUMENTS, TINY, report, sized
from yacht_solitaire import peer_run, run

from rollwise import Yacht
from rollwise.solvers.yacht.solitaire import Solitaire, solitaire

SOLVE = """
import time
from rollwise import Yacht
from rollwise.coach import coach_for
from rollwise.solvers.yacht.points.backwards import warm_up
from rollwise.solvers.yacht.solitaire import Solitaire
warm_up(Solitaire(Yacht("yatzy").ruleset).layout)
began = time.process_time()
print(coach_for(Yacht({rules})).solver.solve(fresh=True).value, time.process_time() - began)
"""
HINT = """
import time, numpy
from rollwise import Yacht, advise
began = time.process_time()
game = Yacht({rules})
dice, boxes = "112346"[: game.ruleset.dice], list(game.ruleset.places)
saved = 6 * game.ruleset.saved_rolls
advice = advise(game, dice=dice, open=boxes[1:6] + boxes[-1:], rolls_left=2 + saved)
assert advice.exact
print(advice.moves[0].value, time.process_time() - began)
"""
#: The costliest card of 15 boxes that is known: every roll fits many boxes, and the bonus is close.
WORST = (
    '"yatzy", rolls=5, extra=100, bonus_at=53, four_alike_pairs=True, '
    'boxes={"small-straight": {"run": 2, "points": "all"}, '
    '"large-straight": {"run": 3, "points": "all"}}'
)
CARDS = ['"kniffel"', '"yatzy", bonus_at=42', '"yatzy", extra=50', '"yatzy", rolls=5', WORST]
HINTS = ['"yahtzee"', '"yatzy", saved_rolls=True', '"maxi"', '"maxi-swedish"']
ESTIMATED = [Yacht("maxi"), Yacht("yatzy", saved_rolls=True), Yacht("yahtzee", saved_rolls=True)]


def solves() -> None:
    peer = peer_run("yahtzee").solve
    report("yatzy-solver, Yahtzee", peer, "CPU s")
    for rules in sized(CARDS, CARDS[:1]):
        report(f"{rules[:40]}: share of that", run(SOLVE, rules).solve / peer, "", at_most=0.2)
    if TINY:
        return
    maxi = run(SOLVE, '"maxi"')
    assert abs(maxi.value - 383.305403) < 2e-3, maxi.value
    report("maxi", maxi.solve, "CPU s")
    report("maxi: times yatzy-solver's Yahtzee", maxi.solve / peer, "x", at_most=8)
    report("maxi: memory", maxi.megabytes, "MB", at_most=1000)


def hints() -> None:
    run(SOLVE, '"kniffel"')  # This compiles the kernel.
    for rules in sized(HINTS, HINTS[:1]):
        report(f"{rules}: first hint, six boxes open", run(HINT, rules).solve, "CPU s", at_most=1)


def estimate() -> None:
    """Play by the estimate, and judge each position and move by the exact values."""
    from rollwise.coach import coach_for

    games = sized(200, 1)
    for game in sized(ESTIMATED, [Yacht()]):
        if not coach_for(game).exact:
            coach_for(game).solver.solve()
        rules, dice = game.ruleset, random.Random(1)
        exact, estimated = solitaire(rules), Solitaire(rules, estimate=True)
        seen: defaultdict[str, list[float]] = defaultdict(list)
        for _ in range(games):
            state = game.start()
            while state.to_move is not None:
                move = "roll"
                if not state.dice:
                    if estimated.is_end(state.card):
                        break
                    right, guess = exact.turn(state.card), estimated.turn(state.card)
                else:
                    values, guesses = (
                        t.moves(state.dice, state.rolls_left) for t in (right, guess)
                    )
                    move, best = max(guesses, key=guesses.get), max(values, key=values.get)
                    seen["error"].append(abs(guesses[move] - values[move]))
                    seen["loss"].append(values[best] - values[move])
                    seen["blame"].append(guesses[move] - guesses[best])
                thrown = dice.choices(range(1, 7), k=game.dice_needed(state, move))
                state = game.play(state, move, thrown)
        name = game.variant
        report(f"{name}: exact average", exact.value, "points")
        report(f"{name}: estimated average", estimated.value, "points")
        report(f"{name}: mean error of a move's value", np.mean(seen["error"]), "points")
        report(f"{name}: worst error", max(seen["error"]), "points")
        report(f"{name}: lost a game by following it", sum(seen["loss"]) / games, "points")
        report(
            f"{name}: 99.9th percentile of a best move's loss",
            np.quantile(seen["blame"], 0.999),
            "points",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ.setdefault("ROLLWISE_HOME", empty)
        for part in (solves, hints, estimate):
            if part.__name__ in ARGUMENTS or not ARGUMENTS:
                part()
