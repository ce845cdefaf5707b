"""The solve of solitaire in plain NumPy. kernels.py gives the same bits."""

import numpy as np

from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn.in_numpy import NEVER, TurnBatch, batches


def fill_open_sets(
    values: Floats32, jobs: Ints, layout: Layout, add: Floats32, scale: Floats32
) -> None:
    """Solve some rows of `Layout.jobs`, which all have equally many open boxes.

    An outcome is worth `add + scale * the value after it`.
    """
    open_sets, numbers, first, last = jobs.T
    outcomes, flat, width = layout.outcomes, values.reshape(-1), layout.width
    offered = outcomes.on_offer(open_sets[:, None]).T
    used = np.flatnonzero(offered.any(axis=1))
    turn, offered = TurnBatch(outcomes, used), offered[used]
    sources = layout.starts.take(numbers + layout.steps[used, None], mode="clip") * width
    sources += outcomes.arrays.upper[used, None]
    counts = last - first + 1
    job = np.arange(len(jobs)).repeat(counts)
    uppers = (last + 1 - np.cumsum(counts))[job] + np.arange(len(job))
    first_offer, rerolls = offered.argmax(axis=0), outcomes.arrays.rerolls
    levels = rerolls + layout.most_saved(jobs) + 1 if outcomes.ruleset.saved_rolls else 1
    for batch in batches(np.arange(len(job))):
        cells, on_offer = sources[:, job[batch]] + uppers[batch], offered[:, job[batch]]
        after = flat.take(cells + width * np.arange(levels)[:, None, None], mode="clip")
        base = after[0, first_offer[job[batch]], np.arange(len(batch))]
        worth = np.where(on_offer, add[used, None] + (scale[used, None] * after - base), NEVER)
        own = layout.starts[numbers[job[batch]]] * width + uppers[batch]
        for saved, mean in enumerate(turn.play(worth)):
            flat[own + saved * width] = mean + base
