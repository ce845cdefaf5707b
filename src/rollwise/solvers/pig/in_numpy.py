"""The solve of two-player Pig in plain NumPy, many turns at a time. kernels.py is compiled."""

from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollwise.solvers import Progress, rounded_up
from rollwise.solvers.arrays import Floats, Ints
from rollwise.solvers.pig import passes
from rollwise.solvers.pig.model import TurnModel

#: A chance that changes by less than this has settled.
SETTLED = 3e-15
#: The secant method usually needs six steps. After this many, plain iteration is sure to finish.
SECANT_STEPS = 15
#: About how many chances are worked on at once, which bounds the memory.
CHANCES_AT_ONCE = 1_000_000


class BestTurns:
    """Plays many turns at once. Each is a column, whose rows are its turn scores."""

    def __init__(self, model: TurnModel) -> None:
        self._least, self._most = least, most = model.gains[-1], model.gains[0]
        # No throw adds less than `least`, so that many rows depend only on the rows above them.
        self._chances = np.zeros((least, most))
        for gain in model.gains:
            for row in range(least):
                self._chances[row, row + gain - least] += 1 / len(model.effects)

    def rows(self, need: int) -> int:
        """How many rows it takes for turns that are up to so many points from the goal."""
        return rounded_up(need, self._least) + self._most

    def improve(self, leads: Floats) -> None:
        """Work best play back through the turn scores, in place.

        Each entry starts as how much better holding there is than a bust. It ends as how much
        better the best move is than a bust.
        """
        least, most, weighted = self._least, self._most, self._chances.dot
        for above in range(len(leads) - most, 0, -least):
            held = leads[above - least : above]
            np.maximum(held, weighted(leads[above : above + most]), out=held)


def two_player_wins(model: TurnModel, progress: Progress) -> Floats:
    """`values.two_player_wins`, solved for a band of neighbouring sums of the totals at a time.

    It goes from the highest band down. That is right if no best hold is so small that the sum stays
    within the band. If one is, the band is narrowed. A band no wider than the least gain always
    works.
    """
    goal, turns, least = model.goal, BestTurns(model), model.gains[-1]

    def one_pass(wins: Floats, wiped: Floats, again: bool, progress: Progress) -> None:
        width = min(int(model.break_even * 0.7), CHANCES_AT_ONCE // (len(wins) * goal**2))
        width, top = max(1, width), 2 * goal - 2
        while top >= 0:
            sums, first = np.arange(max(top - width + 1, 0), top + 1)[:, None], np.arange(goal)
            # Where the seats are alike, a pair of totals stands for its mirror image too.
            in_order = first * (1 if model.equal_turns else 2) <= sums
            band, first = np.nonzero(in_order & (sums - first < goal))
            totals = np.stack([first, sums[band, 0] - first])
            if _solve_band(model, wins, wiped, totals, width, turns, again):
                top -= width
                progress((1 - max(top, 0) / (2 * goal)) ** 2)
            else:
                width = max(width // 2, least)

    return passes.solved(model, one_pass, turns.rows(passes.furthest(model)), progress)


def _solve_band(
    model: TurnModel,
    wins: Floats,
    wiped: Floats,
    totals: Ints,
    width: int,
    turns: BestTurns,
    again: bool,
) -> bool:
    """Fill `wins` for pairs of totals, either to move. False if the band was too wide."""
    me, them, seat = totals, totals[::-1], np.array([[0], [-1]])
    if again:
        guess = wins[seat, me, them]
    else:
        ahead = np.minimum(totals + (width + 1) // 2, model.goal - 1)
        guess = wins[seat, ahead, ahead[::-1]]
    rows = turns.rows(passes.furthest(model) - totals.min())
    after_hold, early = sliding_window_view(wins, rows, axis=2), slice(model.gains[-1], width)
    # For now, holds within the band count as certain losses.
    wins[seat, me, them] = 1.0
    holding = np.ascontiguousarray(np.moveaxis(after_hold[seat[::-1], them, me], -1, 0))
    leads, early_losing = np.empty_like(holding), np.empty_like(holding[early])

    slope, after_wipeout = np.full(totals.shape, 0.6), wiped[seat[::-1], them]
    last_guess = last_found = guess
    pairs = np.arange(totals.shape[1])
    for step in count():
        # A bust leaves the opponent to move at the same totals, so the mover loses `guess[::-1]`.
        lost = model.after_losing(guess[::-1], after_wipeout) if model.wipeouts else guess[::-1]
        np.subtract(lost, holding, out=leads)
        turns.improve(leads.reshape(rows, -1))
        found = 1 - lost + leads[0]
        gap, moved = found - guess, (last_guess - guess)[::-1]
        np.divide(found - last_found, moved, out=slope, where=abs(moved) > 1e-13)
        slope = slope.clip(0, 0.999 if step < SECANT_STEPS else 0)
        last_guess, last_found = guess, found
        guess = guess + (gap - slope * gap[::-1]) / (1 - slope[0] * slope[1])

        unsettled = abs(gap).max(axis=0) > SETTLED
        if (left := np.count_nonzero(unsettled)) < 0.6 * len(pairs):
            wins[seat, me[:, pairs], them[:, pairs]] = found.clip(0, 1)
            early_losing[..., pairs] = lost - leads[early]
            if not left:
                break
            pairs, holding, guess, slope, last_guess, last_found, after_wipeout = (
                each.compress(unsettled, axis=-1)
                for each in (pairs, holding, guess, slope, last_guess, last_found, after_wipeout)
            )
            leads = np.empty_like(holding)
    early_holding = np.moveaxis(after_hold[seat[::-1], them, me, early], -1, 0)
    return bool((early_holding >= early_losing - SETTLED).all())
