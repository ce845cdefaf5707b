"""A link as a QR code that a phone can read off the screen."""

from collections.abc import Sequence
from itertools import zip_longest

from rollwise.terminal.console import FAINT, console, say, say_unwrapped
from rollwise.terminal.streams import supports_unicode
from rollwise.text.messages import msg

_BORDER = 2


def show_qr(url: str) -> None:
    """Draw the code, unless the screen is too narrow for it."""
    import segno

    # The light squares are the ones drawn, so the code also scans on a dark screen with no colour.
    code = segno.make_qr(url, error="l")
    light = [[not dark for dark in row] for row in code.matrix_iter(border=_BORDER)]
    if supports_unicode():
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
            say_unwrapped(*pieces)


def show_others(urls: Sequence[str]) -> None:
    """List the same link by this machine's other networks, if it has any."""
    if urls:
        say(msg("If that does not open, try:"), style=FAINT)
    for url in urls:
        say_unwrapped("  ", (url, "cyan"))
