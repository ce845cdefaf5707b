"""A link as a QR code that a phone can read off the screen."""

from collections.abc import Sequence
from itertools import zip_longest

from rollwise.terminal.console import FAINT, console, say, say_whole
from rollwise.terminal.streams import can_draw

_BORDER = 2


def show_qr(url: str) -> None:
    """Draw the code, unless the screen is too narrow for it."""
    import segno

    # Light modules are drawn and dark ones left, which reads without colour on a dark screen too.
    code = segno.make_qr(url, error="l")
    light = [[not dark for dark in row] for row in code.matrix_iter(border=_BORDER)]
    if can_draw():
        pairs = zip_longest(light[::2], light[1::2], fillvalue=[False] * len(light))
        rows = [
            "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
            for pair in pairs
        ]
        drawn = [[(row, "bright_white on black")] for row in rows]
    else:
        on = ("##", "bright_white on bright_white")
        drawn = [[on if module else ("  ", "on black") for module in row] for row in light]
    if sum(len(text) for text, _ in drawn[0]) <= console().width:
        for pieces in drawn:
            say_whole(*pieces)


def show_others(urls: Sequence[str]) -> None:
    """List the same link by this machine's other networks, if it has any."""
    if urls:
        say("If that does not open, try:", style=FAINT)
    for url in urls:
        say_whole("  ", (url, "cyan"))
