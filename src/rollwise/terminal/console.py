"""Styled lines. Nothing is read as markup, so whatever people typed stays text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from rollwise.terminal.streams import glyph, is_interactive, printable, styled

NARROWEST, WIDEST = 30, 100
GOOD, BAD, WARNING, FAINT, LINK = "green", "red", "yellow", "dim", "bold cyan"
_SEAT_COLOURS: tuple[str, ...] = ("cyan", "magenta", "yellow", "green", "bright_blue", "bright_red")
#: No other of the 16 basic colours is readable on both a light and a dark screen.
_SEAT_COLOURS += ("dark_orange3", "medium_purple")

Piece = str | Text | tuple[str, str]
Lines = list[Text]


@cache
def console() -> Console:
    colours: Literal["auto"] | None = "auto" if styled() else None
    return Console(color_system=colours, markup=False, emoji=False, highlight=False)


def line_eraser() -> str:
    """The characters that blank the cursor's line and move the cursor to its start."""
    if console().legacy_windows or console().is_dumb_terminal:
        # These consoles would print an escape code as text, so the line is overwritten with
        # spaces. The last column is left alone, because writing there begins a new line.
        return f"\r{' ' * (console().width - 1)}\r"
    return "\r\x1b[K"


def width() -> int:
    """How many columns of the screen to use."""
    return max(NARROWEST, min(console().width, WIDEST))


def colour(seat: int) -> str:
    return _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]


def line(*pieces: Piece, style: str = "") -> Text:
    """One line, from text and from (text, style) pairs."""
    whole = Text()
    for piece in pieces:
        if isinstance(piece, Text):
            whole.append_text(piece)
        else:
            words, own = (piece, "") if isinstance(piece, str) else piece
            whole.append(printable(words), own)
    whole.stylize_before(style)
    return whole


def emphasised(sentence: str, *parts: tuple[str, str]) -> Text:
    """A sentence with some words styled. Each part is (words, style), found after translation."""
    text = line(sentence)
    for words, style in parts:
        if found := re.search(rf"(?<!\w){re.escape(printable(words))}(?!\w)", text.plain):
            text.stylize(style, *found.span())
    return text


def fit(piece: Piece, cells: int, align: Literal["left", "right", "centre"] = "left") -> Text:
    """The piece, exactly `cells` columns wide: padded, or cut short with an ellipsis."""
    text = line(piece)
    if text.cell_len > cells:
        mark = glyph("…", ".") * (cells > 3)
        if cells > 1 and re.search(r" \d$", text.plain):
            mark += text.plain[-1]  # Keep the digit that tells Computer 2 from Computer 3.
        text.plain = set_cell_size(text.plain, cells - len(mark)).rstrip() + mark
    spare = cells - text.cell_len
    before = {"left": 0, "right": spare, "centre": spare // 2}[align]
    return line(" " * before, text, " " * (spare - before))


def widest(texts: Iterable[str]) -> int:
    """The columns that the longest of some texts takes."""
    return max(map(cell_len, map(printable, texts)), default=0)


def wrapped(piece: Piece, cells: int | None = None, lead: Piece = "") -> Lines:
    """A paragraph broken into lines. `lead`, such as a bullet, starts it and sets its indent."""
    head = line(lead)
    text, room = line(piece), max(8, (cells or width()) - head.cell_len)
    rows = [text] if text.cell_len <= room else _broken(text, room)
    return [line(" " * head.cell_len if at else head, row) for at, row in enumerate(rows)]


def _broken(text: Text, cells: int) -> Lines:
    """Rich breaks even at a no-break space, as in "15 %", so a blank glyph replaces it here."""
    blank = "\N{BRAILLE PATTERN BLANK}"
    text.plain = text.plain.replace("\xa0", blank)
    rows = list(text.wrap(console(), cells))
    for row in rows:
        row.plain = row.plain.replace(blank, "\xa0")
    return rows


def beside(left: Sequence[Text], right: Sequence[Text], gap: int = 2) -> Lines:
    """Two blocks side by side."""
    cells = max(row.cell_len for row in left) + gap
    return [line(fit(a, cells), b) for a, b in zip_longest(left, right, fillvalue=Text())]


def columns(rows: Sequence[Sequence[Piece]], align: str, header: bool = True) -> Lines:
    """A table, with "<" or ">" in `align` for each column. Its widest "<" column wraps to fit."""
    cells = [[line(piece) for piece in row] for row in rows]
    if header:
        cells[0] = [line(cell, style=FAINT) for cell in cells[0]]
    widths = [max(row[at].cell_len for row in cells) for at in range(len(align))]
    wraps = max((at for at, side in enumerate(align) if side == "<"), key=widths.__getitem__)
    over = sum(widths) + 2 * (len(align) - 1) - width()
    widths[wraps] = min(widths[wraps], max(widths[wraps] - over, 8))
    lines = []
    for row in cells:
        parts = [wrapped(c, widths[at]) if at == wraps else [c] for at, c in enumerate(row)]
        for across in zip_longest(*parts, fillvalue=Text()):
            for cell in across:
                cell.rstrip()
            fitted = map(fit, across, widths, ("left" if s == "<" else "right" for s in align))
            lines.append(Text("  ").join(fitted))
    return lines


def heading(title: str, detail: str = "") -> Text:
    """A title on a rule across the screen."""
    rule = glyph("─", "-")
    text = line((rule * 2 + " ", FAINT), (title, "bold"), ", " * bool(detail), detail, " ")
    return line(text, (rule * (min(width(), 80) - text.cell_len), FAINT))


def show(*lines: Piece) -> None:
    """Write lines to standard output. Those that are too long wrap at a space."""
    rows: Lines = []
    for piece in lines or [""]:
        text = line(piece)
        text.rstrip()
        rows += [text] if text.cell_len <= width() else wrapped(text)
    for row in rows:
        row.rstrip()
    console().print(Text("\n").join(rows), soft_wrap=True)


def say(*pieces: Piece, style: str = "") -> None:
    """Write a sentence. In a pipe it is not wrapped, so that a script can search for it."""
    text = line(*pieces, style=style)
    if console().is_terminal:
        show(text)
    else:
        say_unwrapped(text)


def say_unwrapped(*pieces: Piece, style: str = "") -> None:
    """Write a line that somebody may copy, such as a path or a link: it is never broken."""
    console().print(line(*pieces, style=style), soft_wrap=True)


def alert(sentence: str) -> None:
    if is_interactive():
        print("\a", end="", flush=True)  # The player may be in another window.
    say(sentence, style=f"bold {WARNING}")
