"""Why a choice was wrong in Pig with equal turns, once somebody reaches the goal."""

from typing import TYPE_CHECKING

from rollwise.coach.advice import Advice
from rollwise.coach.wording import percent
from rollwise.games.pig import HOLD, Pig, PigState
from rollwise.text.messages import joined, msg, plural

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds


def why_in_the_last_round(
    game: Pig, odds: "PigOdds", state: PigState, advice: Advice
) -> str | None:
    """Why the best move beats the other one, or None where the usual reasons hold."""
    totals, in_hand, seat = state
    assert seat is not None
    banked, best = totals[seat] + in_hand, game.total_to_beat(state)
    if not game.equal_turns or game.hold_wins(state) or (best is None and banked < game.goal):
        return None
    if needed := game.needed_to_lead(state):
        if banked == best:
            return msg("Holding only ties with {best}, and any roll that scores leads.", best=best)
        return msg(
            "This was the last turn, and holding on {banked} loses to {best}. It took {needed} "
            "more to lead.",
            banked=banked,
            best=best,
            needed=needed,
        )
    turn, score = odds.at(state)
    stands = plural(
        "{count} player still has a turn, and {banked} stays ahead {chance} of the time.",
        "{count} players still have a turn, and {banked} stays ahead {chance} of the time.",
        game.seats - 1 - seat,
        banked=banked,
        chance=percent(turn.hold[0][score], 0),
    )
    if advice.best == HOLD:
        return joined([stands, msg("A longer lead is not worth the risk of losing this one.")])
    target = turn.holds.index(True, score) + in_hand - score
    return joined([stands, msg("Best play rolls on to {target} here.", target=target)])
