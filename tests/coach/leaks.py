"""What each leak costs a graded bot in seeded games, for tests and benchmarks."""

from collections import Counter

from rollwise.coach.training.assessment import assess
from tests.coach.playing import played

#: The leaks that take whatever fits no habit.
CATCH_ALLS = ("wrong-keep", "small-slips")


def shares_of_the_cost(game, level, games):
    """Each leak's share. In a game for two, the opponent is `best`."""
    costs = Counter()
    for seed in range(games):
        _, assessment = assess(played(game, [level, "best"], seed))[0]
        costs.update({leak: tally["cost"] for leak, tally in assessment["errors"].items()})
    return {leak: cost / costs.total() for leak, cost in costs.items()}
