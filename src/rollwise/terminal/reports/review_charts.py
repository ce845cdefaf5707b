"""The review's charts: a seat's value move by move, and what the dice and the choices did."""

import math
from collections.abc import Sequence
from functools import partial

from rich.text import Text

from rollwise.coach.grades import THRESHOLDS
from rollwise.coach.review import Review, ReviewedMove
from rollwise.terminal.charts import area, chunks
from rollwise.terminal.console import (
    BAD,
    FAINT,
    GOOD,
    Lines,
    colour,
    fit,
    line,
    widest,
    width,
    wrapped,
)
from rollwise.terminal.streams import glyph
from rollwise.text.messages import figure, joined, msg

_DICE, _CHOICES, _BOT, _ERRORS = msg("Dice"), msg("Choices"), msg("Bot"), msg("Errors")
_WIDEST_COLUMN = 4


def value_chart(review: Review, seat: int) -> Lines:
    """A seat's prospects after each move. Rows under it mark the effect of dice and choices."""
    in_points = review.unit == "points"
    # In a game of points, other players' moves change nothing for this seat.
    moves = [move for move in review.moves if move.seat == seat or not in_points]
    if not moves:
        return []
    groups, stretch = _columns(moves)
    values = [review.start[seat], *(group[-1].values[seat] for group in groups)]
    luck = [sum(move.values[seat] - move.chosen[seat] for move in group) for group in groups]
    play = [sum(_by_choice(review, move, seat) for move in group) for group in groups]
    slight, large = THRESHOLDS[review.unit][1], THRESHOLDS[review.unit][-1]
    if in_points:
        low = 10 * math.floor(min(values) / 10 - 0.2)
        high = low + 20 * math.ceil((max(values) - low) / 20)
        title = msg("Final score in prospect, from the first move to the last")
        spec, much = ".0f", msg("{points:g} points", points=large)
    else:
        title = msg("Win chance, from the first move to the last")
        low, high, spec, much = 0, 1, ".0%", msg("{chance:.0%}", chance=large)
    if not review.exact:
        title = msg("{title} (estimated)", title=title)
    heights = [value for value in values[1:] for _ in range(stretch)]
    up, down = glyph("▴▲", "+^"), glyph("▾▼", "-v")

    def marks(name: str, changes: Sequence[float]) -> Text:
        row = [_row_title(name)]
        for change in changes:
            sign = (up if change > 0 else down)[abs(change) >= large]
            mark = (sign, GOOD if change > 0 else BAD) if abs(change) >= slight else ""
            row.append(fit(mark, stretch, "centre"))
        return line(*row)

    rows = [marks(_DICE, luck)]
    if any(move.verdict.choice for move in moves):
        rows.append(marks(_CHOICES, play))
    if review.seats[seat].stand_in_decisions:
        by_bot = [
            [move for move in group if move.stand_in and move.seat == seat] for group in groups
        ]
        rows.append(marks(_BOT, [-sum(move.verdict.loss for move in each) for each in by_bot]))
    key = msg(
        "{up} helped, {down} hurt; {far_up} {far_down} by {much} or more.",
        up=up[0],
        down=down[0],
        far_up=up[1],
        far_down=down[1],
        much=much,
    )
    if not in_points and len(rows) > 1:
        key = joined([key, msg("An opponent's mistake helps.")])
    return [
        line((title, "bold")),
        *area(heights, colour(seat), low, high, partial(figure, spec=spec), _margin()),
        *rows,
        *wrapped((key, FAINT), lead=" " * _margin()),
    ]


def _by_choice(review: Review, move: ReviewedMove, seat: int) -> float:
    """How a choice changed a seat's value. Its own best moves and its stand-in's count as 0."""
    if move.seat == seat and (move.stand_in or move.verdict.grade == "best"):
        return 0.0
    was = review.moves[move.index - 1].values if move.index else review.start
    return move.chosen[seat] - was[seat]


def chances_chart(review: Review, seat: int) -> Lines:
    """The chance of winning a game of points; nothing where there is no opponent."""
    moves = [move for move in review.moves if move.chances]
    if not moves:
        return []
    groups, stretch = _columns(moves)
    ends = [group[-1].chances for group in groups]
    heights = [chances[seat] for chances in ends if chances for _ in range(stretch)]
    own_errors = {move.index for move in review.costliest(seat)}
    errors = [any(move.index in own_errors for move in group) for group in groups]
    marks = (fit((glyph("▼", "v") * erred, BAD), stretch, "centre") for erred in errors)
    title = msg("Chance of the target") if review.seats[seat].has_target else msg("Win chance")
    estimated = sum(not move.verdict.exact for move in moves)
    note = msg("(estimated)") if estimated == len(moves) else msg("(estimated at first)")
    return [
        Text(),
        line((title, "bold"), " ", (note if estimated else "", FAINT)),
        *area(heights, colour(seat), 0, 1, partial(figure, spec=".0%"), _margin(), height=5),
        line(_row_title(_ERRORS), *marks),
    ]


def _margin() -> int:
    """The columns to the left of a chart: its rows' titles, a space and the axis."""
    return widest([_DICE, _CHOICES, _BOT, _ERRORS]) + 2


def _row_title(title: str) -> Text:
    return line(fit(title, _margin() - 1), glyph("│", "|"), style=FAINT)


def _columns(moves: Sequence[ReviewedMove]) -> tuple[list[Sequence[ReviewedMove]], int]:
    """The moves of each column, and how wide a column is."""
    room = min(width(), 80) - _margin()
    groups = chunks(moves, room)
    return groups, min(room // len(groups), _WIDEST_COLUMN)
