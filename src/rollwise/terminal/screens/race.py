"""The race: numbered blocks, a row for each player, with the die and the win chances."""

from rich.text import Text

from rollwise.coach.wording import percent
from rollwise.games.race import ENTRY_DIE, RaceScene
from rollwise.terminal.charts import bar, chunks
from rollwise.terminal.console import BAD, FAINT, Lines, beside, colour, fit, line, widest, width
from rollwise.terminal.screens.dice import DIE_WIDTH, die
from rollwise.terminal.screens.screen import Screen
from rollwise.terminal.screens.view import View
from rollwise.terminal.streams import glyph
from rollwise.text.messages import msg

_BLOCK = 3
#: The mark of whose turn it is, the place before block 1, and the two sides of the frame.
_MARGINS = 2 + 4 + 3
#: With more seats, a board drawn in several parts shows each seat only where its pawn is.
_MOST_ROWS = 6


class RaceScreen(Screen[RaceScene]):
    shows_chances = True

    def redraws(self, view: View[RaceScene], own: bool) -> bool:
        return True

    def legend(self, view: View[RaceScene]) -> str:
        if view.scene["holes"]:
            return msg(
                "X is a pawn, (X) one that waits for its {face}, and O a black hole.",
                face=ENTRY_DIE,
            )
        return msg("X is a pawn, (X) one that waits for its {face}.", face=ENTRY_DIE)

    def board(self, view: View[RaceScene]) -> Lines:
        length, longest = view.scene["length"], widest(view.names)
        spare = width() - _MARGINS - _BLOCK * length
        names = min(longest, spare if spare >= 6 else max(1, min(12, width() - 32)), 24)
        fitting = (width() - _MARGINS - names) // _BLOCK
        bands = chunks(range(1, length + 1), -(-length // fitting))
        rows = [row for band in bands for row in _band(view, band[0], band[-1], names)]
        return [*_throw(view), *rows]


def _throw(view: View[RaceScene]) -> Lines:
    moved = view.scene["moved"]
    if not moved:
        return []
    drawn = die(view.scene["die"], BAD if moved["hole"] else colour(moved["seat"]))
    if not view.chances or view.to_move is None:
        return drawn
    room = min(width(), 76) - DIE_WIDTH - 2
    names = max(1, min(widest(view.names), room - 6, 24))
    rows = [Text()] * (len(view.names) < 4) + [line(msg("Win chance"), style=FAINT)]
    for seat, chance in enumerate(view.chances.seats):
        gauge = bar(chance, max(0, min(room - names - 7, 30)), colour(seat))
        rows.append(
            line(
                fit(view.name(seat), names),
                fit(percent(chance, decimals=0), 5, "right"),
                " ",
                gauge,
            )
        )
    return beside(drawn, rows)


def _band(view: View[RaceScene], first: int, last: int, names: int) -> Lines:
    """Blocks `first` to `last` of the board. `names` is the width of the column of names."""
    blocks, goal = range(first, last + 1), last == view.scene["length"]
    *corners, across, side, finish = tuple(glyph("╭╮╰╯─│║", "++++-|#"))
    if goal:
        corners[1], corners[3] = glyph("╖", "+"), glyph("╜", "+")
    indent, edge = " " * (names + 6), across * (_BLOCK * len(blocks) + 1)
    numbers = "".join(f"{block:>{_BLOCK}}" if block < 100 else " 100" for block in blocks)
    rows = [line(indent, " ", numbers, style=FAINT)]
    rows.append(line(indent, corners[0], edge, corners[1], style=FAINT))
    pawns = dict(enumerate(view.scene["pawns"]))
    if len(pawns) > _MOST_ROWS and len(blocks) < view.scene["length"]:
        pawns = {seat: pawn for seat, pawn in pawns.items() if (pawn or 1) in blocks}
    if not pawns:
        holes = view.scene["holes"]
        signs = ("O" if block in holes else glyph("·", ".") for block in blocks)
        empty = "".join(sign.rjust(_BLOCK) for sign in signs)
        rows.append(line(indent, side, empty, " ", finish if goal else side, style=FAINT))
    for seat, pawn in pawns.items():
        gate = {None: (" (X)", f"dim {colour(seat)}"), 0: ("  X ", f"bold {colour(seat)}")}
        rows.append(
            line(
                view.label(seat, names),
                gate.get(pawn, "    ") if first == 1 else "    ",
                (side, FAINT),
                *(fit(_block(view, seat, block), _BLOCK, "right") for block in blocks),
                (f" {finish if goal else side}", FAINT),
            )
        )
    return [*rows, line(indent, corners[2], edge, corners[3], style=FAINT)]


def _block(view: View[RaceScene], seat: int, block: int) -> tuple[str, str]:
    pawn, moved = view.scene["pawns"][seat], view.scene["moved"]
    if block == pawn:
        return "X", f"bold {colour(seat)}"
    if block in view.scene["holes"]:
        fell = moved and (moved["seat"], moved["hole"]) == (seat, block)
        return "O", f"bold {BAD}" + " reverse" * bool(fell)
    if block < (pawn or 0):
        return glyph("•", "-"), colour(seat)
    return glyph("·", "."), FAINT
