"""Finding the head starts under which the seats' chances are closest together."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import log

from rollwise.games.game import replaced

#: For each seat, the index of its head start among the possible ones.
_Places = tuple[int, ...]


def closest(
    chances: Callable[[Sequence[int]], Sequence[float]], possible: Sequence[int], seats: int
) -> list[int]:
    """The smallest head start is 0. For two seats all are tried, and for more it is a search."""

    @cache
    def shares(places: _Places) -> Sequence[float]:
        return chances([possible[at] for at in places])

    def scatter(places: _Places) -> tuple[float, int]:
        # In logarithms, so that it never pays to leave one seat with no chance.
        apart = (log(max(each * seats, 1e-300)) for each in shares(places))
        return round(sum(each**2 for each in apart), 12), sum(places)

    def gap(places: _Places) -> tuple[float, int]:
        return round(max(shares(places)) - min(shares(places)), 9), sum(places)

    def near(places: _Places, step: int) -> Iterator[_Places]:
        """One seat gets more or less, or everybody who has a head start does."""
        for change in (step, -step):
            yield tuple(at and min(max(at + change, 0), len(possible) - 1) for at in places)
            for seat in range(seats):
                moved = replaced(places, seat, places[seat] + change)
                yield tuple(min(at - min(moved), len(possible) - 1) for at in moved)

    best = (0,) * seats
    if seats == 2:
        best = min(
            (replaced(best, seat, at) for seat in (0, 1) for at in range(len(possible))), key=gap
        )
    else:
        # The gap depends only on the best and the worst seat, so it is used just for the last step.
        for step, measure in [*((2**power, scatter) for power in range(6, -1, -1)), (1, gap)]:
            while measure(found := min(near(best, step), key=measure)) < measure(best):
                best = found
    return [possible[at] for at in best]
