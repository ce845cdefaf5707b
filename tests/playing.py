"""Every kind of game, and ways to play one out."""

import random

from rollwise import Pig, Race, Yacht
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import PadDice, SeededDice
from rollwise.match.kinds import new_match
from rollwise.tables import bots

NAMES = ["Ana", "Ben", "陳大文", "Zoë 🎲", "<b>Eve", "=1+1", "Gus", "Hedda"]

EVERY_GAME = [
    Pig(),
    Pig(goal=10, seats=6),
    Pig(goal=20, wipeout=True, seats=3),
    Pig(goal=30, two_dice=True),
    Pig(goal=20, equal_turns=True),
    Pig(goal=12, two_dice=True, equal_turns=True, seats=8),
    Race(),
    Race(length=5, holes="none", seats=8),
    Race(length=30, holes=[2, 3, 9, 29], seats=3),
    Yacht(),
    Yacht(seats=8),
    Yacht(target=60, drop=["upper", "little-straight", "big-straight"]),
    Yacht(points={"little-straight": 15, "yacht": 0}, five_alike_house=True, seats=2),
    Yacht("clubhouse", seats=2),
    Yacht("clubhouse", five_alike_house=False),
    Yacht("yatzy", seats=3),
    Yacht("yahtzee", seats=2),
    Yacht("yahtzee", joker="free", points={"full-house": 200}),
    Yacht("kniffel", in_order=True, rolls=2, bonus=50, bonus_at=42, seats=2),
    Yacht("kniffel", extra=0, points={"full-house": "all+30", "4k": "matched+40"}, drop=["upper"]),
    Yacht("yatzy", joker="any", in_order=True, order=["yatzy"], drop=["upper"], seats=2),
    Yacht("maxi", four_alike_pairs=True, extra=50, drop=["upper", "3k", "4k", "5k"]),
    Yacht("maxi-swedish", rolls=2, drop=["ones", "twos", "lower"], bonus_at=60, seats=2),
    Yacht(
        name="Oma's <b>",
        dice=6,
        saved_rolls=True,
        drop=["upper", "big-straight"],
        boxes={"Gerade Zahlen": {"only": [2, 4, 6], "points": "all"}},
    ),
]


def people(count):
    return [Seat(name) for name in NAMES[:count]]


def random_match(game, seed=0, moves=20_000, dice=None):
    """A match of random legal moves, played to its end or for so many moves."""
    match, choices = Match(game, people(game.seats), dice or SeededDice(seed)), random.Random(seed)
    while not match.over and match.version < moves:
        match.play(choices.choice(game.legal_moves(match.state)))
    return match


def played(game, *moves):
    """The match after moves given as text, or as (text, dice)."""
    match = Match(game, people(game.seats))
    for move in moves:
        match.play(*([move] if isinstance(move, str) else move))
    return match


def padded(game, *entries):
    """The pad after entries given as text, or out of turn as (seat, text)."""
    match = new_match(game, people(game.seats), PadDice())
    for entry in entries:
        seat, text = (match.state.to_move or 0, entry) if isinstance(entry, str) else entry
        match.apply(Event("move", seat, text))
    return match


def finish(table):
    """Play a table out: each person makes their last legal move, and bots their own."""
    while not table.row.over:
        if not bots.move(table):
            table.move(table.match.game.legal_moves(table.match.state)[-1])
    return table
