"""Yacht's bots.

A level below `best` sometimes slips: in place of the best move, it makes one that would tempt a
person, such as keeping the largest group or taking more points now.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rollwise.coach.bots import DEFAULT_LEVEL, Bot, Bots, pseudo_random
from rollwise.coach.solver import Solver
from rollwise.games.game import ROLL, Move
from rollwise.games.parsing import Dice
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import Anything, Box, Face, Only, Pattern, Run, Showing
from rollwise.games.yacht.moves import Keep, Score, keeps
from rollwise.games.yacht.rulesets import FULL_HOUSE, Card, RuleSet

if TYPE_CHECKING:
    from rollwise.solvers.yacht.turn.values import TurnValues


class Slips(NamedTuple):
    #: How often a level plays a tempting move rather than the best, where there is one.
    chance: float
    #: The most points that one slip may cost.
    most_loss: float


SLIPS = {"easy": Slips(0.85, 12.0), "medium": Slips(0.6, 6.0), "hard": Slips(0.35, 2.5)}


class YachtBots(Bots[YachtState]):
    game: Yacht

    def __init__(
        self,
        game: Yacht,
        solver: Solver[YachtState, Any],
        turn: Callable[[Card], "TurnValues"],
        best: Bot[YachtState],
    ) -> None:
        """`turn` values a card's moves in points. `best` is the hint, which may play to win."""
        super().__init__(game, solver)
        self._turn, self._best = turn, best
        self._all_or_nothing = [box.name for box in game.ruleset.boxes if _is_all_or_nothing(box)]

    def at_level(self, level: str = DEFAULT_LEVEL) -> Bot[YachtState]:
        slips = SLIPS.get(self.parse_level(level))

        def move(state: YachtState) -> Move:
            if not state.dice:
                return ROLL
            if not state.rolls_left and len(legal := self.game.legal_moves(state)) == 1:
                return legal[0]
            if not slips:
                return self._best(state)
            return self._choose(state, self._turn(state.card), slips)[0]

        return move

    def with_loss(self, level: str) -> Callable[[YachtState], tuple[Move, float]]:
        """A level below `best`, for rolled dice. It gives its move and the points that it loses."""
        slips = SLIPS[level]
        return lambda state: self._choose(state, self._turn(state.card), slips)

    def by_rule_of_thumb(self, level: str) -> Bot[YachtState]:
        from rollwise.solvers.yacht.points.rule_of_thumb import turn_by_rule_of_thumb

        def move(state: YachtState) -> Move:
            if not state.dice:
                return ROLL
            turn = turn_by_rule_of_thumb(self.game.ruleset, state.card)
            return self._choose(state, turn, SLIPS.get(level))[0]

        return move

    def _choose(
        self, state: YachtState, turn: "TurnValues", slips: Slips | None
    ) -> tuple[Move, float]:
        """A move once the dice are rolled, and the points that it gives up."""
        if slips:
            key = f"{state.to_move} {state.card.boxes} {state.dice} {state.rolls_left}"
            # One draw decides whether to slip, and then, scaled back to 0 to 1, which slip to make.
            if (draw := pseudo_random(key) / slips.chance) < 1:
                values = turn.moves(state.dice, state.rolls_left)
                if tempting := self._tempting_moves(state, values, slips.most_loss):
                    move = tempting[int(draw * len(tempting))]
                    return move, max(values.values()) - values[move]
        return turn.best(state.dice, state.rolls_left), 0.0

    def _tempting_moves(
        self, state: YachtState, values: Mapping[Move, float], most_loss: float
    ) -> list[Move]:
        """The tempting moves that are worse than the best, by at most `most_loss`."""
        offers, top = self.game.offers(state), max(values.values())
        made = [name for name in self._all_or_nothing if offers.get(name)]
        tempting: list[Move]
        # Until a box is made, people roll on. Then they stop, whatever rolls are left.
        if state.rolls_left and not made:
            aims = _natural_keeps(self.game.ruleset, tuple(sorted(state.dice)))
            tempting = [keep for keep, boxes in aims.items() if not boxes.isdisjoint(offers)]
        else:
            # People err by grabbing points, not by passing them up.
            best = max(values, key=values.__getitem__)
            least = offers[best.box] if isinstance(best, Score) else 0
            boxes = {
                name for name in (made if state.rolls_left else offers) if offers[name] >= least
            }
            tempting = [move for move in values if isinstance(move, Score) and move.box in boxes]
        return [move for move in tempting if 0 < top - values[move] <= most_loss]


def _is_all_or_nothing(box: Box) -> bool:
    """Whether rolling on adds little or nothing once the box is made, so people stop for it."""
    return isinstance(box.worth, int) or box.patterns[0] == FULL_HOUSE


@lru_cache(2**12)
def _natural_keeps(rules: RuleSet, dice: Dice) -> dict[Keep, set[str]]:
    """The keeps that a person would consider, each with its boxes. The dice must be sorted."""
    aims = [(box.name, _keeps_for(dice, box.patterns[0])) for box in rules.boxes]
    found = {keep: {name for name, some in aims if keep in some} for keep in keeps(dice)}
    return {keep: boxes for keep, boxes in found.items() if boxes}


@lru_cache(2**15)
def _keeps_for(dice: Dice, pattern: Pattern) -> frozenset[Keep]:
    return frozenset(keep for keep in keeps(dice) if _aims_at(keep.faces, dice, pattern))


def _aims_at(faces: Dice, dice: Dice, pattern: Pattern) -> bool:
    groups, most = set(faces), max(map(dice.count, dice))
    if isinstance(pattern, Run):
        firsts, length = [pattern.first] if pattern.first else [1, 2], max(pattern.length, 5)
        runs = [tuple(face for face in range(at, at + length) if face in dice) for at in firsts]
        return most < 3 <= len(faces) and faces in runs and len(faces) == max(map(len, runs))
    if isinstance(pattern, Anything):
        return most < 3 and len(faces) > 1 and faces == tuple(face for face in dice if face >= 4)
    if isinstance(pattern, Only | Showing):
        wanted = dice if isinstance(pattern, Only) else sorted(set(dice))
        return bool(faces) and faces == tuple(face for face in wanted if face in pattern.faces)
    # A person keeps all the dice of a face or none, and always one of the largest groups.
    sizes = [dice.count(face) for face in groups]
    if sum(sizes) != len(faces) or most not in sizes:
        return False
    if isinstance(pattern, Face):
        return groups == {pattern.face} and (most > 1 or pattern.face > 2)
    return min(sizes) > 1 and len(groups) <= len(pattern.sizes)
