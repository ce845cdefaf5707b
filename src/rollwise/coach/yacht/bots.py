"""Yacht's lower levels: they slip, but only into moves that would tempt a person."""

from collections.abc import Mapping
from typing import NamedTuple

from rollwise.coach.base import whim
from rollwise.games.game import Move
from rollwise.games.reading import Dice
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import DICE, Alike, Anything, Run
from rollwise.games.yacht.moves import Keep, Score


class Habit(NamedTuple):
    #: How often it plays a tempting move rather than the best, where there is one.
    slips: float
    #: The most points that one slip may cost.
    slack: float


HABITS = {"easy": Habit(0.8, 8.0), "medium": Habit(0.45, 4.5), "hard": Habit(0.25, 2.0)}


def slip(game: Yacht, state: YachtState, values: Mapping[Move, float], slack: float) -> Move | None:
    """One of the tempting moves that are worse than the best by at most `slack`, if any."""
    top = max(values.values())
    offers = game.offers(state)
    tempting = [
        move
        for move, value in values.items()
        if 0 < top - value <= slack and _tempts(game, state, move, offers)
    ]
    return tempting[int(whim(state, slack) * len(tempting))] if tempting else None


def _tempts(game: Yacht, state: YachtState, move: Move, offers: dict[str, int]) -> bool:
    rules = game.ruleset
    boxes = [rules.boxes[rules.places[name]] for name in offers]
    if isinstance(move, Score):
        if not state.rolls_left:
            return offers[move.box] > 0 or not any(offers.values())
        # With rolls in hand, people stop only for a pattern that another roll could not improve.
        box = rules.boxes[rules.places[move.box]]
        return offers[move.box] > 0 and (isinstance(box.worth, int) or box.name == "full-house")

    assert isinstance(move, Keep)
    faces, dice = move.faces, state.dice
    for box in boxes:
        pattern = box.patterns[0]
        if isinstance(box.worth, int) and offers[box.name] and len(pattern.fit(dice)) == DICE:
            return False  # Nobody breaks up a made straight, full house or five alike.
    return any(
        faces and faces == box.patterns[0].fit(dice)
        if box.face
        else _draws(faces, dice, box.patterns[0])
        for box in boxes
    )


def _draws(faces: Dice, dice: Dice, pattern: object) -> bool:
    """Whether keeping these faces is a natural try for a lower box."""
    if isinstance(pattern, Run):
        runs = [
            range(first, first + DICE) for first in ([pattern.first] if pattern.first else (1, 2))
        ]
        return len(faces) >= 3 and any(faces == tuple(f for f in run if f in dice) for run in runs)
    if isinstance(pattern, Alike):
        groups = set(faces)
        whole = all(2 <= faces.count(face) == dice.count(face) for face in groups)
        return whole and 0 < len(groups) <= len(pattern.sizes)
    high = tuple(sorted(face for face in dice if face >= 4))
    return isinstance(pattern, Anything) and bool(faces) and faces == high
