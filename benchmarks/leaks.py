"""The share of each graded bot's cost that falls in a catch-all. The games are seeded."""

import sys
from pathlib import Path

from report import report, sized

from rollwise import Pig, Yacht
from rollwise.coach.training.assessment import BOTS

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.coach.leaks import CATCH_ALLS, shares_of_the_cost

GAMES = sized(300, 2)
#: The habits that say more than "another keep", "another box" or "a small slip".
FINER = (
    *("straight-end", "breaking-straight", "breaking-pairs", "holding-pairs", "filled-number"),
    *("lower-pair", "low-dice", "breaking-set", "spare-die", "dropping-high-die"),
    *("missing-hard-box", "grabbing-points", "equal-points", "leaving-points"),
    *("small-slips-holding", "small-slips-rolling"),
)


def main() -> None:
    games = {name: Yacht(name) for name in ("yahtzee", "yatzy", "classic")} | {"pig": Pig()}
    for name, game in games.items():
        for level in BOTS:
            shares = shares_of_the_cost(game, level, GAMES)
            left, finer = (
                100 * sum(shares.get(k, 0) for k in each) for each in (CATCH_ALLS, FINER)
            )
            report(f"{name}, {level}: catch-alls without the finer habits", left + finer, "%")
            report(f"{name}, {level}: catch-alls", left, "%", at_most=25)


if __name__ == "__main__":
    main()
