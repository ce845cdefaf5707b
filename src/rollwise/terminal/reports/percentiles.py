"""How good a finished card is: the curve of perfect games, with each player's mark on it."""

from bisect import bisect
from collections.abc import Collection
from itertools import accumulate

from rollwise.coach.review.percentiles import PercentilesView
from rollwise.coach.solution import Distribution
from rollwise.terminal.console import FAINT, Lines, colour, columns, line, width, wrapped
from rollwise.terminal.streams import glyph
from rollwise.text.messages import figure, msg

_HEIGHT = 3


def percentile_lines(found: PercentilesView, own: Collection[int], to_you: bool) -> Lines:
    """The curve with a mark for each seat in `own`, or for every seat if that is empty."""
    seats = [each for each in found["seats"] if each["seat"] in own or not own]
    low, chances = found["low"], found["chances"]
    # Equally many totals in each column, or the curve would be jagged.
    step = -(-len(chances) // min(width() - 1, 60))
    heights = [sum(chances[at : at + step]) for at in range(0, len(chances), step)]
    levels = glyph(" ▁▂▃▄▅▆▇█", " .:#")
    steps = len(levels) - 1
    filled = [round(height / max(heights) * _HEIGHT * steps) for height in heights]
    curve = [
        line(("".join(levels[min(max(each - row * steps, 0), steps)] for each in filled), FAINT))
        for row in reversed(range(_HEIGHT))
    ]
    marks = {(each["total"] - low) // step: each["seat"] for each in seats}
    mark = glyph("▲", "^")
    under = line(*((mark, colour(marks[at])) if at in marks else " " for at in range(len(filled))))
    scale = msg(
        "Totals from {low} to {high}. Half of perfect games score {median} or more.",
        low=low,
        high=low + len(chances) - 1,
        median=found["median"],
    )
    said = [each["sentence_you"] if to_you else each["sentence"] for each in seats]
    return [
        *curve,
        under,
        *wrapped((scale, FAINT)),
        *(row for each in said for row in wrapped(each)),
    ]


def distribution_lines(totals: Distribution) -> Lines:
    """A table of percentiles of a perfect player's total."""
    shares = list(accumulate(totals.chances))
    title = msg("Total") if totals.exact else msg("Total, estimated")
    rows = [
        (figure(share, ".0%"), str(bisect(shares, share)))
        for share in (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)
    ]
    return columns([(msg("Perfect games below it"), title), *rows], "<>")
