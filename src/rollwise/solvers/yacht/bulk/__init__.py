"""Many solitaire positions or games at once, for the lab. The moves are those of TurnValues."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.game import ROLL, Move
from rollwise.solvers.arrays import Flags, Floats, Ints
from rollwise.solvers.jit import worth_compiling
from rollwise.solvers.yacht.points.layout import ExactValues
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.turn.values import TurnValues, keeps_of

#: What TurnValues takes for one turn.
TURN_SECONDS = 1e-4
_MOST_KNOWN = 10**6

_positions_asked = 0


def whole_values(solitaire: Solitaire) -> ExactValues | None:
    """The whole game's exact values, or None if the kernels here cannot use them."""
    if solitaire.ruleset.saved_rolls or not solitaire.exact:
        return None
    values = solitaire.whole
    # A long solve's values must be checked for damage as they are read, which no kernel does.
    return values if type(values) is ExactValues and values.layout.is_whole else None


class Positions(NamedTuple):
    """Many positions. Open sets and subtotals are as `Outcomes.read_card` gives them."""

    open_sets: Ints
    uppers: Ints
    #: An index in `Multisets.rolls`, or -1 before the first roll.
    rolls: Ints
    rolls_left: Ints


class MoveValues:
    """Values every move of many positions, in points still to come."""

    def __init__(self, solitaire: Solitaire, moves: Sequence[Move]) -> None:
        """`moves` has every move that is ever legal, in the order of their columns."""
        self._solitaire, self._column_of = solitaire, {move: at for at, move in enumerate(moves)}
        outcomes = solitaire.outcomes
        keeps, scores = keeps_of(outcomes.multisets).moves, outcomes.scores
        self._keep_columns = np.array([self._column_of[keep] for keep in keeps])
        self._outcome_columns = np.array([self._column_of[each] for each in scores])[outcomes.place]

    def fill(self, table: Floats, rows: Ints, positions: Positions) -> None:
        """Write the value of each position's legal moves in its row of a table."""
        global _positions_asked
        # A learning loop asks for a few positions at a time, so earlier calls count too. Few of
        # them share a card, so each would cost TurnValues a whole turn.
        _positions_asked += len(rows)
        solved = whole_values(self._solitaire)
        if solved and worth_compiling(_positions_asked * TURN_SECONDS, "value_moves"):
            self._fill_compiled(table, rows, positions, solved)
        else:
            self._fill_one_by_one(table, rows, positions)

    def _fill_one_by_one(self, table: Floats, rows: Ints, positions: Positions) -> None:
        solitaire = self._solitaire
        usual_rolls, all_rolls = solitaire.ruleset.rolls, solitaire.outcomes.multisets.rolls
        by_card = np.lexsort((positions.rolls_left, positions.uppers, positions.open_sets))
        listed = np.column_stack([rows, *positions])[by_card].tolist()
        for row, open_set, upper, roll, left in listed:
            card = open_set, upper, max(left + (roll >= 0) - usual_rolls, 0)
            if roll < 0:
                table[row, self._column_of[ROLL]] = solitaire.to_come_at(*card)
                continue
            for move, value in solitaire.turn_at(*card).moves(all_rolls[roll], left).items():
                table[row, self._column_of[move]] = value

    def _fill_compiled(
        self, table: Floats, rows: Ints, positions: Positions, solved: ExactValues
    ) -> None:
        from rollwise.solvers.yacht.bulk.kernels import Columns, turns_of, value_moves

        outcomes, (open_sets, uppers, rolls, rolls_left) = solved.layout.outcomes, positions
        cards = open_sets * (outcomes.bonus_at + 1) + uppers
        # A keep with fewer rolls left is quicker to value, so those are valued together.
        [may_keep] = ((rolls >= 0) & (rolls_left > 0)).nonzero()
        order, _, firsts = _by_card(rolls_left << 32 | cards, may_keep)
        value_moves(
            table,
            rows,
            Columns(self._column_of[ROLL], self._keep_columns, self._outcome_columns),
            positions,
            outcomes.bonus * (uppers >= outcomes.bonus_at),
            order,
            cards[order],
            firsts,
            *turns_of(solved),
            outcomes.arrays,
        )


move_values_for = lru_cache(4)(MoveValues)


def _by_card(keys: Ints, among: Ints | None = None) -> tuple[Ints, Ints, Ints]:
    """Sort positions by card key. Gives the order, the sorted keys, and where each key begins."""
    order = keys.argsort() if among is None else among[keys[among].argsort()]
    ordered, begins = keys[order], np.ones(len(order) + 1, np.bool_)
    begins[1:-1] = ordered[1:] != ordered[:-1]
    return order, ordered, begins.nonzero()[0]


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
