"""The solve of solitaire, compiled. A vector's lanes are sixteen upper subtotals of one card."""

from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.jit import kernel
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn.kernels import Workspace, list_offers, play_turn, workspace
from rollwise.solvers.yacht.turn.lanes import LANES, load, store
from rollwise.solvers.yacht.turn.outcomes import OutcomeArrays


def fill_open_sets(
    values: Floats32, jobs: Ints, layout: Layout, add: Floats32, scale: Floats32
) -> None:
    """The same as `in_numpy.fill_open_sets`."""
    outcomes, width, arrays = layout.outcomes, layout.width, layout.outcomes.arrays
    work = workspace(outcomes, arrays.rerolls + layout.most_saved(jobs))
    work, stride = work._replace(add=add, scale=scale), width * outcomes.ruleset.saved_rolls
    flat = values.reshape(-1)
    solve_open_sets(flat, width, stride, jobs, layout.starts, layout.steps, work, arrays)


@kernel
def solve_open_sets(
    values: Floats32,
    width: int,
    stride: int,
    jobs: Ints,
    starts: Ints,
    steps: Ints,
    work: Workspace,
    arrays: OutcomeArrays,
) -> None:
    """It may write up to LANES values past a job's last subtotal."""
    for job in range(len(jobs)):
        open_set, number, first, last = jobs[job, 0], jobs[job, 1], jobs[job, 2], jobs[job, 3]
        count = list_offers(work, arrays, open_set)
        for offer in range(count):
            outcome = work.outcome[offer]
            work.source[offer] = starts[number + steps[outcome]] * width + arrays.upper[outcome]
        row, rows = starts[number], starts[number + 1] - starts[number]
        for upper in range(first, last + 1, LANES):
            play_turn(work, count, arrays, values, upper, arrays.rerolls + rows - 1, stride)
            for saved in range(rows):
                mean = load(work.means, (arrays.rerolls + saved) * LANES)
                store(values, (row + saved) * width + upper, mean)
