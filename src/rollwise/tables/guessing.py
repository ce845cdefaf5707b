"""No game waits for a solve: until it is done, a bot that needs values plays by rule of thumb."""

from rollwise.coach import DEFAULT_LEVEL
from rollwise.tables.table import Table


def wants_values(table: Table) -> bool:
    """Whether the bot that is due has a choice to make, and would make it by solved values."""
    has_a_choice = len(table.match.game.legal_moves(table.match.state)) > 1
    return table.bot_due and has_a_choice and table.coach.needs_values(table.bot_level)


def bots_guess(table: Table) -> bool:
    """Whether any of a table's bots, or of its stand-ins, still lacks the values that it needs."""
    coach = table.coach
    levels = [seat.bot or DEFAULT_LEVEL for seat in table.row.seats if seat.bot or seat.away]
    return coach.game.has_choices and not coach.ready and any(map(coach.needs_values, levels))
