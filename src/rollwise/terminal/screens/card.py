"""Yacht's score card: in two halves side by side where they fit, and otherwise in one."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from rich.text import Text

from rollwise.coach.wording import bare_percent
from rollwise.games.yacht.scene import BoxView, CardLayout, CardView
from rollwise.terminal.console import (
    FAINT,
    GOOD,
    Lines,
    Piece,
    colour,
    fit,
    line,
    widest,
    width,
    wrapped,
)
from rollwise.terminal.screens.view import View
from rollwise.terminal.streams import glyph
from rollwise.text.messages import listed, msg

_FIGURE = 5
_EXACT_CHANCE, _ESTIMATED_CHANCE = msg("Win chance"), msg("Win, about")
_LONGEST_NAME = 14
#: Rather than cut the titles of boxes shorter than this, the card shows fewer seats.
_READABLE_TITLE = 15


class Cards(NamedTuple):
    """What the card shows of a game or of a pad."""

    layout: CardLayout
    by_seat: Sequence[CardView]
    #: The seat and the box of the latest score, which stands out.
    latest: tuple[int, str] | None
    #: What the dice would score in each box that may be chosen now.
    offers: Mapping[str, int] = {}
    target: int | None = None


class _Row(NamedTuple):
    title: Piece
    cells: Sequence[Piece]


class _Sections(NamedTuple):
    head: list[_Row]
    upper: list[_Row]
    lower: list[_Row]
    total: list[_Row]
    chances: list[_Row]

    def of(self, seats: range) -> "_Sections":
        """Only the columns of some seats."""
        return _Sections(
            *([_Row(row.title, [row.cells[at] for at in seats]) for row in rows] for rows in self)
        )


def score_card(view: View[Any], cards: Cards) -> Lines:
    """Every seat's column. If they do not all fit, only those near the seat to move."""
    card, seats = _rows(view, cards), range(len(view.names))
    # The figures' width is judged by the highest score, and one more column is for an offer's "+".
    figure = max(3, len(str(max(view.scores))))
    title = min(_title_width([*card.upper, *card.lower]), _READABLE_TITLE)
    parts = ceil(len(seats) / ((width() - title - 1) // (figure + 1)))
    size = ceil(len(seats) / parts)
    groups = [seats[first : first + size] for first in seats[::size]]
    if view.to_move is None or parts == 1:
        return [row for group in groups for row in _drawn(card.of(group), figure)]
    shown = groups[view.to_move // size]
    others = [f"{view.names[seat]} {view.scores[seat]}" for seat in seats if seat not in shown]
    also = msg("Also playing: {scores}.", scores=listed(others))
    return [*_drawn(card.of(shown), figure), *wrapped(also)]


def _rows(view: View[Any], cards: Cards) -> _Sections:
    layout, seats = cards.layout, range(len(view.names))
    upper = [_box(view, cards, box) for box in layout["boxes"] if box["face"]] + _bonus(cards)
    lower = [_box(view, cards, box) for box in layout["boxes"] if not box["face"]]
    if layout["extra"] and any(card["extra"] for card in cards.by_seat):
        lower.append(_Row(layout["extra"]["title"], [str(card["extra"]) for card in cards.by_seat]))
    if layout["saved_rolls"]:
        saved = [str(card["saved"]) for card in cards.by_seat]
        lower.append(_Row((msg("Saved rolls"), "italic"), saved))
    if any(head_starts := [card.get("head_start", 0) for card in cards.by_seat]):
        lower.append(_Row(msg("Head start"), [str(each or "") for each in head_starts]))
    totals = [(str(view.scores[seat]), f"bold {colour(seat)}") for seat in seats]
    head = _Row("", [_name(view, seat) for seat in seats])
    total = _Row((msg("Total"), "bold"), totals)
    return _Sections([head], upper, lower, [total], _chances(view, cards.target))


def _title_width(rows: Sequence[_Row]) -> int:
    # Room is always kept for the win chance, so that the card does not jump when it appears.
    return widest([_EXACT_CHANCE, _ESTIMATED_CHANCE, *(line(row.title).plain for row in rows)])


def _drawn(card: _Sections, figure: int) -> Lines:
    head, upper, lower, total, chances = card
    wanted = [max(_FIGURE, min(line(name).cell_len, _LONGEST_NAME)) for name in head[0].cells]
    seats, titles = len(wanted), [_title_width(upper), _title_width(lower)]
    # In each half, a seat takes its column and a gap of two; the frame takes seven in all.
    cells = _fitted_widths(wanted, (width() - sum(titles) - 7) // 2 - 2 * seats)
    fits = all(got >= min(want, 6) for got, want in zip(cells, wanted, strict=True))
    if upper and lower and fits:
        blank = [_Row("", [""] * seats)]
        rows = max(len(upper), len(lower))
        halves = [
            [head, upper + blank * (rows - len(upper)), chances or blank],
            [head, lower + blank * (rows - len(lower)), total],
        ]
        return _framed(halves, titles, cells)
    sections, title = [rows for rows in (head, upper, lower, total + chances) if rows], max(titles)
    cells = _fitted_widths(wanted, width() - title - 4 - 2 * seats)
    if min(cells) >= _FIGURE:
        return _framed([sections], [title], cells)
    cells = _fitted_widths(wanted, width() - title - seats)
    for seat in range(seats):
        entries = (line(row.cells[seat]).plain.partition("/")[0] for row in upper + lower)
        cells[seat] = max(cells[seat], figure, *map(len, entries))
    return _bare(sections, min(title, width() - sum(cells) - seats), cells)


def _chances(view: View[Any], target: int | None) -> list[_Row]:
    if not view.chances:
        return []
    title = _EXACT_CHANCE if view.chances.exact else _ESTIMATED_CHANCE
    if target:
        exactly, about = msg("To {total}", total=target), msg("To {total}, about", total=target)
        title = exactly if view.chances.exact else about
    return [
        _Row(title, [bare_percent(chance, view.chances.exact) for chance in view.chances.seats])
    ]


def _fitted_widths(wanted: Sequence[int], room: int) -> list[int]:
    """Widths that fit in `room`. The widest are narrowed first."""
    for cap in range(max(wanted), 0, -1):
        if sum(widths := [min(want, cap) for want in wanted]) <= room:
            break
    return widths


def _name(view: View[Any], seat: int) -> Text:
    return line(view.name(seat), style="underline" * (seat == view.to_move))


def _box(view: View[Any], cards: Cards, box: BoxView) -> _Row:
    name, offer = box["name"], cards.offers.get(box["name"])
    cells: list[Piece] = []
    for seat, card in enumerate(cards.by_seat):
        if (points := card["boxes"][name]) is not None:
            is_latest = cards.latest == (seat, name)
            cells.append((str(points), f"bold {colour(seat)}" if is_latest else ""))
        elif seat == view.to_move and offer is not None:
            cells.append((f"+{offer}", f"bold {GOOD}" if offer else FAINT))
        else:
            cells.append((glyph("·", "."), FAINT))
    closed = cards.offers and offer is None
    return _Row((box["title"], FAINT if closed else ""), cells)


def _bonus(cards: Cards) -> list[_Row]:
    if not (bonus := cards.layout["bonus"]):
        return []
    earned: list[Piece] = [
        (str(card["bonus"]), GOOD) if card["bonus"] else (glyph("·", "."), FAINT)
        for card in cards.by_seat
    ]
    progress = [f"{card['upper']}/{bonus['at']}" for card in cards.by_seat]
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
