"""Bots' moves at a table. A game never waits for a solve: meanwhile, bots play by rule of thumb."""

from typing import Any

from rollwise.coach import DEFAULT_LEVEL
from rollwise.games.game import Move, Step
from rollwise.tables.table import Table


def level(table: Table) -> str:
    """The level of the bot that plays the seat to move, or that stands in for its player."""
    return table.seat_to_move.bot or DEFAULT_LEVEL


def move(table: Table, chosen: Move | None = None) -> Step[Any] | None:
    """Make the next move if it is a bot's. Without `chosen`, this may wait for a solve."""
    if not table.bot_due:
        return None
    match = table.match
    table.commit(match.move_event(chosen or table.coach.bots.at_level(level(table))(match.state)))
    return match.steps[-1]


def wants_values(table: Table) -> bool:
    """Whether a bot is to move, has a choice, and needs solved values to make it."""
    has_a_choice = len(table.match.game.legal_moves(table.match.state)) > 1
    return table.bot_due and has_a_choice and table.coach.bots.needs_values(level(table))


def may_guess(table: Table) -> bool:
    """Whether a bot may play by rule of thumb. In a challenge, everybody gets the same rival."""
    return not table.row.challenge


def lack_values(table: Table) -> bool:
    """Whether any of the table's bots or stand-ins needs values that are not solved yet."""
    coach = table.coach
    levels = [seat.bot or DEFAULT_LEVEL for seat in table.row.seats if seat.bot or seat.away]
    return (
        coach.game.has_choices
        and may_guess(table)
        and any(map(coach.bots.needs_values, levels))
        and not (coach.solver.ready or coach.solver.stored)
    )
