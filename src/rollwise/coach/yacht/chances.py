"""Ranking Yacht's moves by a chance: that of winning, or of reaching a target."""

from typing import TYPE_CHECKING

from rollwise.games.game import ROLL, Move
from rollwise.games.yacht import YachtState

if TYPE_CHECKING:
    from rollwise.solvers.yacht.turn.values import TurnValues

#: Chances are stored in 16 bits, so two moves closer than this count as equally good.
TIE = 2e-5


def clamped(value: float) -> float:
    """A chance kept between 0 and 1. Rounding in a long sum can take it slightly outside."""
    return min(max(value, 0.0), 1.0)


def chance_now(turn: "TurnValues", state: YachtState) -> float:
    """The mover's chance at this point of their turn."""
    return clamped(turn.rolled(state.dice, state.rolls_left) if state.dice else turn.value)


def ranked_chances(
    turn: "TurnValues", state: YachtState, points: dict[Move, float]
) -> dict[Move, float]:
    """Each move's win chance, best first. Equally good moves keep the order of `points`."""
    wins = turn.moves(state.dice, state.rolls_left) if state.dice else {ROLL: turn.value}
    top = clamped(max(wins.values()))
    chances = {move: top if top - wins[move] < TIE else wins[move] for move in points}
    return {move: chances[move] for move in sorted(chances, key=chances.__getitem__, reverse=True)}
