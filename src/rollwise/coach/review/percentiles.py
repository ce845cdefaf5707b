"""How each finished card compares with the totals of perfect play."""

from bisect import bisect
from itertools import accumulate, starmap
from typing import Any, TypedDict

from rollwise.coach import coach_for
from rollwise.match import Match
from rollwise.match.pad import PadMatch

#: The curve leaves out this share of the games at each end.
_TAIL = 0.001


class SeatPercentileView(TypedDict):
    seat: int
    #: Without any head start.
    total: int
    #: The percentage of perfect games that score less.
    percentile: float
    #: That in words: about the player, and said to them.
    sentence: str
    sentence_you: str


class PercentilesView(TypedDict):
    """The curve of perfect play's totals, and where each finished card lies on it."""

    exact: bool
    median: int
    #: `chances` has the chance of each total, from `low` up.
    low: int
    chances: list[float]
    seats: list[SeatPercentileView]


def finished_seats(match: Match[Any]) -> list[int]:
    """The seats that have a final total in a game of points."""
    if not match.over or coach_for(match.game).unit != "points":
        return []
    left = match.state.left if isinstance(match, PadMatch) else ()
    return [seat for seat in range(len(match.seats)) if seat not in left]


def percentiles(match: Match[Any]) -> PercentilesView | None:
    """Each seat's percentile, and the curve. None unless the game is of points, and is over."""
    seats = finished_seats(match)
    found = coach_for(match.game).solver.distribution() if seats else None
    if found is None:
        return None
    totals, chances = list(starmap(match.game.own_score, enumerate(match.scores))), found.chances
    shares = list(accumulate(chances))
    low = min(bisect(shares, _TAIL), *(totals[seat] for seat in seats))
    high = max(bisect(shares, 1 - _TAIL), *(totals[seat] for seat in seats))
    return {
        "exact": found.exact,
        "median": bisect(shares, 0.5),
        "low": low,
        "chances": [*chances[low : high + 1], *[0.0] * (high + 1 - len(chances))],
        "seats": [
            {
                "seat": seat,
                "total": totals[seat],
                "percentile": found.percentile(totals[seat]),
                "sentence": found.sentence(totals[seat], match.names[seat]),
                "sentence_you": found.sentence(totals[seat]),
            }
            for seat in seats
        ],
    }
