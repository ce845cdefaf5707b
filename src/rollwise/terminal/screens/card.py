"""Yacht's score card: in two halves side by side where they fit, and otherwise in one."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from rollwise.coach.advice import percent
from rollwise.games.game import Json
from rollwise.messages import msg
from rollwise.terminal.console import FAINT, GOOD, Lines, Piece, colour, fit, line, widest, width
from rollwise.terminal.screens.view import View
from rollwise.terminal.streams import glyph

_FIGURE = 5
_EXACT_CHANCE, _ESTIMATED_CHANCE = msg("Win chance"), msg("Win, about")
_LONGEST_NAME = 14


class _Row(NamedTuple):
    title: Piece
    cells: Sequence[Piece]


def score_card(view: View) -> Lines:
    scene, seats = view.scene, range(len(view.names))
    upper = [_box(view, box) for box in scene["boxes"] if box["face"]] + _bonus(scene)
    lower = [_box(view, box) for box in scene["boxes"] if not box["face"]]
    if any(card["extra"] for card in scene["cards"]):
        lower.append(_Row(msg("Extra five alike"), [str(card["extra"]) for card in scene["cards"]]))
    total = _Row(
        (msg("Total"), "bold"), [(str(view.scores[seat]), f"bold {colour(seat)}") for seat in seats]
    )
    head, chances = [_Row("", [_name(view, seat) for seat in seats])], _chances(view)

    # Room is always kept for the win chance, so that the card does not jump when it appears.
    least_title = widest([_EXACT_CHANCE, _ESTIMATED_CHANCE])
    titles = [
        max(least_title, *(line(row.title).cell_len for row in half)) for half in (upper, lower)
    ]
    wanted = [max(_FIGURE, min(widest([name]), _LONGEST_NAME)) for name in view.names]
    # In each half, a seat takes its column and a gap of two; the frame takes seven in all.
    cells = _fitted_widths(wanted, (width() - sum(titles) - 7) // 2 - 2 * len(seats))
    if all(got >= min(want, 6) for got, want in zip(cells, wanted, strict=True)):
        blank = [_Row("", [""] * len(seats))]
        rows = max(len(upper), len(lower))
        halves = [
            [head, upper + blank * (rows - len(upper)), chances or blank],
            [head, lower + blank * (rows - len(lower)), [total]],
        ]
        return _framed(halves, titles, cells)
    sections = [head, upper, lower, [total, *chances]]
    cells = _fitted_widths(wanted, width() - max(titles) - 4 - 2 * len(seats))
    if min(cells) >= _FIGURE:
        return _framed([sections], [max(titles)], cells)
    least = max(3, len(str(max(view.scores))))
    cells = [max(least, got) for got in _fitted_widths(wanted, width() - max(titles) - len(seats))]
    return _bare(sections, max(6, min(max(titles), width() - sum(cells) - len(seats))), cells)


def _chances(view: View) -> list[_Row]:
    if not view.chances:
        return []
    title = _EXACT_CHANCE if view.chances.exact else _ESTIMATED_CHANCE
    return [_Row(title, [percent(chance, decimals=0) for chance in view.chances.seats])]


def _fitted_widths(wanted: Sequence[int], room: int) -> list[int]:
    """Widths that fit the room, with the widest giving way first."""
    for cap in range(max(wanted), 0, -1):
        if sum(widths := [min(want, cap) for want in wanted]) <= room:
            break
    return widths


def _name(view: View, seat: int) -> Text:
    return line(view.name(seat), style="underline" * (seat == view.to_move))


def _box(view: View, box: Json) -> _Row:
    scene, name = view.scene, box["name"]
    offer, scored = scene["offers"].get(name), scene["scored"]
    cells: list[Piece] = []
    for seat, card in enumerate(scene["cards"]):
        if (points := card["boxes"][name]) is not None:
            fresh = scored and (scored["seat"], scored["box"]) == (seat, name)
            cells.append((str(points), f"bold {colour(seat)}" if fresh else ""))
        elif seat == view.to_move and offer is not None:
            cells.append((f"+{offer}", f"bold {GOOD}" if offer else FAINT))
        else:
            cells.append((glyph("·", "."), FAINT))
    closed = scene["offers"] and offer is None
    return _Row((box["title"], FAINT if closed else ""), cells)


def _bonus(scene: Json) -> list[_Row]:
    if not (bonus := scene["bonus"]):
        return []
    earned: list[Piece] = [
        (str(card["bonus"]), GOOD) if card["bonus"] else (glyph("·", "."), FAINT)
        for card in scene["cards"]
    ]
    progress = [f"{card['upper']}/{bonus['at']}" for card in scene["cards"]]
    return [
        _Row((msg("Subtotal"), "italic"), progress),
        _Row((msg("Bonus {points}", points=bonus["points"]), "italic"), earned),
    ]


def _figure(cell: Piece, room: int) -> Text:
    if isinstance(cell, str) and len(cell) > room:
        cell = cell.partition("/")[0]  # Show "41" for "41/63", which cannot be cut short.
    return fit(cell, room, "right")


def _across(row: _Row, title: int, cells: Sequence[int], gap: str) -> Text:
    return Text(gap).join([fit(row.title, title), *map(_figure, row.cells, cells)])


def _framed(
    halves: Sequence[Sequence[Sequence[_Row]]], titles: Sequence[int], cells: Sequence[int]
) -> Lines:
    def rule(signs: str) -> Text:
        left, cross, right, across = tuple(glyph(signs + "─", "+++-"))
        spans = (across * (title + sum(cells) + 2 * len(cells) + 2) for title in titles)
        return line(left, cross.join(spans), right, style=FAINT)

    side = line((glyph("│", "|"), FAINT))
    lines: Lines = []
    for sections in zip(*halves, strict=True):
        lines.append(rule("├┼┤" if lines else "╭┬╮"))
        for rows in zip(*sections, strict=True):
            parts = (_across(row, t, cells, "  ") for row, t in zip(rows, titles, strict=True))
            lines.append(line(side, *(line(" ", part, " ", side) for part in parts)))
    return [*lines, rule("╰┴╯")]


def _bare(sections: Sequence[Sequence[_Row]], title: int, cells: Sequence[int]) -> Lines:
    rule = line(glyph("─", "-") * (title + sum(cells) + len(cells)), style=FAINT)
    lines: Lines = []
    for section in sections:
        lines += [*(_across(row, title, cells, " ") for row in section), rule]
    return lines
