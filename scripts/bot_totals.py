"""Measure the bots' totals under each named rule set of Yacht, for an even game.

Run it after changing a rule set or a bot. It takes some minutes.
"""

import json

from rollwise import Yacht
from rollwise.coach.bots import LEVELS
from rollwise.coach.even.yacht_totals import MEASURED, key_of, measure

#: By the number of dice. A game with six takes far longer.
GAMES = {5: 1000, 6: 200}


def main() -> None:
    blocks = []
    for name in Yacht.rule_sets:
        game = Yacht(name)
        totals = {level: measure(game, level, GAMES[game.ruleset.dice]) for level in LEVELS}
        rows = ",\n".join(f'    "{level}": {json.dumps(each)}' for level, each in totals.items())
        blocks.append(f'  "{key_of(name)}": {{\n{rows}\n  }}')
        print(blocks[-1], flush=True)
    MEASURED.write_text("{\n" + ",\n".join(blocks) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
