"""The value of every move for many observations of Yacht at once."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Move
from rollwise.games.parsing import FACES
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Keep
from rollwise.lab.games.yacht_batch import FACE_CODES, roll_numbers
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.yacht import bulk
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.turn.multisets import multisets_of


@cache
def _roll_numbers(dice: int) -> Ints:
    return roll_numbers(multisets_of(dice).rolls)


def move_values(
    solved: Solitaire,
    moves: Sequence[Move],
    seen: Ints,
    decode: Callable[[Sequence[int]], YachtState],
) -> Floats:
    """The points still to come on the mover's card. Raises UnreadableError."""
    rules, outcomes = solved.ruleset, solved.outcomes
    card, boxes = len(FACES) + 1, len(rules.boxes)
    codes, rolls_left = seen[:, : len(FACES)] @ FACE_CODES, seen[:, card - 1]
    rolls, has_dice = _roll_numbers(rules.dice)[codes], codes > 0
    open_sets = seen[:, card : card + boxes] @ (1 << np.arange(boxes))
    uppers = np.minimum(seen[:, card + boxes], outcomes.bonus_at)
    has_five_alike = seen[:, card + boxes + 1] > 0
    five_alike_open = open_sets >> (rules.five_alike_place or 0) & 1 > 0
    filled = boxes - seen[:, card : card + boxes].sum(axis=1) if rules.saved_rolls else 0
    most_left = rules.rolls + rules.most_saved(1) * filled - has_dice
    faults = {
        f"it has neither {rules.dice} dice nor none": has_dice & (rolls < 0),
        "no box is open": open_sets == 0,
        "it has too many rolls left": rolls_left > most_left,
        "five alike have scored in a box that is open": has_five_alike & five_alike_open,
        "its upper boxes cannot hold that subtotal": uppers
        > outcomes.upper_most[~open_sets & outcomes.upper_boxes],
    }
    for fault, rows in faults.items():
        if rows.any():
            raise UnreadableError(f"{seen[rows.argmax()].tolist()} is no position: {fault}.")
    open_sets |= has_five_alike * outcomes.extra_pays

    at = np.flatnonzero(has_dice)
    keeps, scores = bulk.move_values(solved, open_sets[at], uppers[at], rolls[at], rolls_left[at])
    index, first_keep = outcomes.multisets.index, len(outcomes.multisets.rolls)
    order = [index[move.faces] - first_keep for move in moves if isinstance(move, Keep)]
    values = np.empty((len(seen), len(moves)))
    values[at, 0], values[at, 1:-boxes], values[at, -boxes:] = np.nan, keeps.take(order, 1), scores

    # Before the first roll there is one move, worth what the card has to come.
    at = np.flatnonzero(~has_dice)
    cards = (open_sets[at] << 32) + (uppers[at] << 16) + rolls_left[at]
    _, firsts, which = np.unique(cards, return_index=True, return_inverse=True)
    to_come = [solved.to_come(decode(each).card) for each in seen[at[firsts]].tolist()]
    values[at] = np.nan
    values[at, 0] = np.array(to_come)[which]
    return values
