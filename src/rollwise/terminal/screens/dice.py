"""Drawn dice."""

from collections.abc import Collection, Sequence
from functools import partial

from rich.text import Text

from rollwise.terminal.console import FAINT, Lines, line
from rollwise.terminal.streams import glyph

_PIPS = {
    None: ("   ", "   ", "   "),
    1: ("   ", " o ", "   "),
    2: ("o  ", "   ", "  o"),
    3: ("o  ", " o ", "  o"),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
DIE_WIDTH = 9
NARROW_DIE_WIDTH = 7
_NUMERAL_DIE_WIDTH = 5


def die(face: int | None, style: str = "", *, kept: bool = False, narrow: bool = False) -> Lines:
    """A die five lines high; blank for None. A kept one has a double edge."""
    pad = "" if narrow else " "
    rows = [f"{pad}{' '.join(row)}{pad}".replace("o", glyph("●", "o")) for row in _PIPS[face]]
    return _edged(rows, style if face else FAINT, kept)


def _numeral_die(face: int, style: str, *, kept: bool) -> Lines:
    """A die that shows a digit, for screens too narrow for pips."""
    return _edged([str(face).center(_NUMERAL_DIE_WIDTH - 2)], style, kept)


def _edged(rows: Sequence[str], edge: str, kept: bool) -> Lines:
    edges = glyph("╔╗╚╝═║", "####=#") if kept else glyph("╭╮╰╯─│", "++++-|")
    *corners, across, side = tuple(edges)
    across *= len(rows[0])
    return [
        line((corners[0] + across + corners[1], edge)),
        *(line((side, edge), (row, f"bold {edge}"), (side, edge)) for row in rows),
        line((corners[2] + across + corners[3], edge)),
    ]


def dice_row(faces: Sequence[int], kept: Collection[int], style: str, cells: int) -> Lines:
    """Dice side by side, as large as the columns allow. `kept` holds indexes into `faces`."""
    room = (cells + 1) // len(faces) - 1
    if room < _NUMERAL_DIE_WIDTH:
        return [small_dice(faces)]
    draw = _numeral_die if room < NARROW_DIE_WIDTH else partial(die, narrow=room < DIE_WIDTH)
    drawn = [
        draw(face, style if at in kept else "", kept=at in kept) for at, face in enumerate(faces)
    ]
    return side_by_side(drawn)


def side_by_side(dice: Sequence[Lines]) -> Lines:
    return [Text(" ").join(row) for row in zip(*dice, strict=True)]


def small_dice(faces: Sequence[int]) -> Text:
    """Dice within a line of text."""
    return line(*(line(("[", FAINT), (str(face), "bold"), ("]", FAINT)) for face in faces))
