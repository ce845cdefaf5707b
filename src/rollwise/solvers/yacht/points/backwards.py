"""The solve of solitaire: a layout's values, from the full card backwards. It stores nothing."""

from types import ModuleType

import numpy as np

from rollwise.solvers import Progress, jit
from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.cores import on_every_core
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.sizes import turn_seconds
from rollwise.solvers.yacht.turn.in_numpy import SECONDS_A_POSITION

#: About how long each piece of work for a thread should take.
_JOB_SECONDS = 1.6e-3


def solve(layout: Layout, risk: float = 0.0, progress: Progress | None = None) -> Floats32:
    """Every value of a layout. For `risk`, see `Solitaire`."""
    values = layout.blank_values()
    fill(values, layout, range(len(layout.open_sets)), backend_for(layout), risk, progress)
    if risk:
        values *= risk
        np.log1p(values, out=values)
        values /= risk
    return values


def backend_for(layout: Layout) -> ModuleType:
    """The module that would solve this layout sooner: the kernels or NumPy."""
    outcomes = layout.outcomes
    subtotals = outcomes.bonus_at // 2 + 1
    seconds = layout.starts[-1] * subtotals * outcomes.effort * SECONDS_A_POSITION
    return jit.backend(__name__, seconds, "solve_open_sets")


def warm_up(layout: Layout) -> None:
    """Load whatever code will solve this layout, so that timing a solve counts the solve alone."""
    one_box = Layout(layout.outcomes, 1)
    fill(one_box.blank_values(), one_box, range(len(one_box.open_sets)), backend_for(layout))


def fill(
    values: Floats32,
    layout: Layout,
    numbers: range,
    backend: ModuleType,
    risk: float = 0.0,
    progress: Progress | None = None,
) -> None:
    """Fill the rows of the open sets with some numbers. All lower ones must be filled already."""
    tell = progress or (lambda _: None)
    tell(0.0)
    outcomes, starts, goal = layout.outcomes, layout.starts, layout.outcomes.bonus_at
    gains = np.append(outcomes.arrays.gain, outcomes.bonus)
    # With some risk, a value is the mean of (exp(risk * points) - 1) / risk. Gaining an outcome's
    # points then takes a value v to add + scale * v. The last entry of each array is for the bonus.
    add = (np.expm1(risk * gains) / risk if risk else gains).astype(np.float32)
    scale = np.exp(risk * gains).astype(np.float32)
    for full in {layout.number(0), layout.number(outcomes.extra_pays)}:
        values[starts[full] : starts[full + 1], goal:] = add[-1]

    def work(jobs: Ints) -> None:
        backend.fill_open_sets(values, jobs, layout, add, scale)
        # The subtotals that were not solved have the same future as one that was.
        counts = starts[jobs[:, 1] + 1] - starts[jobs[:, 1]]
        rows = (starts[jobs[:, 1] + 1] - np.cumsum(counts)).repeat(counts) + np.arange(counts.sum())
        first, last = jobs[:, 2:].repeat(counts, axis=0).T
        no_bonus, subtotals = values[rows, first], np.arange(goal, dtype=np.uint8)
        earned = np.where(last == goal, values[rows, last], add[-1] + scale[-1] * no_bonus)
        solved = (first[:, None] <= subtotals) & (subtotals <= last[:, None])
        values[rows, :goal] = np.where(solved, values[rows, :goal], no_bonus[:, None])
        values[rows, goal:] = earned[:, None]

    layers = layout.jobs(numbers)
    saved = starts[-1] / len(layout.open_sets) - 1
    a_job = max(int(_JOB_SECONDS / turn_seconds(outcomes.ruleset, saved)), 16)
    done, total = 0, sum(map(len, layers))
    for layer in layers:
        on_every_core(work, np.array_split(layer, -(-len(layer) // a_job)))
        done += len(layer)
        tell(done / total)
