"""Games that are costly to work on, for tests and benchmarks."""

import random

from rollwise.coach import coach_for
from rollwise.match import Match, Seat
from rollwise.match.dice import RealDice
from rollwise.tables import tokens
from rollwise.tables.room import new_row
from rollwise.tables.store import NewTable


def _begun(game):
    return Match(game, [Seat(f"Player {at + 1}") for at in range(game.seats)], RealDice())


def usual(game, seed):
    """A whole game, played as `medium` bots would."""
    match, pick, bot = _begun(game), random.Random(seed), coach_for(game).bots.at_level("medium")
    while not match.over:
        move = bot(match.state)
        match.play(move, pick.choices(range(1, 7), k=game.dice_needed(match.state, move)))
    return match


def crawl(game, moves):
    """Pig with as many different turns as can be: somebody banks 2, and then a round goes bust."""
    match = _begun(game)
    while len(match.steps) < moves and max(match.scores) < game.goal - 2:
        match.play("roll", [2])
        match.play("hold")
        for _ in range(game.seats):
            match.play("roll", [1])
    while len(match.steps) < moves:
        match.play("roll", [1])
    while not match.over:
        match.play(*(("hold",) if game.hold_wins(match.state) else ("roll", [6])))
    return match


def kept(room, match, token=None, **fields):
    """Put a match in the database, and give its id. A token plays its first seat."""
    row = new_row(match, record="", **fields)
    holders = [(tokens.hashed(token), 0)] if token else []
    room.store.save(NewTable(row, match.events, holders))
    return row.id
