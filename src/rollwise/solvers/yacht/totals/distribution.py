"""The chance of each final total, for a player who plays for the best average.

Each card has a row with the chance of each number of points still to come. To get it, take each way
that the card's best turn can end. Move the next card's row up by the points gained, weight it by
the chance of that ending, and add these rows together.
"""

from itertools import pairwise
from threading import Lock
from typing import NamedTuple

import numpy as np

from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers import Progress, cache, jit, rounded_up
from rollwise.solvers.arrays import Floats, Floats32, Ints
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht import sizes
from rollwise.solvers.yacht.sizes import LANES
from rollwise.solvers.yacht.totals.stages import Stage, stages_from
from rollwise.solvers.yacht.turn.outcomes import Outcomes, outcomes_of

#: How many chances one job works out. So many fit the processor's cache.
_CELLS_A_JOB = 200_000
#: Only one solve runs at a time, since each may take a gigabyte of memory.
_one_at_a_time = Lock()


class _Rows(NamedTuple):
    #: By card, saved rolls and points to come.
    totals: Floats32
    #: By card and saved rolls.
    means: Floats32
    #: The most points that each card's row has a chance of.
    most: Ints


def exact_totals(ruleset: RuleSet, fresh: bool = False, progress: Progress | None = None) -> Floats:
    """The chance of each total from 0, from the cache if it is there and not `fresh`."""
    name = sizes.distribution_key(ruleset)

    def solve() -> Floats:
        with _one_at_a_time:
            return _solve(ruleset, progress)

    return cache.values(name, solve, fresh=fresh, progress=progress)


def _solve(ruleset: RuleSet, progress: Progress | None) -> Floats:
    outcomes, blank = outcomes_of(ruleset), ruleset.blank_card()
    stages = stages_from(outcomes, blank)
    full, done, size = stages[0], 0, sum(stage.size for stage in stages[1:])
    totals = np.zeros((full.size, full.depth, 2 * LANES), np.float32)
    totals[..., 0] = 1
    rows = _Rows(totals, totals[..., 1], np.zeros(full.size, np.intp))
    for later, stage in pairwise(stages):
        rows = _stage_rows(outcomes, stage, later, rows)
        done += stage.size
        if progress:
            progress(done / size)
    card = stages[-1].card_of(blank).item()
    found = rows.totals[card, 0, : rows.most[card] + 1].astype(np.float64)
    # A bonus that every card earns is in its total from the start.
    return np.pad(np.trim_zeros(found, "b") / found.sum(), (ruleset.total(blank), 0))


def _stage_rows(outcomes: Outcomes, stage: Stage, later: Stage, after: _Rows) -> _Rows:
    rules = outcomes.ruleset
    backend = jit.backend(
        __name__, sizes.exact_totals_seconds(rules, numba=False), "outcome_chances"
    )
    length = int(after.most.max()) + max(outcomes.best_gains) + outcomes.bonus + 2 * LANES
    totals = np.zeros((stage.size, stage.depth, length - length % LANES), np.float32)
    rows = _Rows(totals, np.empty(totals.shape[:2], np.float32), np.empty(stage.size, np.intp))
    a_job = (_CELLS_A_JOB // (len(outcomes.place) * stage.depth * later.depth * LANES) | 1) * LANES

    def work(first: int) -> None:
        own = slice(first, min(first + a_job, stage.size))
        count = own.stop - first
        cards = np.arange(first, first + rounded_up(count, LANES)).clip(max=own.stop - 1)
        used, offered, leads_to, gain = stage.moves(cards, later)
        to_come = after.means.T.take(leads_to, axis=1) + gain.astype(np.float32)
        chances = backend.chances(outcomes, used, np.where(offered, to_come, np.float32(-np.inf)))
        rows.means[own] = (chances * to_come).sum(axis=(1, 2)).T[:count]
        taken = chances.any(axis=(0, 1))
        rows.most[own] = ((gain + after.most[leads_to]) * taken).max(axis=0)[:count]
        backend.add_up(totals[own], chances, after.totals, leads_to, gain, after.most)

    on_every_core(work, range(0, stage.size, a_job))
    return rows
