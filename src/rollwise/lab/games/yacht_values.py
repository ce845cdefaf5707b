"""Reading many observations of Yacht at once, as the solver takes them."""

from functools import cache

import numpy as np

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import FACES
from rollwise.lab.games.yacht_batch import FACE_CODES, roll_numbers
from rollwise.solvers.arrays import Ints
from rollwise.solvers.yacht.bulk import Positions
from rollwise.solvers.yacht.turn.multisets import multisets_of
from rollwise.solvers.yacht.turn.outcomes import Outcomes


@cache
def _roll_numbers(dice: int) -> Ints:
    return roll_numbers(multisets_of(dice).rolls)


def positions_of(outcomes: Outcomes, seen: Ints) -> Positions:
    """The mover's card and dice in each observation. Raises UnreadableError."""
    rules = outcomes.ruleset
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
    return Positions(open_sets, uppers, rolls, np.ascontiguousarray(rolls_left))
