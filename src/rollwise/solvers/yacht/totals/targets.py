"""Yacht played for a target: the best chance of gaining at least so many more points.

That number of points is called the need. Each card has a row with the chance for every need from 0
up. The kernel works on sixteen needs at once, one in each lane of a vector.
"""

from collections import deque
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers import Progress, jit, part_of, rounded_up
from rollwise.solvers.arrays import Floats, Floats32, Ints
from rollwise.solvers.cores import core_count, on_every_core
from rollwise.solvers.staged import StagedSolve
from rollwise.solvers.yacht import sizes
from rollwise.solvers.yacht.duel.layers import WIN, Chances16
from rollwise.solvers.yacht.sizes import LANES
from rollwise.solvers.yacht.totals.stages import Stage, stages_from
from rollwise.solvers.yacht.turn.outcomes import bits, outcomes_of

#: NumPy takes this many times as long as the kernels.
_NUMPY_TIMES = 8
#: How many chances one job works out.
_CELLS_A_JOB = 4096


class Targets:
    """The chances for the card `root` and all that follow it, for needs below `length`."""

    def __init__(self, ruleset: RuleSet, root: Card, length: int, most_open: int = 0) -> None:
        """With `most_open`, cards that have more open boxes than that are left out."""
        self.ruleset, self.root, self.length = ruleset, root, length
        self._outcomes = outcomes = outcomes_of(ruleset)
        self.stages = stages_from(outcomes, root, root.saved, most_open)
        #: A row begins with this many chances of 1, for the needs below 0. So a gain can be taken
        #: off any need without checking the index.
        self.margin = max(outcomes.best_gains) + outcomes.bonus
        self._rows: list[Floats32] = []

    def covers(self, card: Card, length: int) -> bool:
        """Whether these chances include a card, with so many needs."""
        outcomes, layout = self._outcomes, self.stages[0].layout
        (open_set, upper), (root_open_set, root_upper) = map(outcomes.read_card, (card, self.root))
        filled = root_open_set & ~open_set & outcomes.all_open
        most_upper = root_upper + outcomes.upper_most.item(filled & outcomes.upper_boxes)
        most_saved = self.root.saved + self.ruleset.most_saved(filled.bit_count())
        follows = root_upper <= upper <= most_upper and card.saved <= most_saved
        return length <= self.length and follows and layout.covers(open_set, card.saved)

    def rows(self, open_boxes: int) -> Floats32:
        """The chances of the cards with so many open boxes, by card, saved rolls and need."""
        if not self._rows:
            solved = [self.blank_rows(self.stages[0])]
            for count in range(1, len(self.stages)):
                solved.append(self.solve_rows(count, solved[-1], part_of(None, 0, 1)))
            self._rows = [rows[..., self.margin :] for rows in solved]
        return self._rows[open_boxes]

    def before(self, card: Card) -> Floats32:
        """A card's chance for each need, at the start of its turn."""
        open_boxes = card.boxes.count(None)
        index = self.stages[open_boxes].card_of(card).item()
        return self.curves(open_boxes, index, card.saved)

    def curves(self, open_boxes: int, cards: int | Ints, saved: int | Ints) -> Floats32:
        """The rows of some cards, by their indexes in their stage and their saved rolls."""
        found: Floats32 = self.rows(open_boxes)[cards, saved]
        return found

    def after(self, card: Card, needs: Ints) -> Floats:
        """The chances once a turn ends, by the rolls left, the outcome and each of some needs."""
        open_boxes = card.boxes.count(None)
        stage, later = self.stages[open_boxes], self.stages[open_boxes - 1]
        used, _, leads_to, gain = stage.moves(stage.card_of(card), later)
        rules = self.ruleset
        left = np.arange(rules.rolls + card.saved if rules.saved_rolls else 1)[:, None, None]
        chances = self._cells(
            open_boxes - 1, leads_to, left, (needs - gain).clip(0, self.length - 1)
        )
        found = np.full((len(left), len(self._outcomes.place), len(needs)), -np.inf)
        found[:, used] = chances.clip(0, 1)
        return found

    def _cells(self, open_boxes: int, cards: NDArray[np.int32], saved: Ints, needs: Ints) -> Floats:
        return self.rows(open_boxes)[cards, saved, needs].astype(np.float64)

    def _kernel_seconds(self) -> float:
        return sizes.need_size(self.ruleset, self.root, self.length).seconds

    def blank_rows(self, stage: Stage) -> Floats32:
        rows = np.zeros((stage.size, stage.depth, self.margin + self.length), np.float32)
        rows[..., : self.margin + 1] = 1
        return rows

    def solve_rows(self, open_boxes: int, after: Floats32, progress: Progress) -> Floats32:
        """One stage's rows, margin included, from those `after` one more box is filled."""
        later, stage = self.stages[open_boxes - 1 : open_boxes + 1]
        outcomes, margin, rows = self._outcomes, self.margin, self.blank_rows(stage)
        backend = jit.backend(__name__, self._kernel_seconds() * _NUMPY_TIMES, "play_columns")
        levels = np.arange(later.depth)[:, None, None]

        windows = sliding_window_view(after, self.length, axis=2)
        open_sets = stage.layout.open_sets[stage.numbers]
        most = bits(open_sets, len(outcomes.best_gains)) @ outcomes.best_gains + outcomes.bonus + 1
        most = most.repeat(np.diff(stage.starts))
        a_job = max(_CELLS_A_JOB // (self.length * later.depth), 1)

        def work(first: int) -> None:
            own = slice(first, min(first + a_job, stage.size))
            used, offered, leads_to, gain = stage.moves(np.arange(own.start, own.stop), later)
            longest = int(most[own].max())
            length = min(rounded_up(longest, LANES), self.length)
            worth = windows[leads_to, levels, margin - gain, :length]
            worth[:, ~offered] = -1  # This is below every chance.
            means = backend.play(outcomes, used, worth.reshape(later.depth, len(used), -1))
            by_card = means.reshape(stage.depth, -1, length).swapaxes(0, 1)
            rows[own, :, margin : margin + length] = by_card

        jobs = range(0, stage.size, a_job)
        on_every_core(work, jobs, lambda done: progress(done / len(jobs)))
        return rows


class StoredTargets(Targets, StagedSolve[np.uint16]):
    """The chances for a whole game, solved only when somebody asks, and stored in 16 bits."""

    def __init__(self, ruleset: RuleSet, length: int) -> None:
        Targets.__init__(self, ruleset, ruleset.blank_card(), length)
        rows = [stage.size * stage.depth for stage in self.stages]
        # Two stages at once in float32, and one of them in 16 bits as well.
        memory = max(map(sum, pairwise(rows))) * (self.margin + length) * 5
        name, counts = sizes.need_key(ruleset, length), [count * length for count in rows]
        StagedSolve.__init__(self, name, np.uint16, counts, memory)
        self._stored = lru_cache(2)(self._read_rows)

    def solve_stage(self, stage: int, before: Chances16 | None, progress: Progress) -> Chances16:
        rows = self.blank_rows(self.stages[max(stage - 1, 0)])
        if before is not None:
            before = before.reshape(*rows.shape[:2], self.length)
            np.divide(before, np.float32(WIN), out=rows[..., self.margin :])
            rows = self.solve_rows(stage, rows, progress)
        rows *= WIN
        rows += 0.5
        return rows[..., self.margin :].astype(np.uint16).reshape(-1)

    def seconds(self) -> float:
        return self._kernel_seconds() / core_count()

    def rows(self, open_boxes: int) -> Floats32:
        return (self._stored(open_boxes) / WIN).astype(np.float32)

    def _cells(self, open_boxes: int, cards: NDArray[np.int32], saved: Ints, needs: Ints) -> Floats:
        chances: Floats = self._stored(open_boxes)[cards, saved, needs] / WIN
        return chances

    def _read_rows(self, open_boxes: int) -> Chances16:
        return self.read(open_boxes).reshape(-1, self.stages[open_boxes].depth, self.length)


stored_targets = lru_cache(1)(StoredTargets)
_recent: deque[Targets] = deque(maxlen=8)


def targets_for(ruleset: RuleSet, card: Card, need: int) -> Targets | None:
    """Exact chances that cover a card and a need, if they are quick to solve or are stored."""
    length = sizes.need_length(ruleset, card, need)
    if not sizes.need_size(ruleset, card, length).is_at_once:
        stored = sizes.stored_need_length(ruleset, need)
        return stored_targets(ruleset, stored) if stored else None
    for targets in list(_recent):
        if targets.ruleset == ruleset and targets.covers(card, length):
            return targets
    _recent.appendleft(targets := Targets(ruleset, card, length))
    return targets


def every_target(ruleset: RuleSet, card: Card) -> Targets:
    """The chances of a card near the end of its game, for every need that it could meet."""
    return targets_for(ruleset, card, 10**6) or Targets(
        ruleset, card, sizes.need_length(ruleset, card, 10**6)
    )
