"""How strong each bot is. The figures depend on no machine: they are seeded or exact."""

import random
from statistics import mean, stdev

import numpy as np
from report import report, sized

from rollwise import Pig, Yacht
from rollwise.coach import coach_for

LEVELS = ("easy", "medium", "hard", "best")
YACHT_GAMES = sized(500, 2)


def pig_share(level: str) -> float:
    """A level's share of wins against `best`, moving first half the time, by value iteration."""
    game = Pig()
    goal, coach = game.goal, coach_for(game)
    banks = []
    for plan in (coach.bots.plan(level), coach.bots.plan("best")):
        # The chance that a turn ends on each total, a bust being the total that it began with.
        ends = np.zeros((goal, goal, goal + 1))
        for me, them in np.ndindex(goal, goal):
            holds = plan((me, them))
            reach = [1.0] + [0.0] * (len(holds) + 6)
            for score, chance in enumerate(reach):
                if score >= len(holds) or holds[score]:
                    ends[me, them, min(me + score, goal)] += chance
                elif chance:
                    ends[me, them, me] += chance / 6
                    for die in range(2, 7):
                        reach[score + die] += chance / 6
        banks.append(ends)
    wins = [np.zeros((goal, goal))] * 2
    for _ in range(sized(200, 2)):
        for mover, ends in enumerate(banks):
            wins[mover] = 1 - np.einsum("ijk,jk->ij", ends[..., :goal], wins[1 - mover])
    return (wins[0][0, 0] + 1 - wins[1][0, 0]) / 2


def yacht_loss(rules: str, level: str) -> list[float]:
    """The points that a level's choices cost in each game. Far less noisy than its scores."""
    game, dice = Yacht(rules), random.Random(1)
    coach = coach_for(game)
    bot, losses = coach.bots.at_level(level), []
    for _ in range(YACHT_GAMES):
        state, loss = game.start(), 0.0
        while state.to_move is not None:
            move = bot(state)
            loss += coach.advise(state).of(move).loss
            thrown = dice.choices(range(1, 7), k=game.dice_needed(state, move))
            state = game.advance(state, move, tuple(thrown))
        losses.append(loss)
    return losses


def main() -> None:
    for level in sized((*LEVELS, "hold-at-20", "keep-pace"), ["hold-at-20"]):
        report(f"Pig to 100: {level} beats best", 100 * pig_share(level), "%")
    for rules in sized(("classic", "clubhouse", "yatzy", "yahtzee"), ["classic"]):
        perfect = coach_for(Yacht(rules)).solver.solve().value
        for level in LEVELS[:-1]:
            losses = yacht_loss(rules, level)
            error = 1.96 * stdev(losses) / len(losses) ** 0.5
            job = f"Yacht, {rules}: {level} averages (±{error:.1f}; best {perfect:.0f})"
            report(job, perfect - mean(losses), "points")


if __name__ == "__main__":
    main()
