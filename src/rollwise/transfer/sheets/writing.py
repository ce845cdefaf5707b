"""Writing finished cards, a row for each, in a form that can be imported again."""

import codecs
import csv
import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import IO

from rollwise.games.head_starts import HEAD_STARTS
from rollwise.games.yacht import Yacht
from rollwise.games.yacht.rulesets import Card
from rollwise.match.details import if_dated
from rollwise.tables.store import TableRow
from rollwise.transfer.sheets.cells import escaped
from rollwise.transfer.sheets.headings import heading_for

Cells = Sequence[str | int | datetime | None]


def header(boxes: Iterable[str]) -> Cells:
    after = "bonus", "extra", "total", "house_rules", "note"
    return ["game", "date", "player", "rules", *map(heading_for, boxes), *after]


def card_row(
    boxes: Sequence[str], id: str, table: TableRow, game: Yacht, seat: int, card: Card | None
) -> Cells:
    """A seat's row under `header(boxes)`. What is unknown, or not in its rules, is left empty.

    The total is the card's own. Head starts go by name, since people sort the rows.
    """
    ruleset, house = game.ruleset, dict(game.stored_rules)
    if house.pop(HEAD_STARTS, None):
        house[HEAD_STARTS] = {
            each.name: points
            for at, (each, points) in enumerate(zip(table.seats, game.head_starts, strict=False))
            if points and table.scores[at] is not None and at not in table.ending.get("left", ())
        }
    points = dict(zip(ruleset.places, card.boxes, strict=True)) if card else {}
    return [
        id,
        datetime.fromtimestamp(int(table.started)) if if_dated(table.started) else None,
        table.seats[seat].name,
        house.pop("rules"),
        *map(points.get, boxes),
        card and ruleset.bonus_earned(card),
        card and card.extra,
        ruleset.total(card) if card else table.scores[seat],
        json.dumps(house, ensure_ascii=False) if house else None,
        table.note or None,
    ]


def write_csv(rows: Iterable[Cells], file: IO[bytes]) -> None:
    # Without a byte-order mark, Excel would not read the names as UTF-8.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    writer.writerows(
        [escaped(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def write_workbook(rows: Iterable[Cells], file: IO[bytes]) -> None:
    from openpyxl import Workbook  # here, since the app fetches it only when it is needed
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Rollwise")
    sheet.freeze_panes = "A2"
    for column, width in {"A": 18, "B": 20, "C": 18}.items():
        sheet.column_dimensions[column].width = width

    def as_text(text: str) -> object:
        # XML cannot hold the two characters, and a text that begins with = would be a formula.
        cell = WriteOnlyCell(sheet, text.translate({0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}))
        cell.data_type = "s"
        return cell

    for cells in rows:
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in cells])
    book.save(file)
