"""Whether an even game is even: unequal bots play with the head starts that `handicap` gives.

The games are seeded, and none of them is among those that the bots' totals were measured from.
"""

import time
from random import Random

from report import ARGUMENTS, report, sized

from rollwise.coach import coach_for
from rollwise.coach.even import odds_for
from rollwise.coach.even.search import closest
from rollwise.coach.training.trainer import after_move
from rollwise.games import new_game

GAMES = sized(4000, 2)
TWO, FOUR = ["easy", "best"], ["best", "hard", "medium", "easy"]
TABLES = {
    "yahtzee-2": ("yahtzee", {}, TWO),
    "yahtzee-4": ("yahtzee", {}, FOUR),
    "yatzy-2": ("yatzy", {}, ["hard", "easy"]),
    "yatzy-4": ("yatzy", {}, ["easy", "medium", "hard", "best"]),
    "house-2": ("yatzy", {"bonus": 25}, ["hard", "easy"]),
    "pig-4": ("pig", {}, FOUR),
}


def measure(label: str) -> None:
    name, rules, levels = TABLES[label]
    plain = new_game(name, rules, len(levels))
    coach_for(plain).solver.prepare()
    began = time.process_time()
    chances = odds_for(plain).odds(levels).chances
    head_starts = closest(chances, plain.possible_head_starts, plain.seats)
    report(f"{label}: finding the head starts {head_starts}", time.process_time() - began, "s")
    game, dice = plain.with_head_starts(head_starts), Random(label)
    bots, wins = [coach_for(game).bots.at_level(level) for level in levels], [0.0] * game.seats
    for _ in range(GAMES):
        state = game.start()
        while state.to_move is not None:
            state = after_move(game, state, bots[state.to_move](state), dice)
        for seat in (winners := game.winners(state)):
            wins[seat] += 100 / len(winners) / GAMES
    shares = ", ".join(f"{level} {won:.1f}" for level, won in zip(levels, wins, strict=True))
    furthest = max(abs(won - 100 / game.seats) for won in wins)
    report(f"  {shares}: off by", furthest, "points", at_most=3)


if __name__ == "__main__":
    for each in ARGUMENTS or sized(TABLES, ["yahtzee-2"]):
        measure(each)
