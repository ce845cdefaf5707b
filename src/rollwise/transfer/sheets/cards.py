"""Reading one player's card from its cells, and holding it to the rules."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.pad import pad_for
from rollwise.games.pad.box_points import possible_points
from rollwise.games.pad.yacht import card_entry
from rollwise.games.parsing import quote
from rollwise.games.yacht import Yacht
from rollwise.games.yacht.rulesets import Card
from rollwise.games.yacht.titles import box_words
from rollwise.text.messages import listed, msg
from rollwise.transfer.problems import Problem, ProblemKind
from rollwise.transfer.sheets.answers import Assumption
from rollwise.transfer.sheets.block import Cell
from rollwise.transfer.sheets.cells import points_in
from rollwise.transfer.sheets.grid import address
from rollwise.transfer.sheets.headings import place_of


@dataclass
class WrittenCard:
    """Once it is made, `problems` has all that is wrong with it."""

    game: Yacht
    tab: str
    name: Cell
    cells: list[Cell]
    assume: Collection[Assumption]
    #: The addresses of the impossible cells that are to stand.
    accepted: Collection[str]
    problems: list[Problem] = field(default_factory=list)
    #: By the box's place on the card. None if its cell is not a number.
    points: dict[int, int | None] = field(default_factory=dict)
    #: None unless every box is known, and possible.
    card: Card | None = None
    total: int = 0

    def __post_init__(self) -> None:
        boxes = [cell for cell in self.cells if cell.role == "box"]
        totals = [cell for cell in self.cells if cell.role == "total" and cell.text]
        if totals and not any(cell.text for cell in boxes):
            self._read_total(totals[-1])
            return
        for cell in (cell for cell in boxes if cell.text):
            self._fill(cell)
        self._find_empty(boxes)
        places = self.game.ruleset.places.values()
        card = Card(tuple(map(self.points.get, places)))
        if None not in card.boxes:
            card = card._replace(extra=self._extra(card))
            self.total = self.game.ruleset.total(card)
            self.card = None if self.problems else card
            self._compare_sums(card)

    @property
    def is_absent(self) -> bool:
        """Whether it has nothing but zeros, which no game can give."""
        cells = (cell for cell in self.cells if cell.text and cell.role != "bonus")
        return all(points_in(cell.text) == 0 for cell in cells)

    @property
    def sound_boxes(self) -> int:
        rules = self.game.ruleset
        return sum(points in possible_points(rules, at) for at, points in self.points.items())

    def note(self, kind: ProblemKind, text: str, cell: Cell, box: str | None = None) -> None:
        where = None if cell.column is None else address(self.tab, cell.row, cell.column)
        is_accepted = where in self.accepted or "impossible-is-right" in self.assume
        kind = "accepted" if kind == "impossible" and is_accepted and cell.role != "total" else kind
        problem = Problem(kind, text, cell.row, self.name.text, box, self.tab, where, cell.text)
        self.problems.append(problem)

    def _numbers(self, role: str) -> dict[int, Cell]:
        """Each different number that is written for a bonus or a total, with its first cell."""
        cells = ((points_in(cell.text), cell) for cell in reversed(self.cells) if cell.role == role)
        return {points: cell for points, cell in cells if points is not None}

    def _read_total(self, last: Cell) -> None:
        if not (totals := self._numbers("total")):
            text = msg("{given} is not a number of points.", given=quote(last.text))
            self.note("unreadable", text, last)
            return
        cell = totals[total := max(totals)]
        self.total = total
        if len({each.label for each in totals.values()}) < len(totals):
            other = min(totals)
            text = msg("This card has two totals, {other} and {total}.", other=other, total=total)
            self.note("unreadable", text, cell)

    def _fill(self, cell: Cell) -> None:
        rules, points = self.game.ruleset, points_in(cell.text)
        if (place := place_of(cell.label, rules)) is None:
            if points != 0:
                text = msg("These rules have no box called {given}.", given=quote(cell.label))
                self.note("impossible", text, cell._replace(role="total"))
            return
        box = rules.boxes[place].name
        if points is None:
            given = quote(cell.text)
            text = msg(
                "{given} in {box} is not a number of points.", given=given, box=box_words(box)
            )
            self.note("unreadable", text, cell, box)
        elif points not in possible_points(rules, place):
            text = msg("{points} is impossible in {box}.", points=points, box=box_words(box))
            self.note("impossible", text, cell, box)
        elif self.points.get(place) not in (None, points):
            text = msg(
                "This card already has {other} in {box}, and here it has {points}.",
                other=self.points[place],
                box=box_words(box),
                points=points,
            )
            self.note("unreadable", text, cell, box)
        self.points.setdefault(place, points)

    def _find_empty(self, boxes: list[Cell]) -> None:
        rules = self.game.ruleset
        if not (empty := {at: box for box, at in rules.places.items() if at not in self.points}):
            return
        cells = {place_of(cell.label, rules): cell for cell in boxes}
        nowhere = self.cells[0]._replace(text="", column=None)
        if "empty-is-zero" in self.assume:
            for place, box in empty.items():
                self._fill(cells.get(place, nowhere)._replace(label=box, text="0"))
            return
        text = msg(
            "Nothing is written for {boxes}. A struck box needs a 0 or a dash.",
            boxes=listed(map(box_words, empty.values()), "or"),
        )
        place, box = next(iter(empty.items()))
        self.note("unfinished", text, cells.get(place, nowhere), box)

    def _extra(self, card: Card) -> int:
        rules = self.game.ruleset
        cells = [cell for cell in self.cells if cell.role == "extra" and cell.text]
        # A second "bonus" on a form may be the one for a further five alike.
        bonuses = self._numbers("bonus")
        if not cells and rules.extra and rules.bonus_earned(card) in bonuses:
            del bonuses[rules.bonus_earned(card)]
            cells = [cell for points, cell in bonuses.items() if points % rules.extra == 0]
        # Each further five alike may have a row of its own, or every row may repeat their sum.
        rows = {cell.row for cell in self.cells if cell.role == "box"}
        is_repeated = len(rows) > 1 and all(cell.row in rows for cell in cells)
        extra = 0
        for cell in cells[:1] if is_repeated else cells:
            # A cross may strike the box or count one, and the written total tells which.
            marks = len(cell.text.replace(" ", "")) * (not cell.text.strip("xX✓✔√ "))
            is_counted = rules.total(card) + marks * rules.extra in self._numbers("total")
            is_ticked = marks and (is_counted or cell.text[0] not in "xX")
            if (points := marks if is_ticked else points_in(cell.text)) is None:
                text = msg(
                    "{given} as the extra is not a number of points.", given=quote(cell.text)
                )
                self.note("unreadable", text, cell)
            elif points < min(rules.extra, len(rules.boxes)):
                extra += points * rules.extra  # Some people write how many they threw.
            else:
                extra += points
        if extra and not self.problems:
            pad = pad_for(self.game)
            try:
                pad.enter(pad.start(), 0, card_entry((each or 0 for each in card.boxes), extra))
            except (UnreadableError, IllegalMoveError) as error:
                self.note("impossible", error.message, cells[0])
        return extra

    def _compare_sums(self, card: Card) -> None:
        rules = self.game.ruleset
        upper, bonus = rules.upper(card), rules.bonus_earned(card)
        if (written := self._numbers("bonus")) and bonus not in written:
            text = msg(
                "The bonus is written as {written}, but the upper boxes earn {bonus}.",
                written=max(written),
                bonus=bonus,
            )
            self.note("bonus", text, written[max(written)])
        # On many cards "sum" or "total" also stands under each half.
        halves = upper, upper + bonus, self.total - upper - bonus
        written = self._numbers("total")
        if self.total not in written and (wrong := written.keys() - halves):
            text = msg(
                "The total is written as {written}, but the boxes make {total}.",
                written=max(wrong),
                total=self.total,
            )
            self.note("total", text, written[max(wrong)])
