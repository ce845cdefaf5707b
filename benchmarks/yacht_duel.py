"""Two-player Yacht: endgames, estimates and, if it is stored, the whole classic game.

    python benchmarks/yacht_duel.py                # seconds
    python benchmarks/yacht_duel.py --solve        # solve the whole game afresh: minutes, 3 GB
    python benchmarks/yacht_duel.py --games 3000   # measure other ways to play against it

The whole game is the one under ROLLWISE_HOME, or in the user's cache. Needs Linux or macOS.
"""

import argparse
import random
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean, median, quantiles, stdev

from report import ARGUMENTS, report, sized

from rollwise import Yacht
from rollwise.games.game import ROLL
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.named import named_rules
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.yacht.duel import whole_game
from rollwise.solvers.yacht.duel.endgame import Endgames
from rollwise.solvers.yacht.duel.layers import code_of
from rollwise.solvers.yacht.duel.preload import load_kernel
from rollwise.solvers.yacht.solitaire import solitaire
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.solvers.yacht.turn.values import TurnValues
from rollwise.solvers.yacht.winning import needs_solving, prepare, win_turn

CLASSIC = named_rules("classic")
Player = Callable[[RuleSet, YachtState], TurnValues]


def for_points(rules: RuleSet, state: YachtState) -> TurnValues:
    return solitaire(rules).turn(state.card)


def for_the_win(rules: RuleSet, state: YachtState) -> TurnValues:
    return win_turn(rules, state.cards, state.to_move)


def by_estimate(rules: RuleSet, state: YachtState) -> TurnValues:
    return win_turn(rules, state.cards, state.to_move, estimate=True)


def play(game: Yacht, players: list[Player], dice: random.Random) -> Iterator[tuple]:
    """Each turn of one game: its first state, the mover's values and the choices made."""
    state = game.start()
    while state.to_move is not None:
        start, turn, choices = state, players[state.to_move](game.ruleset, state), []
        move = ROLL
        while True:
            thrown = dice.choices(range(1, 7), k=game.dice_needed(state, move))
            state = game.advance(state, move, tuple(thrown))
            if not state.dice:
                break
            move = turn.best(state.dice, state.rolls_left)
            choices.append((state.dice, state.rolls_left, move))
        yield start, turn, choices


def seconds(job: Callable, *args: object) -> float:
    began = time.perf_counter()
    job(*args)
    return time.perf_counter() - began


def endgames() -> None:
    solver = Endgames(memory=2**26)

    def endgame_turn(boxes: int) -> None:
        card = Card((0,) * (len(CLASSIC.boxes) - boxes) + (None,) * boxes)
        outcomes = outcomes_of(CLASSIC)
        code = code_of(outcomes, card)
        TurnValues(outcomes, solver.solved(outcomes, code, code).worth(0)).moves((1, 2, 3, 5, 6), 2)

    load_kernel()
    report("Endgame from the six lower boxes each", seconds(endgame_turn, 6), "s", at_most=1)
    later = median(seconds(endgame_turn, boxes) for boxes in range(5, 0, -1))
    report("A later move of that game", later * 1000, "ms", at_most=2)
    card = Card((0,) * 6 + (None,) * 6)
    error = abs(win_turn(CLASSIC, [card, card], 0).value - 0.491585)
    report("Its error against a float64 solver", error, at_most=1e-4)

    for name in sized(("clubhouse", "yatzy", "yahtzee"), ["clubhouse"]):
        game, dice, waits, firsts = Yacht(name, seats=2), random.Random(1), [], []
        for _ in range(sized(10, 1)):
            for state, _, _ in play(game, [for_points] * 2, dice):
                if needs_solving(game.ruleset, state.cards, state.to_move):
                    waits.append(seconds(for_the_win, game.ruleset, state))
                    firsts.append(state.card.boxes.count(None))
        report(f"{name}: slowest endgame of 10 games", max(waits), "s", at_most=1)
        report(f"{name}: open boxes when play turns exact, mean", fmean(firsts), at_least=2)


def estimates() -> None:
    for name, seats in (("classic", 2), ("yahtzee", 2), ("yahtzee", 6)):
        game, dice = Yacht(name, seats=seats), random.Random(1)
        prepare(game.ruleset)
        games = range(sized(20, 1))
        states = [at for _ in games for at, _, _ in play(game, [for_points] * seats, dice)]
        mean = fmean(seconds(by_estimate, game.ruleset, state) for state in states)
        report(f"Estimate for a turn, {name}, {seats} seats", mean * 1000, "ms", at_most=2)


def solve() -> None:
    whole, cpu = whole_game.whole_game(CLASSIC), time.process_time()
    needs = whole.needs(fresh=True)
    report("Whole game: time foretold", needs.seconds / 60, "min")
    report(f"Whole game on {needs.cores} cores", seconds(whole.solve, True) / 60, "min", at_most=15)
    report("Whole game", time.process_time() - cpu, "CPU s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report("Memory", peak / (1e9 if sys.platform == "darwin" else 1e6), "GB", at_most=6)
    disk = sum(path.stat().st_size for path in whole.folder.iterdir())
    report("Disk", disk / 1e9, "GB", at_most=4)


def hints() -> None:
    def hint(state: YachtState) -> None:
        assert for_the_win(CLASSIC, state).exact

    game, dice = Yacht(seats=2), random.Random(1)
    states = [state for _ in range(20) for state, _, _ in play(game, [for_points] * 2, dice)]
    hint(game.start())
    waits = [seconds(hint, state) * 1000 for state in states]
    report("A hint from the whole game, mean", fmean(waits), "ms", at_most=10)
    report("The same, 99th percentile", quantiles(waits, n=100)[-1], "ms", at_most=10)
    print(f"The first player's win chance: {for_the_win(CLASSIC, game.start()).value:.5f}")


def given_up(exact: TurnValues, choices: list[tuple]) -> float:
    return sum(exact.rolled(*roll) - exact.moves(*roll)[move] for *roll, move in choices)


def with_error_bar(samples: list[float], start: float = 0.0) -> str:
    error = 1.96 * stdev(samples) / len(samples) ** 0.5
    return f"{100 * (start + fmean(samples)):.3f}% +- {100 * error:.3f}"


def against_the_best_average(games: int) -> None:
    """Luck averages out, so perfect play wins its start value plus what the other gives up."""
    game, dice = Yacht(seats=2), random.Random(2)
    first = for_the_win(CLASSIC, game.start()).value
    for seat, start in enumerate((first, 1 - first)):
        players = [for_the_win, for_points][:: -1 if seat else 1]
        gifts, wins = [], []
        for _ in range(games):
            turns = list(play(game, players, dice))
            theirs = turns[1 - seat :: 2]
            gifts.append(sum(given_up(for_the_win(CLASSIC, at), made) for at, _, made in theirs))
            state, _, choices = turns[-1]
            last = for_the_win(CLASSIC, state).moves(*choices[-1][:2])[choices[-1][2]]
            wins.append(last if seat else 1 - last)
        print(f"Perfect play in seat {seat + 1} beats the best average (95% intervals):")
        print(f"  {with_error_bar(gifts, start)}; by counting wins, {with_error_bar(wins)}")


def against_the_estimate(games: int) -> None:
    game, dice = Yacht(seats=2), random.Random(3)
    errors, early, late = defaultdict(list), [], []
    for number in range(games):
        seat, lost = number % 2, [0.0, 0.0]
        players = [by_estimate, for_the_win][:: -1 if seat else 1]
        for state, turn, choices in list(play(game, players, dice))[seat::2]:
            exact, boxes = for_the_win(CLASSIC, state), state.card.boxes.count(None)
            lost[boxes <= 6] += given_up(exact, choices)
            for *roll, _ in choices:
                right = exact.moves(*roll)
                errors[boxes] += [abs(v - right[move]) for move, v in turn.moves(*roll).items()]
        early.append(lost[0])
        late.append(sum(lost))
    print("The estimate's error in a move's win chance: open boxes, mean, 99th percentile, worst")
    for boxes, some in errors.items():
        print(f"  {boxes:2} {fmean(some):.4f} {quantiles(some, n=100)[-1]:.4f} {max(some):.4f}")
    print(f"Following it until six boxes are left gives up {with_error_bar(early)} a game,")
    print(f"and following it to the end {with_error_bar(late)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Benchmark two-player Yacht.")
    parser.add_argument("--solve", action="store_true", help="solve the whole classic game afresh")
    parser.add_argument("--games", type=int, default=0, help="games for each measurement of play")
    asked = parser.parse_args(ARGUMENTS)
    endgames()
    estimates()
    if asked.solve:
        solve()
    if not whole_game.is_solved(CLASSIC):
        print("The whole game is not stored: --solve makes it and measures it.")
        sys.exit()
    hints()
    if asked.games:
        against_the_best_average(asked.games)
        against_the_estimate(asked.games)
