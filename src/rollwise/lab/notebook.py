"""Tables and plots for a notebook, as HTML and SVG that need no plotting library."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

_WIDTH, _HEIGHT, _MARGIN = 560, 200, 44
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888", "#7b3294")


def paragraphs(*texts: str) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def row(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{row('th', titles)}</thead><tbody>{body}</tbody></table>"


def between(interval: tuple[float, float] | None, form: str) -> str:
    return " to ".join(format(end, form) for end in interval or ())


def plot(lines: Sequence[tuple[str, Mapping[int, float]]], across: str, up: str, form: str) -> str:
    """A line chart. Each line has a name and a value by whole number; a missing value is 0."""
    left, right = min(min(line) for _, line in lines), max(max(line) for _, line in lines)
    top = max(max(line.values()) for _, line in lines) or 1

    def x(at: float) -> float:
        return round(_MARGIN + (at - left) / (right - left or 1) * _WIDTH, 1)

    def y(value: float) -> float:
        return round(_MARGIN / 2 + (1 - value / top) * _HEIGHT, 1)

    def label(text: object, x: float, y: float, anchor: str, colour: str = "currentColor") -> str:
        place = f'x="{x}" y="{y}" text-anchor="{anchor}"'
        return f'<text {place} fill="{colour}">{escape(str(text))}</text>'

    steps = (size * 10**power for power in range(7) for size in (1, 2, 5))
    step = next(step for step in steps if right - left <= 10 * step)
    parts = [
        f'<path d="M{x(left)} {y(top)}V{y(0)}h{_WIDTH}" fill="none" stroke="currentColor"/>',
        label(up, 0, 12, "start"),
        label(across, _MARGIN + _WIDTH / 2, y(0) + 34, "middle"),
        *(label(format(at, form), _MARGIN - 4, y(at) + 4, "end") for at in (0, top / 2, top)),
        *(
            label(at, x(at), y(0) + 16, "middle")
            for at in range(left + -left % step, right + 1, step)
        ),
    ]
    for place, (name, line) in enumerate(lines):
        colour = _COLOURS[place % len(_COLOURS)]
        points = " ".join(f"{x(at)},{y(line.get(at, 0))}" for at in range(left, right + 1))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}"/>')
        parts.append(label(name, _MARGIN + _WIDTH, 12 + 14 * place, "end", colour))
    width, height = _WIDTH + 2 * _MARGIN, _HEIGHT + 3 * _MARGIN // 2
    return (
        f'<svg role="img" aria-label="{escape(f"{up}. {across}")}" viewBox="0 0 {width} {height}" '
        f'width="{width}" style="max-width:100%" font-size="12">{"".join(parts)}</svg>'
    )
