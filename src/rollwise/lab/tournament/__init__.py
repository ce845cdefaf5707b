"""A class tournament: every bot meets every other, each in a process of its own.

That contains accidents, such as a crash or an endless loop. It is no sandbox for hostile code.
"""

import math
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import combinations
from typing import Any

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game
from rollwise.games.parsing import quote
from rollwise.lab.games import adapter_for
from rollwise.lab.simulation import USUAL_GAMES, game_for, parse_games, seed_for
from rollwise.lab.tournament.entrants import entrants
from rollwise.lab.tournament.process import BotProcess
from rollwise.lab.tournament.referee import Competitor, Referee
from rollwise.lab.tournament.results import Results
from rollwise.solvers import Progress

USUAL_TIME_LIMIT, LONGEST_TIME_LIMIT = 1.0, 3600.0
#: Each bot's choices are valued in about this many of its games, shared among its opponents.
_GAMES_VALUED = 1000


def tournament(
    game: Game[Any] | str,
    bots: Iterable[str],
    games: int | str = USUAL_GAMES,
    seed: int | str | None = None,
    time_limit: float | str = USUAL_TIME_LIMIT,
    *,
    progress: Progress | None = None,
    **rules: object,
) -> Results:
    """Play so many games for each pair of bots, half from each seat and all on the same dice.

    A bot is a level, `file.py`, `file.py:function` or `module:function`. `time_limit` is for one
    move, in seconds. Any other keyword is one of the game's rules.

    Raises RollwiseError for bad input. A bot that fails only forfeits.
    """
    adapter = adapter_for(game_for(game, rules, 2))
    entered = entrants(adapter, bots)
    games = parse_games(games)
    games += games % 2
    seed, time_limit = seed_for(seed), _parse_seconds(time_limit)
    adapter.coach.solver.prepare()  # Solved once here, and not by every process that needs it.
    referee = Referee(adapter, seed, math.ceil(_GAMES_VALUED / (len(entered) - 1) / 2) * 2)
    with ExitStack() as stack:
        players = [
            Competitor(each.name, stack.enter_context(BotProcess(adapter, each, seed, time_limit)))
            for each in entered
        ]
        pairs = list(combinations(players, 2))
        for done, pair in enumerate(pairs):
            for played in referee.play(pair, games):
                if progress:
                    progress((done + played / games) / len(pairs))
    referee.value_choices()
    coach = adapter.coach
    return Results(
        adapter.game,
        games,
        seed,
        time_limit,
        coach.advice_unit,
        coach.exact,
        tuple(sorted((each.standing() for each in players), key=lambda each: -each.win_rate)),
        tuple(adapter.notes([each.source for each in entered if each.is_level])),
    )


def _parse_seconds(given: float | str) -> float:
    try:
        seconds = float(given)
    except (TypeError, ValueError):
        seconds = math.nan
    if not 0 < seconds <= LONGEST_TIME_LIMIT:
        raise UnreadableError(
            f"The time limit is a number of seconds above 0 and up to {LONGEST_TIME_LIMIT:,.0f}, "
            f"such as 0.5, not {quote(given)}."
        )
    return seconds
