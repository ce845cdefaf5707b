"""No game waits for a solve: until it is done, a bot that needs values plays by rule of thumb."""

from random import Random
from typing import Any

from rollwise.coach import DEFAULT_LEVEL, Coach
from rollwise.games.game import Json
from rollwise.tables.table import Table

_GAMES_SAMPLED = 12


def wants_values(table: Table) -> bool:
    """Whether the bot that is due has a choice to make, and would make it by solved values."""
    has_a_choice = len(table.match.game.legal_moves(table.match.state)) > 1
    return table.bot_due and has_a_choice and table.coach.needs_values(table.bot_level)


def bots_guess(table: Table) -> bool:
    """Whether any of a table's bots, or of its stand-ins, still lacks the values that it needs."""
    coach = table.coach
    levels = [seat.bot or DEFAULT_LEVEL for seat in table.row.seats if seat.bot or seat.away]
    return coach.game.has_choices and not coach.ready and any(map(coach.needs_values, levels))


def guessed_target(coach: Coach[Any, Any]) -> Json:
    """A round figure in place of perfect play's average: that of a few games by rule of thumb."""
    from rollwise.coach.training.trainer import thrown

    game, bot, dice, total = coach.game, coach.bot_meanwhile("best"), Random(0), 0
    for _ in range(_GAMES_SAMPLED):
        state = game.start()
        while state.to_move is not None:
            state = thrown(game, state, bot(state), dice)
        total += game.scores(state)[0]
    target = max(round(total // _GAMES_SAMPLED, -1), 10)
    return {"target": target, "record": None, "guess": True}
