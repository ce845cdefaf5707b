"""The exact curves of every card with only a few open boxes. No smooth curve would fit those."""

import numpy as np

from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers import Progress, cache, part_of, rounded_up
from rollwise.solvers.arrays import Floats32, Ints
from rollwise.solvers.yacht import sizes
from rollwise.solvers.yacht.duel.layers import WIN, Chances16
from rollwise.solvers.yacht.totals.targets import Targets
from rollwise.solvers.yacht.turn.outcomes import outcomes_of


class LastBoxes(Targets):
    def __init__(self, ruleset: RuleSet) -> None:
        outcomes, boxes = outcomes_of(ruleset), sizes.last_boxes(ruleset)
        length = sum(sorted(outcomes.best_gains)[-boxes:]) + outcomes.bonus + 2
        super().__init__(ruleset, ruleset.blank_card(), rounded_up(length, sizes.LANES), boxes)
        #: By the number of open boxes. They stay in 16 bits, which a phone has room for.
        self._stored: list[Chances16] = []

    def prepare(self, progress: Progress | None = None) -> None:
        """Load or solve the chances."""
        name = sizes.last_boxes_key(self.ruleset)
        stored = cache.values(name, lambda: self._solve(progress), progress=progress)
        ends = np.cumsum([stage.size * stage.depth for stage in self.stages])
        self._stored = [
            rows.reshape(stage.size, stage.depth, -1)
            for stage, rows in zip(self.stages, np.split(stored, ends[:-1]), strict=True)
        ]

    def curves(self, open_boxes: int, cards: int | Ints, saved: int | Ints) -> Floats32:
        if not self._stored:
            self.prepare()
        found: Floats32 = np.divide(self._stored[open_boxes][cards, saved], WIN, dtype=np.float32)
        return found

    def _solve(self, progress: Progress | None) -> Chances16:
        solved, most = [self.blank_rows(self.stages[0])], len(self.stages) - 1
        for count in range(1, most + 1):
            step = part_of(progress, ((count - 1) / most) ** 3, (count / most) ** 3)
            solved.append(self.solve_rows(count, solved[-1], step))
        rows = np.vstack([each[..., self.margin :].reshape(-1, self.length) for each in solved])
        chances: Chances16 = np.rint(rows.clip(0, 1) * WIN).astype(np.uint16)
        return chances

    def _kernel_seconds(self) -> float:
        return sizes.last_boxes_seconds(self.ruleset, len(self.stages) - 1)
