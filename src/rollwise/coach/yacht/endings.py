"""How a turn ends after a move, if the rest of it is played best."""

from typing import NamedTuple

from rollwise.games.game import Move
from rollwise.games.reading import Dice
from rollwise.games.yacht.boxes import Box
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.yacht.turn import Turn


class Ending(NamedTuple):
    chance: float
    box: Box
    #: In the box, and for extra five alike. The upper bonus is left out.
    points: int
    dice: Dice


def endings(
    rules: RuleSet, card: Card, turn: Turn, dice: Dice, rolls_left: int, move: Move
) -> list[Ending]:
    """Every way that the turn can end after a move. Their chances add up to 1."""
    if isinstance(move, Keep):
        return [
            Ending(chance, rules.boxes[place], points, roll)
            for chance, place, points, roll in turn.endings(move.faces, rolls_left)
        ]
    assert isinstance(move, Score)
    place = rules.places[move.box]
    extra = rules.scored(card, dice, place).extra - card.extra
    return [Ending(1.0, rules.boxes[place], rules.offers(card, dice)[place] + extra, dice)]
