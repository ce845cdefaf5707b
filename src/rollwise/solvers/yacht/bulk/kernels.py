"""Compiled turns for many solitaire positions. A vector's lanes are sixteen different cards.

Positions come sorted by card, and `firsts` says where each card's positions begin. So each card's
turn is valued only once.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwise.games.parsing import FACES
from rollwise.solvers.arrays import Flags, Floats, Floats32, Ints
from rollwise.solvers.jit import inner, kernel
from rollwise.solvers.yacht.points.layout import ExactValues
from rollwise.solvers.yacht.turn.kernels import (
    Workspace,
    aligned_zeros,
    best_of,
    list_offers,
    score_rolls,
    take_means,
    workspace,
)
from rollwise.solvers.yacht.turn.lanes import LANES, every, load, store
from rollwise.solvers.yacht.turn.multisets import Multisets
from rollwise.solvers.yacht.turn.outcomes import LOWER_OPEN, OutcomeArrays
from rollwise.solvers.yacht.turn.values import SAME, keeps_of

_FACE_COUNT = len(FACES)
_NEVER = -np.inf
#: Two moves closer than this are too close for float32 to rank as TurnValues does.
_TOO_CLOSE = 2e-4
#: Bytes from here up are skipped, since they would favour the low faces.
_UNFAIR = 256 - 256 % _FACE_COUNT
#: A decision's key is its card's key * DECISIONS + its rolls left * ROLLS + its roll's index.
DECISIONS, ROLLS = 4096, 512
#: What `play_turns` leaves for a game that is done, and for one that ran out of dice.
DONE, NO_DICE = -1, -2


class Turns(NamedTuple):
    """A rule set's solved values, and one thread's memory for valuing LANES of its turns."""

    values: Floats32
    width: int
    #: An open set's row of `values` is starts[open_set ^ flip].
    starts: Ints
    flip: int
    #: A card's key is its open set times this, plus its upper subtotal.
    subtotals: int
    #: LANES values for each outcome. Each lane's `base` is taken off, so float32 stays precise.
    worth: Floats32
    base: Floats32
    #: For each outcome, whether any lane's card offers it.
    is_offered: Flags
    #: LANES values for each multiset. Row 0 has each roll's value in its best box, and row n each
    #: keep's value with n rolls left.
    own: Floats32
    #: Each roll's outcomes and keeps: see Outcomes.offered.
    outcome_starts: Ints
    outcomes: Ints
    keep_starts: Ints
    keeps: Ints
    #: How many dice each multiset has.
    sizes: Ints
    #: The same as `worth` and `own`, for one card and in float64. `exact` has one scratch row.
    exact_worth: Floats
    exact: Floats


class Columns(NamedTuple):
    """Where a table of values has the first roll, each keep, and each outcome's box."""

    roll: int
    keeps: Ints
    outcomes: Ints


@cache
def _keep_lists(multisets: Multisets) -> tuple[Ints, Ints, Ints]:
    of_roll = keeps_of(multisets).of_roll
    starts, keeps = np.cumsum([0, *map(len, of_roll)]), np.concatenate(of_roll)
    return starts, keeps + len(multisets.rolls), np.array(list(map(len, multisets.all)))


def turns_of(solved: ExactValues) -> tuple[Turns, Workspace]:
    layout, outcomes = solved.layout, solved.layout.outcomes
    multisets, (keep_starts, keeps, sizes) = outcomes.multisets, _keep_lists(outcomes.multisets)
    size, count = len(multisets.all) * LANES, len(outcomes.place)
    values = solved.values.view()
    values.flags.writeable = False  # The kernel is compiled for one kind of array.
    turns = Turns(
        values=values,
        width=layout.width,
        starts=layout.starts,
        flip=outcomes.extra_pays,
        subtotals=outcomes.bonus_at + 1,
        worth=np.empty(count * LANES, np.float32),
        base=np.empty(LANES, np.float32),
        is_offered=np.empty(count, np.bool_),
        own=aligned_zeros(outcomes.ruleset.rolls * size).reshape(-1, size),
        outcome_starts=outcomes.starts,
        outcomes=outcomes.offered,
        keep_starts=keep_starts,
        keeps=keeps,
        sizes=sizes,
        exact_worth=np.empty(count),
        exact=np.empty((outcomes.ruleset.rolls + 1, len(multisets.all))),
    )
    return turns, workspace(outcomes, 0)


@inner
def _value_turns(
    turns: Turns,
    work: Workspace,
    arrays: OutcomeArrays,
    keys: Ints,
    firsts: Ints,
    first: int,
    rerolls: int,
) -> None:
    """Fill `turns.worth` and `turns.own` for sixteen cards, starting at `first`."""
    worth, values = turns.worth, work.values
    count, roll_count = len(arrays.mask), work.roll_count
    for outcome in range(count):
        store(worth, outcome * LANES, every(_NEVER))
        turns.is_offered[outcome] = False
    open_set, offers = -1, np.int64(0)
    for lane in range(LANES):
        key = keys[firsts[min(first + lane, len(firsts) - 2)]]
        if key // turns.subtotals != open_set:
            open_set = key // turns.subtotals
            offers = list_offers(work, arrays, open_set)
            for offer in range(offers):
                outcome = work.outcome[offer]
                row = turns.starts[(open_set + arrays.step[outcome]) ^ turns.flip]
                work.source[offer] = row * turns.width + arrays.upper[outcome]
                turns.is_offered[outcome] = True
        upper = key - open_set * turns.subtotals
        turns.base[lane] = base = turns.values[work.source[0] + upper]
        for offer in range(offers):
            outcome = work.outcome[offer]
            after = turns.values[np.uint64(work.source[offer] + upper)] - base
            worth[np.uint64(outcome * LANES + lane)] = after + np.float32(arrays.gain[outcome])

    stops, offers = turns.own[0], np.int64(0)
    for outcome in range(count):
        if turns.is_offered[outcome]:
            work.outcome[offers], work.source[offers] = outcome, outcome * LANES
            offers += 1
    score_rolls(stops, work, offers, arrays, worth, 0, every(0), False)
    for roll in range(roll_count):
        store(values, roll * LANES, load(stops, roll * LANES))
    for left in range(1, rerolls + 1):
        own = turns.own[left]
        take_means(values, work.one_more, roll_count)
        for keep in range(roll_count, len(turns.sizes)):
            store(own, keep * LANES, load(values, keep * LANES))
        for span in range(len(work.spans) - 1 if left < rerolls else 0):
            for dice in range(work.spans[span] - 1, work.spans[span + 1] - 1, -1):
                store(values, dice * LANES, best_of(values, work.one_fewer, dice, span % 2 == 1))


@inner
def _to_come(turns: Turns, open_set: int, upper: int) -> np.float64:
    """The points to come from a card, including a bonus already earned."""
    row = turns.starts[np.uint64(open_set ^ turns.flip)]
    return np.float64(turns.values[np.uint64(row * turns.width + upper)])


@kernel
def value_moves(
    table: Floats,
    rows: Ints,
    columns: Columns,
    positions: tuple[Ints, Ints, Ints, Ints],
    earned: Ints,
    order: Ints,
    keys: Ints,
    firsts: Ints,
    turns: Turns,
    work: Workspace,
    arrays: OutcomeArrays,
) -> None:
    """Write the value of each position's legal moves, less the bonus that it has `earned`.

    `order` has only the positions that allow a keep, sorted by rolls left and then by card.
    """
    open_sets, uppers, rolls, rolls_left = positions
    for at in range(len(rows)):
        open_set, upper, roll, row = open_sets[at], uppers[at], rolls[at], np.uint64(rows[at])
        if roll < 0:
            table[row, columns.roll] = _to_come(turns, open_set, upper) - earned[at]
            continue
        situation = open_set | LOWER_OPEN if open_set & arrays.lower_boxes else open_set
        for nth in range(turns.outcome_starts[roll], turns.outcome_starts[roll + 1]):
            outcome = np.uint64(turns.outcomes[np.uint64(nth)])
            if situation & arrays.mask[outcome] == arrays.required[outcome]:
                after = _to_come(
                    turns, open_set + arrays.step[outcome], upper + arrays.upper[outcome]
                )
                table[row, columns.outcomes[outcome]] = after + arrays.gain[outcome] - earned[at]

    for first in range(0, len(firsts) - 1, LANES):
        lanes = min(LANES, len(firsts) - 1 - first)
        most_left = rolls_left[order[firsts[first + lanes - 1]]]
        _value_turns(turns, work, arrays, keys, firsts, first, most_left)
        for lane in range(lanes):
            for place in range(firsts[first + lane], firsts[first + lane + 1]):
                at = order[place]
                roll, own, row = rolls[at], turns.own[rolls_left[at]], np.uint64(rows[at])
                base = np.float64(turns.base[lane]) - earned[at]
                for nth in range(turns.keep_starts[roll], turns.keep_starts[roll + 1]):
                    keep = turns.keeps[np.uint64(nth)]
                    column = np.uint64(columns.keeps[np.uint64(keep - work.roll_count)])
                    table[row, column] = own[np.uint64(keep * LANES + lane)] + base


@inner
def _best_two(
    values: Floats32, choices: Ints, start: int, stop: int, lane: int
) -> tuple[int, float, float]:
    """The best of some choices, with its value and that of the next best."""
    choice, best, second = -1, np.float32(_NEVER), np.float32(_NEVER)
    for nth in range(start, stop):
        each = choices[np.uint64(nth)]
        value = values[np.uint64(each * LANES + lane)]
        choice = each if value > best else choice
        second, best = max(second, min(value, best)), max(best, value)
    return choice, best, second  # type: ignore[return-value]


@inner
def _value_exactly(turns: Turns, work: Workspace, arrays: OutcomeArrays, key: int) -> None:
    """Fill `exact_worth` and `exact` for one card, in float64.

    Sums are divided only at the end, so with one roll left, moves that tie come out exactly equal.
    """
    open_set, upper = divmod(key, turns.subtotals)
    worth, stops, sums = turns.exact_worth, turns.exact[0], turns.exact[-1]
    roll_count, all_dice, miss = work.roll_count, turns.sizes[0], _NEVER
    for outcome in range(len(worth)):
        worth[outcome] = _NEVER
    for offer in range(list_offers(work, arrays, open_set)):
        outcome = work.outcome[offer]
        after = _to_come(turns, open_set + arrays.step[outcome], upper + arrays.upper[outcome])
        worth[outcome] = after + arrays.gain[outcome]
        if arrays.starts[outcome] == arrays.starts[outcome + 1]:
            miss = max(miss, worth[outcome])
    for roll in range(roll_count):
        stops[roll] = miss if roll >= arrays.first_plain else _NEVER
    for outcome in range(len(worth)):
        for fit in range(
            arrays.starts[outcome], arrays.starts[outcome + 1] * (worth[outcome] > _NEVER)
        ):
            stops[arrays.rolls[fit]] = max(stops[arrays.rolls[fit]], worth[outcome])
    for left in range(1, arrays.rerolls + 1):
        for roll in range(roll_count):
            best = stops[roll]
            for nth in range(turns.keep_starts[roll], turns.keep_starts[roll + 1] * (left > 1)):
                best = max(best, turns.exact[left - 1, np.uint64(turns.keeps[np.uint64(nth)])])
            sums[roll] = best
        for keep in range(roll_count, len(sums)):
            total, row = 0.0, (keep - roll_count) * _FACE_COUNT
            for face in range(_FACE_COUNT):
                total += sums[work.one_more[np.uint64(row + face)] // np.uint16(LANES)]
            sums[keep] = total
            turns.exact[left, keep] = total / _FACE_COUNT ** (all_dice - turns.sizes[keep])


@inner
def _decide_exactly(turns: Turns, roll: int, left: int) -> tuple[int, bool]:
    """The move that TurnValues makes, and whether that is sure. Its rounding may break a tie."""
    move, best, second = -1, _NEVER, _NEVER
    for nth in range(turns.keep_starts[roll], turns.keep_starts[roll + 1] * (left > 0)):
        value = turns.exact[left, turns.keeps[nth]]
        move = turns.keeps[nth] if value > best else move
        second, best = max(second, min(value, best)), max(best, value)
    if best > turns.exact[0, roll] + SAME:
        return move, left == 1 or best - second > SAME
    for nth in range(turns.outcome_starts[roll], turns.outcome_starts[roll + 1]):
        if turns.exact_worth[turns.outcomes[nth]] == turns.exact[0, roll]:
            return ~turns.outcomes[nth], True
    return move, False


@kernel
def play_turns(
    results: Ints,
    order: Ints,
    keys: Ints,
    firsts: Ints,
    dice: NDArray[np.uint8],
    used: Ints,
    known: Ints,
    known_moves: Ints,
    chosen: Ints,
    turns: Turns,
    work: Workspace,
    arrays: OutcomeArrays,
) -> None:
    """Play one turn of some games, each with its own dice, and put the outcomes in `chosen`.

    A move is a number: a keep's multiset, or ~outcome for a box. Moves that are too close for
    float32 are valued again in float64. If they still tie, the move is looked up among the `known`
    decisions. If it is not there, the game is left as it was, and its result is that decision's
    key.
    """
    more, empty = work.one_more, len(turns.sizes) - 1
    roll_count, all_dice = work.roll_count, turns.sizes[0]
    for first in range(0, len(firsts) - 1, LANES):
        _value_turns(turns, work, arrays, keys, firsts, first, arrays.rerolls)
        for lane in range(min(LANES, len(firsts) - 1 - first)):
            card, valued = keys[firsts[first + lane]], -1
            for game in order[firsts[first + lane] : firsts[first + lane + 1]]:
                move, at, left, result = empty, used[game], arrays.rerolls + 1, DONE
                while move >= 0 and result == DONE:
                    roll, missing, left = move, all_dice - turns.sizes[move], left - 1
                    while missing and at < dice.shape[1]:
                        byte = dice[np.uint64(game), np.uint64(at)]
                        at += 1
                        if byte < _UNFAIR:
                            cell = (roll - roll_count) * _FACE_COUNT + byte % _FACE_COUNT
                            roll, missing = more[np.uint64(cell)] // LANES, missing - 1
                    if missing:
                        result = NO_DICE
                        break
                    stop, move, best, second = turns.own[0, roll * LANES + lane], -1, _NEVER, _NEVER
                    if left:
                        start, end = turns.keep_starts[roll], turns.keep_starts[roll + 1]
                        move, best, second = _best_two(
                            turns.own[left], turns.keeps, start, end, lane
                        )
                    second = max(second, stop)
                    if best < stop - _TOO_CLOSE:
                        start, end = turns.outcome_starts[roll], turns.outcome_starts[roll + 1]
                        move, best, second = _best_two(
                            turns.worth, turns.outcomes, start, end, lane
                        )
                        move = ~move
                    is_sure = best - second >= _TOO_CLOSE
                    if not is_sure:
                        if valued != card:
                            _value_exactly(turns, work, arrays, card)
                        valued = card
                        move, is_sure = _decide_exactly(turns, roll, left)
                    if not is_sure:
                        key = card * DECISIONS + left * ROLLS + roll
                        place = np.searchsorted(known, key)
                        move, result = known_moves[place], DONE if known[place] == key else key
                results[game] = result
                if result == DONE:
                    chosen[game], used[game] = ~move, at
