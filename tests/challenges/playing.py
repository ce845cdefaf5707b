"""Whole tries at a challenge, on a `Device`."""

from rollwise.coach import coach_for
from rollwise.tables import bots


def first_legal(legal, state):
    """In Yacht, throw everything twice and take the first box. In Pig, hold at 10."""
    if hasattr(state, "turn_score"):
        return "hold" if state.turn_score >= 10 else "roll"
    return legal[0]


def last_legal(legal, state):
    """In Yacht, score the first throw in the last open box. In Pig, hold at once."""
    return legal[-1]


def best(game):
    return lambda _, state: coach_for(game).bots.at_level("best")(state)


def play_on(device, id, choose=first_legal, moves=10_000):
    table = device.caller.table(id)
    for _ in range(moves):
        if table.match.over:
            break
        if not bots.move(table):
            state = table.match.state
            table.move(choose(table.match.game.legal_moves(state), state))
    return id


def tried(device, name, game="pig", code="class-7", choose=first_legal, **rules):
    """The id of a finished try."""
    return play_on(device, device.open_challenge(game, rules, code, name)["id"], choose)
