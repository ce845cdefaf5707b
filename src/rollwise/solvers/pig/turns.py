"""Every way that one bot's turn of Pig can end, with its chance."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rollwise.solvers.pig.model import TurnModel

#: A turn is followed past the goal until the chance that it is still going is below this.
_NO_CHANCE = 1e-18
#: Or until it is this far past, if no throw can end it.
_FURTHEST = 50_000


class TurnEndings(NamedTuple):
    #: Each turn score that it may hold, with the chance of that. Otherwise it loses the turn.
    banks: list[tuple[int, float]]
    #: Their sum, which keeps its precision where one minus the chance of a bust would not.
    holds: float
    #: On average, the choices that a user's bot makes in the turn and what they give up.
    decisions: float = 0.0
    loss: float = 0.0

    def totals(self, model: TurnModel, mine: int) -> list[tuple[int, float]]:
        """Each total that the turn may end on, with its chance, if it began on `mine`."""
        lost, wiped = 1 - self.holds, model.wipeout_share
        banked = [(mine + score, chance) for score, chance in self.banks]
        ends = *banked, (mine, lost * (1 - wiped)), (0, lost * wiped)
        return [(total, chance) for total, chance in ends if chance]


#: A bot's turn, for the mover's total, the other's total and the mover's seat.
TurnAt = Callable[[int, int, int], TurnEndings]


def walk(model: TurnModel, should_hold: Callable[[int, float], object], need: int) -> TurnEndings:
    """Follow a turn that is `need` from the goal, asking only about the scores it can reach."""
    reach, banks, score = {0: 1.0}, [], 0
    gains, throws = model.gains[::-1], len(model.effects)
    while reach and score < need + _FURTHEST:
        if (chance := reach.pop(score, None)) is not None:
            if should_hold(score, chance):
                banks.append((score, chance))
            elif score < need or chance > _NO_CHANCE:
                for gain in gains:
                    reach[score + gain] = reach.get(score + gain, 0.0) + chance / throws
        score += 1
    return TurnEndings(banks, sum(chance for _, chance in banks))


def of_plan(model: TurnModel, plan: Callable[[tuple[int, ...]], bytes]) -> TurnAt:
    """The turns of a built-in level."""

    @lru_cache(20_000)
    def planned(holds: bytes) -> TurnEndings:
        return walk(model, lambda score, _: score >= len(holds) or holds[score], len(holds))

    return lambda mine, theirs, _: planned(plan((mine, theirs)))
