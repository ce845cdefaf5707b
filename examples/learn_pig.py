"""Learn Pig by trial and error, and plot how far the learner is from perfect play.

python examples/learn_pig.py [--goal 40] [--games 100000] [--plot gap.png]
"""

import argparse
import random
from collections import Counter, defaultdict

from matplotlib.figure import Figure

from rollwise import Pig, simulate
from rollwise.games.pig import PigState
from rollwise.lab.envs import GymEnv

ROLL, HOLD = 0, 1
EXPLORING = 0.1
CHECKS = 25


class Learner:
    """Q-learning, with a table of what each action has been worth in each position."""

    def __init__(self, game: Pig) -> None:
        self.env = GymEnv(game, opponent="best")
        self.env.reset(seed=1)
        self.random = random.Random(1)
        self.worth = defaultdict(lambda: [0.0, 0.0])
        self.tries = Counter()

    def favourite(self, state: PigState) -> int:
        roll, hold = self.worth[state]
        return HOLD if state.turn_score and hold >= roll else ROLL

    def practise(self) -> None:
        _, info = self.env.reset()
        over = False
        while not over:
            state = self.env.position
            action = self.favourite(state)
            if self.random.random() < EXPLORING:
                action = self.random.choice(info["action_mask"].nonzero()[0])
            _, target, won_or_lost, cut_short, info = self.env.step(action)
            if not (over := won_or_lost or cut_short):
                target = self.worth[self.env.position][self.favourite(self.env.position)]
            self.tries[state, action] += 1
            step = self.tries[state, action] ** -0.7
            self.worth[state][action] += step * (target - self.worth[state][action])

    def move(self, state: PigState) -> str:
        return self.env.moves[self.favourite(state)]


def win_rate(game: Pig, bot: object) -> float:
    """Moving first against perfect play. It is exact, so the curve has no sampling noise."""
    return simulate(game, [bot, "best"], fixed_seats=True, exact=True).seats[0].win_rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--goal", type=int, default=40)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--plot", default="gap.png")
    given = parser.parse_args()

    game = Pig(goal=given.goal)
    learner, perfect, played = Learner(game), win_rate(game, "best"), 0
    gaps = {}
    for check in sorted({round(given.games ** (at / CHECKS)) for at in range(CHECKS + 1)}):
        for _ in range(check - played):
            learner.practise()
        played, gaps[check] = check, 100 * (perfect - win_rate(game, learner.move))
        print(f"{played:>9,} games: {gaps[played]:5.2f} wins in 100 short of perfect play")

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.semilogx(gaps.keys(), gaps.values(), marker="o", markersize=3)
    axes.set(title=f"Q-learning Pig to {game.goal}: the gap to perfect play", ylim=(0, None))
    axes.set(xlabel="Games practised", ylabel="Wins given up in 100 games")
    axes.grid(alpha=0.3)
    figure.savefig(given.plot, dpi=120)
    print(f"The plot is in {given.plot}.")


if __name__ == "__main__":
    main()
