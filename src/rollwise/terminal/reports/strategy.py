"""The strategy on one page. It needs no colour, so that it prints."""

from collections.abc import Sequence

from rich.text import Text

from rollwise.coach.training.chart import BoxWorthView, FirstThrowView, HoldGridView
from rollwise.people.training import ChartView
from rollwise.terminal.console import FAINT, Lines, Piece, columns, heading, line, width, wrapped
from rollwise.text.messages import COLON, SEMICOLON, figure, joined, msg

#: Colours for the turn scores to hold at, from the lowest to the highest.
_SHADES = ("cyan", "green", "yellow", "red")


def chart_lines(chart: ChartView) -> Lines:
    lines = [heading(joined([chart["title"], *chart["rule_notes"]], ", "))]
    lines += wrapped(joined([chart["how"], chart["note"]]))
    for grid in chart.get("grids", ()):
        lines += _grid(grid, chart["totals"])
    if "first_throws" in chart:
        lines += [*_first_throws(chart["first_throws"]), *_boxes(chart["boxes"])]
    return lines


def _grid(grid: HoldGridView, totals: Sequence[int]) -> Lines:
    """As many blocks of columns as the screen's width needs."""
    holds = [score for row in grid["hold_at"] for score in row if score]
    cell = len(str(max([*holds, *totals]))) + 1
    across = (width() - cell - 1) // cell
    low, high = min(holds, default=0), max(holds, default=0)

    def cell_for(score: int | None) -> Piece:
        if score is None:
            return ".".rjust(cell), FAINT
        return f"{score:>{cell}}", _SHADES[len(_SHADES) * (score - low) // (high - low + 1)]

    axes = msg("yours down the side, theirs across")
    lines = [Text(), line((grid["title"], "bold"), COLON, axes)]
    for first in range(0, len(totals), across):
        part = slice(first, first + across)
        lines += [Text()] * bool(first)
        lines.append(line(" " * (cell + 1), *(f"{t:>{cell}}" for t in totals[part]), style="bold"))
        for total, row in zip(totals, grid["hold_at"], strict=True):
            lines.append(line((f"{total:>{cell - 1}}", "bold"), " |", *map(cell_for, row[part])))
    return lines


def _first_throws(kinds: Sequence[FirstThrowView]) -> Lines:
    lines = [Text(), line((msg("The first throw"), "bold"))]
    for kind in kinds:
        lines += wrapped(line((kind["title"], "bold"), COLON, kind["advice"]), lead="  ")
        others = [
            msg("{move} with {throws}", move=each["words"], throws=_throws(each["throws"]))
            for each in kind["exceptions"]
        ]
        if others:
            lines += wrapped(msg("but {others}", others=joined(others, SEMICOLON)), lead="    ")
    return lines


def _throws(throws: Sequence[Sequence[int]]) -> str:
    return ", ".join("".join(map(str, dice)) for dice in throws)


def _boxes(boxes: Sequence[BoxWorthView]) -> Lines:
    rows: list[list[str]] = [[msg("Box"), msg("Worth while open"), msg("As the last box")]]
    for box in boxes:
        last = "" if box["last"] is None else figure(box["last"], ".1f")
        rows.append([box["title"], figure(box["worth"], ".1f"), last])
    align = "<>" if boxes[0]["last"] is None else "<>>"
    return [Text(), *columns([row[: len(align)] for row in rows], align)]
