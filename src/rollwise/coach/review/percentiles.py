"""How good each finished card is, beside the totals of perfect play."""

from bisect import bisect
from itertools import accumulate
from typing import Any

from rollwise.coach import coach_for
from rollwise.games.game import Json
from rollwise.match import Match
from rollwise.match.pad import PadMatch
from rollwise.solvers import Progress

#: The curve leaves out totals beyond so small a share of the games at either end.
_TAIL = 0.001


def finished_seats(match: Match[Any]) -> list[int]:
    """The seats that have a final total in a game of points."""
    if not match.over or coach_for(match.game).unit != "points":
        return []
    left = match.state.left if isinstance(match, PadMatch) else ()
    return [seat for seat in range(len(match.seats)) if seat not in left]


def standing(match: Match[Any], progress: Progress | None = None) -> Json | None:
    """Each seat's percentile, and the curve. None unless the game is of points, and is over."""
    seats = finished_seats(match)
    found = coach_for(match.game).distribution(progress=progress) if seats else None
    if found is None:
        return None
    totals, chances = match.scores, found.chances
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
