"""How the totals of each level of bot are spread in Yacht, measured by letting it play.

`scripts/bot_totals.py` measures the named rule sets ahead, from many games. Other rules are
measured when they are asked about, from a few.
"""

import json
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from statistics import fmean

from rollwise.coach import coach_for
from rollwise.coach.training.trainer import after_move
from rollwise.games.yacht import Yacht
from rollwise.games.yacht.named import named_rules

MEASURED = Path(__file__).with_name("bot_totals.json")
#: The games are sorted into this many equal groups, and the mean total of each group is kept.
GROUPS = 20
FEW_GAMES = 60

GroupMeans = list[float]


def key_of(rule_set: str) -> str:
    return f"{rule_set} {Yacht.edition_of(rule_set)}"


@cache
def _measured() -> dict[str, dict[str, GroupMeans]]:
    found: dict[str, dict[str, GroupMeans]] = json.loads(MEASURED.read_text("utf-8"))
    return found


def measured_ahead(game: Yacht) -> dict[str, GroupMeans] | None:
    """Each level's totals, unless the game has house rules."""
    name = game.ruleset.name
    return _measured().get(key_of(name)) if game.ruleset == named_rules(name) else None


@lru_cache(64)
def measure(alone: Yacht, level: str, games: int = FEW_GAMES) -> GroupMeans:
    """A level's totals in a game for one. `games` is a multiple of GROUPS.

    Totals vary far more than what a bot's choices cost. So the games give the shape of the spread,
    and its mean is that of perfect play, less the mean cost.
    """
    coach, dice = coach_for(alone), Random(0)
    bot, totals, cost = coach.bots.at_level(level), [], 0.0
    for _ in range(games):
        state = alone.start()
        while state.to_move is not None:
            move = bot(state)
            if coach.has_solver and state.dice and level != "best":
                values = coach.move_values(state)
                cost += max(values.values())[0] - values[move][0]
            state = after_move(alone, state, move, dice)
        totals.append(alone.scores(state)[0])
    shift = 0.0
    if coach.has_solver and coach.exact:
        shift = coach.values(alone.start())[0] - cost / games - fmean(totals)
    totals, size = sorted(totals), games // GROUPS
    return [round(fmean(totals[at : at + size]) + shift, 1) for at in range(0, games, size)]
