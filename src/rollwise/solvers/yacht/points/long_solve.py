"""Solitaire under rules that take too long to solve at first need, such as Maxi Yatzy."""

import time
from functools import cached_property
from itertools import pairwise

import numpy as np

from rollwise.solvers import Progress
from rollwise.solvers.arrays import Floats, Floats32, Ints
from rollwise.solvers.staged import StagedSolve
from rollwise.solvers.yacht.points.backwards import backend_for, fill, warm_up
from rollwise.solvers.yacht.points.layout import ExactValues, Layout
from rollwise.solvers.yacht.sizes import values_key

_STAGES = 64
#: This stage takes about an average share of the time, so the trial solves it.
_TYPICAL_STAGE = 27


class LongSolve(StagedSolve[np.float32]):
    """A stage is a run of the layout's open sets. It reads those of many earlier stages."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._cuts = np.linspace(0, len(layout.open_sets), _STAGES + 1).astype(np.intp)
        self._numbers = [range(*ends) for ends in pairwise(self._cuts.tolist())]
        #: How many stages are in `_values`.
        self._loaded = 0
        sizes = (np.diff(layout.starts[self._cuts]) * layout.width).tolist()
        super().__init__(values_key(layout.outcomes.ruleset), np.float32, sizes, 4 * sum(sizes))

    @cached_property
    def _values(self) -> Floats32:
        return self.layout.blank_values()

    def solve_stage(self, stage: int, before: Floats32 | None, progress: Progress) -> Floats32:
        layout, flat = self.layout, self._values.reshape(-1)
        for earlier in range(self._loaded, stage):
            flat[self.span(earlier)] = self.read(earlier)
        fill(self._values, layout, self._numbers[stage], backend_for(layout), progress=progress)
        self._loaded = stage + 1
        return flat[self.span(stage)]

    def seconds(self) -> float:
        layout = self.layout
        warm_up(layout)
        # The trial reads zeros in place of the earlier stages, which takes just as long.
        values, began = layout.blank_values(), time.perf_counter()
        fill(values, layout, self._numbers[_TYPICAL_STAGE], backend_for(layout))
        return (time.perf_counter() - began) * _STAGES

    def stages_of(self, numbers: Ints) -> set[int]:
        """The stages that have the open sets with these numbers."""
        return set((self._cuts.searchsorted(numbers, "right") - 1).tolist())


class StoredValues(ExactValues):
    """The values of a finished long solve. Each stage is checked when it is first read.

    Raises DamagedValuesError.
    """

    def __init__(self, solve: LongSolve) -> None:
        super().__init__(solve.layout, solve.mapped())
        self._solve, self._checked = solve, set[int]()

    def to_come(self, open_set: int, upper: int, saved: int) -> float:
        self._check(np.array([self.layout.number(open_set)]))
        return super().to_come(open_set, upper, saved)

    def after(self, open_set: int, upper: int, saved: int | Ints) -> Floats:
        steps = self.layout.steps[self.layout.outcomes.on_offer(open_set)]
        self._check(self.layout.number(open_set) + steps)
        return super().after(open_set, upper, saved)

    def _check(self, numbers: Ints) -> None:
        for stage in self._solve.stages_of(numbers) - self._checked:
            self._solve.check(stage, self.values[self._solve.span(stage)])
            self._checked.add(stage)
