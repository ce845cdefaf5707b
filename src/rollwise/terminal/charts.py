"""Small charts made of characters. None needs colour to be read."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypeVar

from rich.text import Text

from rollwise.terminal.console import FAINT, Lines, fit, line, widest
from rollwise.terminal.streams import glyph

T = TypeVar("T")


def chunks(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Split the items into chunks of nearly equal length, no more than `most` of them.

    >>> chunks("abcde", 2)
    ['ab', 'cde']
    """
    count = min(most, len(items))
    return [items[len(items) * at // count : len(items) * (at + 1) // count] for at in range(count)]


def bar(fraction: float, cells: int, style: str = "", more: float = 0.0) -> Text:
    """A gauge filled to a fraction. `more` is drawn hollow after it, like Pig's turn score."""
    full, upto = (round(cells * min(max(part, 0), 1)) for part in (fraction, fraction + more))
    return line(
        (glyph("■", "#") * full, style),
        (glyph("□", "+") * (upto - full), style),
        (glyph("·", ".") * (cells - upto), FAINT),
    )


def sparkline(values: Sequence[float], cells: int, style: str = "") -> Text:
    """A series in one row, from its lowest value to its highest."""
    levels = glyph("▁▂▃▄▅▆", "_.-=*#")
    means = [fmean(run) for run in chunks(values, cells)]
    low, span = min(means), max(means) - min(means)
    heights = ((mean - low) / span if span > 1e-9 else 0.4 for mean in means)
    stretch = min(cells // len(means), 3)
    marks = (levels[round(height * (len(levels) - 1))] * stretch for height in heights)
    return line(("".join(marks), style))


def area(
    values: Sequence[float],
    style: str,
    low: float,
    high: float,
    label: Callable[[float], str],
    margin: int,
    height: int = 7,
) -> Lines:
    """A column for each value, with a labelled axis that takes `margin` columns."""
    levels = glyph(" ▁▂▃▄▅▆▇█", " .:#")
    steps = len(levels) - 1
    heights = [max(1, round((value - low) / (high - low) * height * steps)) for value in values]
    labels = {height - 1: label(high), height // 2: label((low + high) / 2), 0: label(low)}
    margin = max(margin, widest(labels.values()) + 2)
    rows = []
    for row in reversed(range(height)):
        axis = glyph("┤", "+") if row in labels else glyph("│", "|")
        cells = (levels[min(max(filled - row * steps, 0), steps)] for filled in heights)
        scale = line(fit(labels.get(row, ""), margin - 2, "right"), f" {axis}", style=FAINT)
        rows.append(line(scale, ("".join(cells), style)))
    return rows
