"""How a turn ends after a keep, if the rest of it is played best."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from rollwise.games.game import Move
from rollwise.games.reading import FACES, Dice
from rollwise.games.yacht.boxes import DICE, Box
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import EXTRA_FIVE_ALIKE, Card, RuleSet
from rollwise.solvers.yacht.turn import Turn


class Ending(NamedTuple):
    chance: float
    box: Box
    #: In the box, and for extra five alike. The upper bonus is left out.
    points: int
    dice: Dice


@cache
def _throws(kept: Dice) -> dict[Dice, float]:
    """Each roll that the kept dice can become, with its chance."""
    if len(kept) == DICE:
        return {kept: 1.0}
    found: dict[Dice, float] = defaultdict(float)
    for face in FACES:
        for dice, chance in _throws(tuple(sorted((*kept, face)))).items():
            found[dice] += chance / len(FACES)
    return found


def endings(
    rules: RuleSet, card: Card, turn: Turn, dice: Dice, rolls_left: int, move: Move
) -> list[Ending]:
    """Every way that the turn can end after a move. Their chances add up to 1."""
    scored: dict[tuple[Dice, Move], float] = defaultdict(float)
    going: dict[Dice, float] = {}
    if isinstance(move, Keep):
        going[move.faces] = 1.0
    else:
        scored[dice, move] = 1.0
    for left in reversed(range(rolls_left)):
        rolls: dict[Dice, float] = defaultdict(float)
        for kept, reached in going.items():
            for roll, chance in _throws(kept).items():
                rolls[roll] += reached * chance
        going = defaultdict(float)
        for roll, chance in rolls.items():
            if isinstance(best := turn.best(roll, left), Keep):
                going[best.faces] += chance
            else:
                scored[roll, best] += chance

    found = []
    for (roll, score), chance in scored.items():
        assert isinstance(score, Score)
        place = rules.places[score.box]
        if rules.is_extra(card, roll):
            extra = EXTRA_FIVE_ALIKE if card.boxes[rules.five_alike_place] else 0
            points = rules.offers(card, roll)[place] + extra
        else:
            points = rules.points(roll)[place]
        found.append(Ending(chance, rules.boxes[place], points, roll))
    return found
