"""Where each solitaire value is in one array, for a whole card or for just its last boxes.

The open sets are numbered so that filling a box always leads to a lower number. Each has a row for
every count of saved rolls, and a row has a value for every upper subtotal. A value is the points
still to come at the start of a turn. It includes the bonus, even one that is already earned.
"""

import numpy as np

from rollwise.solvers.arrays import Floats, Floats32, Ints
from rollwise.solvers.yacht.sizes import row_width
from rollwise.solvers.yacht.turn.outcomes import Outcomes, bits


class Layout:
    def __init__(self, outcomes: Outcomes, boxes: int, saved: int = 0) -> None:
        """For a card with these boxes open and up to so many saved rolls, and those after it."""
        self.outcomes, rules = outcomes, outcomes.ruleset
        self.width = row_width(outcomes.bonus_at, rules.dice)
        # An open set's number is a sum with a term for each of its bits.
        self._terms = terms = [0] * len(rules.boxes)
        open_sets = np.zeros(1, np.intp)
        every = rules.printed_places[::-1] if rules.in_order else range(len(terms))
        places = [place for place in every if boxes >> place & 1]
        for place in places:
            terms[place] = 1 if rules.in_order else len(open_sets)
            open_sets = np.append(open_sets, open_sets[-terms[place] :] | 1 << place)
        #: The open sets on which extra five alike pay come first. The others begin at this number.
        self._unpaid = len(open_sets) if outcomes.extra_pays else 0
        terms.append(-self._unpaid)
        #: The open set that has each number.
        self.open_sets: Ints = np.append(open_sets[: self._unpaid] | outcomes.extra_pays, open_sets)
        self.open_boxes = np.bitwise_count(self.open_sets & outcomes.all_open).astype(np.intp)
        rows = 1 + saved + rules.most_saved(1) * (len(places) - self.open_boxes)
        # Extra five alike pay only once that box is filled.
        rows[: self._unpaid] *= self.open_sets[: self._unpaid] & outcomes.five_alike == 0
        #: An open set's rows are starts[number] to starts[number + 1].
        self.starts: Ints = np.append(0, np.cumsum(rows))
        #: What each outcome adds to an open set's number.
        step = outcomes.arrays.step
        filled, pays = -step & outcomes.all_open, step > 0
        self.steps: Ints = pays * terms[-1] - bits(filled, len(terms)) @ terms
        #: Whether it has every open set.
        self.is_whole = len(places) == len(rules.boxes) and not rules.in_order

    def number(self, open_set: int) -> int:
        if self.is_whole:
            return open_set ^ self._unpaid
        return self._unpaid + sum(
            [term for at, term in enumerate(self._terms) if open_set >> at & 1]
        )

    def covers(self, open_set: int, saved: int) -> bool:
        if self.is_whole:
            return True
        number = self.number(open_set)
        start, stop = self.starts[number : number + 2].tolist()
        return bool(self.open_sets.item(number) == open_set and saved < stop - start)

    def most_saved(self, jobs: Ints) -> int:
        """The most saved rolls that the open sets of some `jobs` have a row for."""
        return int(self.starts[jobs[0, 1] + 1] - self.starts[jobs[0, 1]] - 1)

    def blank_values(self) -> Floats32:
        """Zeros, with a spare row at the end because the kernel reads whole vectors."""
        return np.zeros((self.starts[-1] + 1, self.width), np.float32)

    def jobs(self, numbers: range) -> list[Ints]:
        """The work for some numbers, in groups with equally many open boxes, fewest first.

        A job is a row: an open set, its number, and the first and last subtotal to solve. The first
        is the highest that cannot reach the bonus. Lower ones have the same value, and so does an
        earned bonus, plus its points. If even 0 can reach the bonus, the subtotal that earns it is
        solved too.
        """
        outcomes, goal = self.outcomes, self.outcomes.bonus_at
        every = np.arange(numbers.start, numbers.stop)
        every = every[self.starts[every] < self.starts[every + 1]]
        open_sets, open_boxes = self.open_sets[every], self.open_boxes[every]
        to_come = outcomes.upper_most[open_sets & outcomes.upper_boxes]
        first = np.maximum(goal - 1 - to_come, 0)
        last = np.minimum(
            outcomes.upper_most[~open_sets & outcomes.upper_boxes], goal - (to_come < goal)
        )
        jobs = np.column_stack([open_sets, every, first, last])
        return [jobs[open_boxes == count] for count in np.unique(open_boxes) if count]


class ExactValues:
    """A layout with its values."""

    def __init__(self, layout: Layout, values: Floats32) -> None:
        self.layout, self.values = layout, values.reshape(-1)

    def to_come(self, open_set: int, upper: int, saved: int) -> float:
        row = self.layout.starts.item(self.layout.number(open_set)) + saved
        return float(self.values.item(row * self.layout.width + upper))

    def after(self, open_set: int, upper: int, saved: int | Ints) -> Floats:
        """The points to come after each outcome. Those of outcomes not on offer mean nothing.

        If `saved` is a column of counts, the result has a row for each.
        """
        layout = self.layout
        rows = layout.starts.take(layout.steps + layout.number(open_set), mode="clip")
        cells = rows * layout.width + layout.outcomes.arrays.upper + (saved * layout.width + upper)
        return self.values.take(cells, mode="clip").astype(np.float64)
