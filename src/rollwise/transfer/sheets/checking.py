"""Checking one game of a sheet against its rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.pad import pad_for
from rollwise.games.pad.yacht import card_entry, possible_points
from rollwise.games.parsing import quote
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.games.yacht.titles import box_words
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import SheetDice
from rollwise.match.pad import PadMatch
from rollwise.match.seats import name_key, parse_name
from rollwise.text.messages import listed, msg
from rollwise.transfer.sheets.cells import points_in
from rollwise.transfer.sheets.headings import names_a_box, place_of, role_of
from rollwise.transfer.sheets.layouts import CardPart, as_column
from rollwise.transfer.sheets.reading import MOST_PARTS, WrittenGame, game_of

ProblemKind = Literal["impossible", "unfinished", "unreadable", "total", "bonus", "date"]
#: A game with one of these is left out. With any other it is kept, and scored from its boxes.
FATAL: tuple[ProblemKind, ...] = ("impossible", "unfinished", "unreadable")


class Problem(NamedTuple):
    kind: ProblemKind
    text: str
    row: int | None = None
    player: str | None = None
    box: str | None = None


def checked(written: WrittenGame) -> tuple[Match[Any] | None, list[Problem]]:
    """The game as a match, or None if it must be left out; and all its problems."""
    first, problems = written.parts[0], list[Problem]()
    by_player = _by_player(written.parts)
    try:
        if len(written.parts) == MOST_PARTS:
            raise UnreadableError(msg("This game has more rows than any game could fill."))
        game = game_of(written, len(by_player))
    except UnreadableError as error:
        return None, [Problem("unreadable", error.message, first.row)]
    if first.date and not written.when:
        text = msg("{given} is not a date such as 2026-01-31.", given=quote(first.date))
        problems.append(Problem("date", text, first.row))
    cards = [_CardReader(game.ruleset, parts, problems.append) for parts in by_player.values()]
    match = PadMatch(pad_for(game), [Seat(card.name()) for card in cards], SheetDice())
    for seat, card in enumerate(cards):
        if found := card.read():
            entry = card_entry((points or 0 for points in found.boxes), found.extra)
            try:
                match.apply(Event("move", seat, entry))
            except (UnreadableError, IllegalMoveError) as error:
                card.note("impossible", error.message, card.extra_row)
    return None if any(each.kind in FATAL for each in problems) else match, problems


def _by_player(parts: list[CardPart]) -> dict[str, list[CardPart]]:
    keys = {name: name_key(name) for name in {part.player for part in parts}}
    found: dict[str, list[CardPart]] = {}
    for part in parts:
        found.setdefault(keys[part.player], []).append(part)
    return found


@dataclass
class _CardReader:
    """Puts one player's card together from its parts, and reports each problem in it."""

    ruleset: RuleSet
    parts: list[CardPart]
    report: Callable[[Problem], object]
    valid: bool = True
    #: By the box's place on the card. None if its cell is not a number.
    points: dict[int, int | None] = field(default_factory=dict)
    #: The written bonus, extra, sum and total, each as (row, cell).
    sums: dict[str, tuple[int, str]] = field(default_factory=dict)

    @property
    def extra_row(self) -> int | None:
        return self.sums.get("extra", (None,))[0]

    def note(
        self, kind: ProblemKind, text: str, row: int | None = None, box: str | None = None
    ) -> None:
        self.valid &= kind not in FATAL
        self.report(Problem(kind, text, row or self.parts[0].row, self.parts[0].player, box))

    def name(self) -> str:
        try:
            return parse_name(self.parts[0].player)
        except UnreadableError as error:
            self.note("unreadable", error.message)
            return "?"

    def read(self) -> Card | None:
        """The card, or None if any box is empty, unreadable or impossible."""
        for part in self.parts:
            for heading, cell in part.cells:
                self._take(part.row, heading, cell)
        places = self.ruleset.places
        if missing := [box_words(box) for box in places if places[box] not in self.points]:
            text = msg(
                "Nothing is written for {boxes}. A struck box needs a 0 or a dash.",
                boxes=listed(missing, "or"),
            )
            self.note("unfinished", text)
        card = Card(tuple(map(self.points.get, places.values())), self._extra())
        if None not in card.boxes:
            self._compare_sums(card)
        return card if self.valid else None

    def _take(self, row: int, heading: str, cell: str) -> None:
        role = role_of(heading)
        if role is None and (place := place_of(heading, self.ruleset)) is not None:
            self._fill(row, place, cell)
        elif role == "extra" and heading != as_column(role) and role in self.sums:
            # Each further five alike may have a row of its own.
            each = points_in(self.sums[role][1]), points_in(cell)
            self.sums[role] = row, cell if None in each else str(sum(filter(None, each)))
        elif role:
            # If each row repeats the total, a wrong one is reported at the first of them.
            if self.sums.get(role, (0, ""))[1] != cell:
                self.sums[role] = row, cell
        elif names_a_box(heading, None) and points_in(cell):
            text = msg("These rules have no box called {given}.", given=quote(heading))
            self.note("impossible", text, row)

    def _fill(self, row: int, place: int, cell: str) -> None:
        box, points = self.ruleset.boxes[place].name, points_in(cell)
        words = box_words(box)
        if points is None:
            text = msg("{given} in {box} is not a number of points.", given=quote(cell), box=words)
            self.note("unreadable", text, row, box)
        elif points not in possible_points(self.ruleset, place):
            text = msg("{points} is impossible in {box}.", points=points, box=words)
            self.note("impossible", text, row, box)
        elif self.points.get(place) not in (None, points):
            text = msg(
                "This card already has {other} in {box}, and here it has {points}.",
                other=self.points[place],
                box=words,
                points=points,
            )
            self.note("unreadable", text, row, box)
        self.points.setdefault(place, points)

    def _extra(self) -> int:
        row, cell = self.sums.get("extra", (0, "0"))
        if (points := points_in(cell)) is None:
            text = msg("{given} as the extra is not a number of points.", given=quote(cell))
            self.note("unreadable", text, row)
            return 0
        # Some people write how many further five alike they threw, instead of the points.
        counted = points < min(self.ruleset.extra, len(self.ruleset.boxes))
        return points * self.ruleset.extra if counted else points

    def _compare_sums(self, card: Card) -> None:
        rules = self.ruleset
        total, bonus = rules.total(card), rules.bonus_earned(card)
        if (written := self.sums.get("bonus")) and points_in(written[1]) not in (None, bonus):
            text = msg(
                "The bonus is written as {written}, but the upper boxes earn {bonus}.",
                written=points_in(written[1]),
                bonus=bonus,
            )
            self.note("bonus", text, written[0])
        # On many cards, "sum" means the sum of the upper boxes only.
        right = (None, total) if "total" in self.sums else (None, total, rules.upper(card))
        written = self.sums.get("total") or self.sums.get("sum")
        if written and points_in(written[1]) not in right:
            text = msg(
                "The total is written as {written}, but the boxes make {total}.",
                written=points_in(written[1]),
                total=total,
            )
            self.note("total", text, written[0])
