"""Yacht's lower levels: they slip, but only into moves that would tempt a person."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rollwise.coach.base import pseudo_random
from rollwise.games.game import ROLL, Move
from rollwise.games.parsing import Dice
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import Anything, Box, Face, Only, Pattern, Run, Showing
from rollwise.games.yacht.moves import Keep, Score, keeps
from rollwise.games.yacht.rulesets import FULL_HOUSE

if TYPE_CHECKING:
    from rollwise.solvers.yacht.turn.values import TurnValues


class Level(NamedTuple):
    #: How often it plays a tempting move rather than the best, where there is one.
    slip_chance: float
    #: The most points that one slip may cost.
    most_loss: float


LEVELS = {"easy": Level(0.85, 12.0), "medium": Level(0.6, 6.0), "hard": Level(0.35, 2.5)}


def choose(game: Yacht, state: YachtState, turn: "TurnValues", level: Level | None) -> Move:
    """A level's move once the dice are rolled. With no level, it never slips."""
    if level and pseudo_random(state) < level.slip_chance:
        values = turn.moves(state.dice, state.rolls_left)
        if slipped := slip(game, state, values, level.most_loss):
            return slipped
    return turn.best(state.dice, state.rolls_left)


def by_rule_of_thumb(game: Yacht, level: str) -> Callable[[YachtState], Move]:
    """A level as it plays before the rules are solved."""
    from rollwise.solvers.yacht.points.rule_of_thumb import turn_by_rule_of_thumb

    def move(state: YachtState) -> Move:
        if not state.dice:
            return ROLL
        return choose(
            game, state, turn_by_rule_of_thumb(game.ruleset, state.card), LEVELS.get(level)
        )

    return move


def slip(
    game: Yacht, state: YachtState, values: Mapping[Move, float], most_loss: float
) -> Move | None:
    """One of the tempting moves that are worse than the best by at most `most_loss`, if any."""
    best = max(values, key=values.__getitem__)
    top = values[best]
    if not (near := [move for move, value in values.items() if 0 < top - value <= most_loss]):
        return None
    offers = game.offers(state)
    boxes = {name: game.ruleset.boxes[game.ruleset.places[name]] for name in offers}
    made = {name for name, box in boxes.items() if offers[name] and is_all_or_nothing(box)}

    dice = tuple(sorted(state.dice))
    natural: set[Keep] = set()
    if state.rolls_left and not made:
        natural.update(*(tries(dice, box.patterns[0]) for box in boxes.values()))

    def tempts(move: Move) -> bool:
        if isinstance(move, Keep):
            return move in natural
        assert isinstance(move, Score)
        # People err by grabbing points, not by passing them up.
        greedy = not isinstance(best, Score) or offers[move.box] >= offers[best.box]
        return greedy and (move.box in made or not state.rolls_left)

    tempting = list(filter(tempts, near))
    return tempting[int(pseudo_random(state, most_loss) * len(tempting))] if tempting else None


def is_all_or_nothing(box: Box) -> bool:
    """Another roll cannot add to such a box, so they are all that a person stops early for."""
    return isinstance(box.worth, int) or box.patterns[0] == FULL_HOUSE


@lru_cache(2**15)
def tries(dice: Dice, pattern: Pattern) -> frozenset[Keep]:
    """The keeps of ascending dice that are a natural try for a box."""
    return frozenset(keep for keep in keeps(dice) if _draws(keep.faces, dice, pattern))


def _draws(faces: Dice, dice: Dice, pattern: Pattern) -> bool:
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
    # Whole groups only, and one of the largest among them.
    sizes = [dice.count(face) for face in groups]
    if sum(sizes) != len(faces) or most not in sizes:
        return False
    if isinstance(pattern, Face):
        return groups == {pattern.face} and (most > 1 or pattern.face > 2)
    return min(sizes) > 1 and len(groups) <= len(pattern.sizes)
