"""The three shapes of a sheet. Each is read as lines: some cells of one player's card."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import dropwhile, islice
from typing import IO, NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.text.messages import msg
from rollwise.transfer.sheets.cells import date_in, points_in, unescaped
from rollwise.transfer.sheets.headings import columns_by_role, names_a_box, role_of
from rollwise.transfer.sheets.rows import DELIMITERS, Row, rows_of

#: The header is looked for in so many rows, and a game as on paper has no more.
_FIRST_ROWS = 100
_FEWEST_BOXES, _WIDEST_PAPER = 3, 100
_NO_WORDS = re.compile(r"(?!.*[^\W\d]{2}).+")
_SUMS = ("bonus", "extra", "sum", "total")


class Line(NamedTuple):
    row: int
    game: str
    date: str
    player: str
    #: The cells that are filled, each after its heading.
    cells: list[tuple[str, str]]
    rules: str = ""
    house_rules: str = ""


#: Turns all the rows of a sheet into lines.
Shape = Callable[[Iterable[Row]], Iterator[Line]]


def as_column(role: str) -> str:
    """The heading of a bonus or a total that has a column, and so may be repeated on each row."""
    return f"{role} (column)"


def find_shape(file: IO[bytes], ruleset: RuleSet | None) -> tuple[str, Shape]:
    """A sheet's delimiter and its shape. Raises UnreadableError."""
    failure = None
    for delimiter in DELIMITERS:
        first: list[Row] = []
        try:
            with closing(rows_of(file, delimiter)) as rows:
                first.extend(islice(rows, _FIRST_ROWS))
        except UnreadableError as error:  # Quotes are stray under the wrong delimiter too.
            failure = error if first and len(first[-1].cells) > 1 else failure
        if shape := _with_header(first, ruleset) or _as_on_paper(first, ruleset):
            return delimiter, shape
    raise failure or UnreadableError(
        msg(
            "This sheet has no header that can be read. It needs columns for the game, player, box "
            "and points; or for the game, the player and each box; or a row for each box, under a "
            "row of names."
        )
    )


def _with_header(rows: list[Row], ruleset: RuleSet | None) -> Shape | None:
    for row in rows:
        columns = columns_by_role(row.cells)
        if {"player", "box", "points"} <= columns.keys():
            return partial(_lines, row, columns, partial(_cells_of_a_box, columns))
        boxes = sum(names_a_box(cell, ruleset) for cell in row.cells)
        if "player" in columns and (boxes >= _FEWEST_BOXES or "house rules" in columns):
            cards = {at: text for at, text in enumerate(row.cells) if text and not role_of(text)}
            # Beside a column for each box, "score" is the whole card's.
            if "points" in columns:
                columns.setdefault("total", columns["points"])
            sums = {columns[role]: as_column(role) for role in _SUMS if role in columns}
            return partial(_lines, row, columns, partial(_cells_of_a_card, cards | sums))
    return None


def _cells_of_a_box(columns: dict[str, int], row: Row) -> list[tuple[str, str]]:
    sums = [(as_column(role), row.at(columns[role])) for role in _SUMS if role in columns]
    return [(row.at(columns["box"]), row.at(columns["points"])), *sums]


def _cells_of_a_card(headings: dict[int, str], row: Row) -> list[tuple[str, str]]:
    return [(heading, row.at(at)) for at, heading in headings.items()]


def _lines(
    header: Row,
    columns: dict[str, int],
    cells_of: Callable[[Row], list[tuple[str, str]]],
    rows: Iterable[Row],
) -> Iterator[Line]:
    """A line for each row. An empty game or date is the one above, as with merged cells."""
    places = [columns.get(role) for role in ("game", "date", "player", "rules", "house rules")]
    last = Line(0, "", "", "", [])
    games, seen = 0, set[tuple[str, str]]()
    for row in dropwhile(lambda row: row.number <= header.number, rows):
        cells = [cell for cell in cells_of(row) if cell[1]]
        game, date, player, rules, house = map(row.at, places)
        if row.cells == header.cells or not (cells or player):
            continue
        if role_of(player or game) in ("sum", "total", "average"):  # of the whole sheet
            continue
        if not player and "box" in columns and game in ("", last.game):
            player = last.player
        if "game" not in columns:  # A game then ends where a player's box comes round again.
            entry = player, row.at(columns.get("box"))
            if date not in ("", last.date):
                games, seen = 0, set()
            elif entry in seen or len(seen) > _FIRST_ROWS**2:
                games, seen = games + 1, set()
            if not role_of(entry[1]):  # An extra may have several rows.
                seen.add(entry)
            game = str(games + 1)
        last = Line(row.number, game or last.game, date or last.date, player, cells, rules, house)
        if cells:
            yield last._replace(player=unescaped(player)) if "'" in player else last


def _as_on_paper(rows: list[Row], ruleset: RuleSet | None) -> Shape | None:
    width = min(max((len(row.cells) for row in rows), default=0), _WIDEST_PAPER)
    for side in range(width):
        boxes = [row for row in rows if names_a_box(row.at(side), ruleset)]
        words = [row.at(side) for row in boxes if not row.at(side).isdigit()]
        if len(set(words)) < max(_FEWEST_BOXES, len(words) - 1):
            continue
        # A column of words, such as "How to score", is nobody's.
        filled = [
            at for at in range(width) if any(_NO_WORDS.fullmatch(row.at(at)) for row in boxes)
        ]
        players = [at for at in filled if at > side] or [at for at in filled if at < side]
        above = [row for row in rows if row.number < boxes[0].number]
        for row in reversed(above):
            names = (points_in(row.at(at)) is None for at in players if row.at(at))
            if any(names) and role_of(row.at(side)) != "date":
                return partial(_paper_lines, row, side, players, _date_on_paper(rows, above))
    return None


def _date_on_paper(rows: list[Row], above: list[Row]) -> str:
    """What follows the word "date", or else any cell over the boxes that is a date."""
    for row in rows:
        if (at := columns_by_role(row.cells).get("date")) is not None and row.at(at + 1):
            return row.at(at + 1)
    texts = (text for row in above for cell in row.cells for text in (cell, *cell.split()))
    return next((text for text in texts if date_in(text, True) or date_in(text, False)), "")


def _paper_lines(
    header: Row, side: int, players: list[int], date: str, rows: Iterable[Row]
) -> Iterator[Line]:
    players = [at for at in players if role_of(header.at(at)) not in (*_SUMS, "points")]
    for row in dropwhile(lambda row: row.number <= header.number, rows):
        heading = row.at(side)
        if role_of(heading) in (None, *_SUMS):
            for at in filter(row.at, players):
                yield Line(row.number, "", date, unescaped(header.at(at)), [(heading, row.at(at))])
