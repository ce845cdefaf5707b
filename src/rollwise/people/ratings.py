"""A rating for each player, and how it went over time.

The model is openskill's Bradley-Terry, in which each player is compared with each of the others at
the table. It is scaled as Elo's is: somebody rated 100 higher finishes ahead in 64% of games.
"""

from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from rollwise.people.results import Finish, Result

START = 1000
#: Dice decide most games, so players are taken to be this close until their results say otherwise.
_SPREAD = 40
_LUCK = 123
#: When a chart has this many points, every second one is dropped.
_MOST_POINTS = 48


class Point(NamedTuple):
    started: float
    ratings: dict[str, int]


class Ratings:
    """Games must be added oldest first."""

    def __init__(self) -> None:
        self._ratings: dict[str, Any] = {}
        self._games, self._games_per_point, self._started = 0, 1, 0.0
        self._points: list[Point] = []

    def add(self, result: Result) -> None:
        # A head start hides who is the stronger, which is all that a rating is meant to say.
        if len(result.finishes) < 2 or result.has_head_starts:
            return
        self._rate(sorted(result.finishes, key=attrgetter("rank"), reverse=True))
        self._games, self._started = self._games + 1, result.started
        if self._games % self._games_per_point == 0:
            self._points.append(self._now())
        if len(self._points) == _MOST_POINTS:
            self._points, self._games_per_point = self._points[1::2], 2 * self._games_per_point

    def _rate(self, best_first: list[Finish]) -> None:
        model, ranks = _model(), [each.rank for each in best_first]
        teams = [[self._ratings.get(each.key) or model.rating()] for each in best_first]
        # The library is twice as quick when it is given only the order.
        tied = list(map(ranks.index, ranks)) if len(set(ranks)) < len(ranks) else None
        for each, [rated] in zip(best_first, model.rate(teams, tied), strict=True):
            self._ratings[each.key] = rated

    def _now(self) -> Point:
        return Point(self._started, {key: round(each.mu) for key, each in self._ratings.items()})

    def points(self) -> list[Point]:
        """The ratings after evenly spaced games. The last point is after the last game."""
        return self._points + [self._now()] * bool(self._games % self._games_per_point)


@cache
def _model() -> Any:
    from openskill.models import BradleyTerryFull

    # With no `tau` and a `gamma` of 1, the first game of a period counts about as much as the last.
    return BradleyTerryFull(mu=START, sigma=_SPREAD, beta=_LUCK, tau=0, gamma=lambda *_: 1.0)
