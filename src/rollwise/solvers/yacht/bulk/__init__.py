"""Many solitaire positions or games at once, for the lab. The moves are those of TurnValues."""

import numpy as np
from numpy.typing import NDArray

from rollwise.games.yacht.moves import Keep, Score
from rollwise.solvers.arrays import Flags, Floats32, Ints
from rollwise.solvers.jit import worth_compiling
from rollwise.solvers.yacht.points.layout import ExactValues
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.turn.outcomes import Outcomes
from rollwise.solvers.yacht.turn.values import TurnValues

#: What TurnValues takes for one turn.
TURN_SECONDS = 1e-4
_MOST_KNOWN = 10**6


def whole_values(solitaire: Solitaire) -> ExactValues | None:
    """The whole game's exact values, or None if the kernels here cannot use them."""
    if solitaire.ruleset.saved_rolls or not solitaire.exact:
        return None
    values = solitaire.prepare()
    # A long solve's values must be checked for damage as they are read, which no kernel does.
    return values if type(values) is ExactValues and values.layout.is_whole else None


def move_values(
    solitaire: Solitaire, open_sets: Ints, uppers: Ints, rolls: Ints, rolls_left: Ints
) -> tuple[Floats32, Floats32]:
    """For each position, the points to come after each keep and each box; NaN where illegal.

    Open sets and subtotals are as `Outcomes.read_card` gives them. Rolls are indexes in
    `Multisets.rolls`.
    """
    outcomes, rules = solitaire.outcomes, solitaire.ruleset
    # In a large batch few positions share a card, so each would cost TurnValues a whole turn.
    if (solved := whole_values(solitaire)) and worth_compiling(
        len(rolls) * TURN_SECONDS, "value_moves"
    ):
        return _compiled_move_values(solved, open_sets, uppers, rolls, rolls_left)
    keeps, boxes = _no_moves(outcomes, len(rolls))
    turn_on, multisets = solitaire.turn_at, outcomes.multisets
    for at in np.lexsort((rolls_left, uppers, open_sets)).tolist():
        left = rolls_left.item(at)
        turn = turn_on(open_sets.item(at), uppers.item(at), max(left + 1 - rules.rolls, 0))
        for move, value in turn.moves(multisets.rolls[rolls[at]], left).items():
            if isinstance(move, Keep):
                keeps[at, multisets.index[move.faces] - len(multisets.rolls)] = value
            elif isinstance(move, Score):
                boxes[at, rules.places[move.box]] = value
    return keeps, boxes


def _compiled_move_values(
    solved: ExactValues, open_sets: Ints, uppers: Ints, rolls: Ints, rolls_left: Ints
) -> tuple[Floats32, Floats32]:
    """`move_values` by the kernel, from `whole_values`. It needs Numba."""
    from rollwise.solvers.yacht.bulk.kernels import turns_of, value_moves

    outcomes = solved.layout.outcomes
    keeps, boxes = _no_moves(outcomes, len(rolls))
    cards = _by_card((open_sets * (outcomes.bonus_at + 1) + uppers).astype(np.intp))
    throws = np.ascontiguousarray(rolls, np.intp), np.ascontiguousarray(rolls_left, np.intp)
    value_moves(keeps, boxes, *cards, *throws, outcomes.place, *turns_of(solved), outcomes.arrays)
    if outcomes.bonus:
        earned = (outcomes.bonus * (uppers >= outcomes.bonus_at)).astype(np.float32)[:, None]
        keeps -= earned
        boxes -= earned
    return keeps, boxes


def _no_moves(outcomes: Outcomes, count: int) -> tuple[Floats32, Floats32]:
    keeps, boxes = len(outcomes.multisets.keeps), len(outcomes.scores)
    return np.full((count, keeps), np.nan, np.float32), np.full((count, boxes), np.nan, np.float32)


def _by_card(keys: Ints, among: Ints | None = None) -> tuple[Ints, Ints, Ints]:
    """Sort positions by card key. Gives the order, the sorted keys, and where each key begins."""
    order = keys.argsort() if among is None else among[keys[among].argsort()]
    ordered = keys[order]
    return order, ordered, np.append(np.flatnonzero(np.diff(ordered, prepend=-1)), len(order))


class PerfectGames:
    """Plays many games for the best average, a turn at a time. It needs Numba.

    Where two moves tie, the kernel asks which one TurnValues makes. Those answers are remembered.
    """

    def __init__(self, solitaire: Solitaire, solved: ExactValues) -> None:
        self._outcomes, self._solved = solitaire.outcomes, solved
        self._turn = solitaire.turn_at
        self._known = self._nothing_known = np.array([np.iinfo(np.intp).max]), np.zeros(1, np.intp)

    def totals(self, dice: NDArray[np.uint8], seats: int) -> tuple[Ints, Flags]:
        """Each game's totals by seat, from its row of random bytes; and which ran out of them."""
        from rollwise.solvers.yacht.bulk.kernels import DONE, NO_DICE, play_turns, turns_of

        outcomes, count, turns = self._outcomes, len(dice), turns_of(self._solved)
        arrays, rules, goal = outcomes.arrays, outcomes.ruleset, outcomes.bonus_at
        open_sets = np.full((seats, count), outcomes.all_open)
        uppers, totals = np.zeros((2, seats, count), np.intp)
        used, chosen = np.zeros((2, count), np.intp)
        results = np.full(count, DONE)
        for turn in range(len(rules.boxes) * seats):
            seat, playing = turn % seats, np.flatnonzero(results != NO_DICE)
            cards = open_sets[seat] * (goal + 1) + uppers[seat]
            while len(playing):
                play_turns(
                    results,
                    *_by_card(cards, playing),
                    dice,
                    used,
                    *self._known,
                    chosen,
                    *turns,
                    arrays,
                )
                playing = playing[results[playing] >= 0]
                self._decide(np.unique(results[playing]))
            open_sets[seat] += arrays.step[chosen]
            totals[seat] += arrays.gain[chosen]
            uppers[seat] = np.minimum(uppers[seat] + arrays.upper[chosen], goal)
        totals += (outcomes.bonus * (uppers >= goal)) + rules.total(rules.blank_card())
        return totals.T, results == NO_DICE

    def _decide(self, keys: Ints) -> None:
        from rollwise.solvers.yacht.bulk.kernels import DECISIONS, ROLLS

        if not len(keys):
            return
        moves = []
        for key in keys.tolist():
            card, decision = divmod(key, DECISIONS)
            turn: TurnValues = self._turn(*divmod(card, self._outcomes.bonus_at + 1), 0)
            left, roll = divmod(decision, ROLLS)
            keep = turn.best_keep(roll, left)
            rolls = len(self._outcomes.multisets.rolls)
            moves.append(~turn.best_outcome(roll, left) if keep is None else rolls + keep)
        # Threads may drop each other's additions, which are then only decided again.
        known, known_moves = (
            self._known if len(self._known[0]) < _MOST_KNOWN else self._nothing_known
        )
        places = known.searchsorted(keys)
        self._known = np.insert(known, places, keys), np.insert(known_moves, places, moves)
