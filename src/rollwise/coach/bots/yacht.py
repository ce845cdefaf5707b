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
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import FULL_HOUSE, Card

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
        self._aims = lru_cache(2**13)(self._boxes_aimed_at)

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
        top = max(values.values())
        if not (near := [move for move, value in values.items() if 0 < top - value <= most_loss]):
            return []
        offers, dice = self.game.offers(state), tuple(sorted(state.dice))
        made = [name for name in self._all_or_nothing if offers.get(name)]
        # Until a box is made, people roll on. Then they stop, whatever rolls are left.
        if state.rolls_left and not made:
            return [move for move in near if not self._aims(dice, move).isdisjoint(offers)]
        best = max(values, key=values.__getitem__)
        # People err by grabbing points, not by passing them up.
        least = offers[best.box] if isinstance(best, Score) else 0
        return [
            move
            for move in near
            if isinstance(move, Score)
            and offers[move.box] >= least
            and (move.box in made or not state.rolls_left)
        ]

    def _boxes_aimed_at(self, dice: Dice, move: Move) -> frozenset[str]:
        """The boxes for which a person would consider a keep. The dice must be sorted."""
        if not isinstance(move, Keep):
            return frozenset()
        boxes = self.game.ruleset.boxes
        return frozenset(box.name for box in boxes if _aims_at(move.faces, dice, box.patterns[0]))


def _is_all_or_nothing(box: Box) -> bool:
    """Whether rolling on adds little or nothing once the box is made, so people stop for it."""
    return isinstance(box.worth, int) or box.patterns[0] == FULL_HOUSE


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
