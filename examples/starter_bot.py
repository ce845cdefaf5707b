"""A bot for Pig, to copy and improve. See docs/guides/teach-a-class.md.

rollwise simulate pig examples/starter_bot.py:play best
"""


def play(state):
    """Rollwise calls this for each of your moves. Return "roll" or "hold"."""
    my_total = state.totals[state.to_move]
    # The other player's total is state.totals[1 - state.to_move]. Could it help you?

    if my_total + state.turn_score >= 100:
        return "hold"  # Holding now wins the game.
    if state.turn_score >= 10:
        return "hold"  # Is 10 the best place to stop?
    return "roll"
