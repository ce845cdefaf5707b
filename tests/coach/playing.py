"""Seeded games between bots, and positions made to order."""

import random

from rollwise.coach import coach_for, read_position
from rollwise.match import Match, Seat
from rollwise.match.log import Event


def played(game, levels, seed, most=3000, away_from=None):
    """A match in which each seat is a bot's level, or None for moves at random.

    From the step `away_from` on, the first seat's moves are a stand-in's.
    """
    pick = random.Random(seed)
    bots = [
        coach_for(game).bots.at_level(level)
        if level
        else lambda state: pick.choice(game.legal_moves(state))
        for level in levels[: game.seats]
    ]
    match = Match(game, [Seat(name) for name in ["Ana", "Bo", "Cy", "Di"][: game.seats]])
    while not match.over and len(match.steps) < most:
        if len(match.steps) == away_from:
            match.apply(Event("away", 0))
        move = bots[match.state.to_move](match.state)
        match.play(move, pick.choices(range(1, 7), k=game.dice_needed(match.state, move)))
    return match


def position(game, **described):
    """The game and the state that `advise` takes these keywords for."""
    return read_position(game, described)
