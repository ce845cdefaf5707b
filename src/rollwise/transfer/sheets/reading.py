"""A sheet's games: finding its rules and its order of dates, and gathering each game's lines."""

import json
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache
from itertools import groupby, islice
from typing import IO, NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import quote, tidy
from rollwise.games.yacht import Yacht
from rollwise.match.export import ID
from rollwise.text.messages import listed, msg
from rollwise.transfer.sheets.cells import date_in, points_in, unescaped
from rollwise.transfer.sheets.headings import missing_boxes, rule_set_of
from rollwise.transfer.sheets.layouts import Line, find_shape
from rollwise.transfer.sheets.rows import rows_of
from rollwise.transfer.sheets.sorting import sorted_on_disk

_MOST_HEADINGS = 500
#: Far more than eight cards have. The rest of such a game is not read.
MOST_LINES = 2000


class WrittenGame(NamedTuple):
    """One game as the sheet has it, not yet checked."""

    #: What the sheet calls it, in one spelling; empty on paper.
    label: str
    when: datetime | None
    lines: list[Line]
    #: Its rules, unless its own lines name them.
    rules: Json

    @property
    def is_exported(self) -> bool:
        """Whether Rollwise wrote it: it names its rules, and its label is a game's id."""
        return bool(self.lines[0].rules and len(self.label) >= 12 and ID.fullmatch(self.label))


def read_games(
    file: IO[bytes], rules: Json, day_first: bool | None, progress: Callable[[float], object]
) -> Iterator[WrittenGame]:
    """The games, whatever the order of their rows. Raises UnreadableError before it gives any.

    `rules` may leave out the rule set, and `day_first` be None, if the sheet leaves no doubt.
    """
    size = max(file.seek(0, 2), 1)
    delimiter, shape = find_shape(file, Yacht.from_rules(rules).ruleset)

    def lines(done: float) -> Iterator[Line]:
        return shape(rows_of(file, delimiter, lambda: progress(done + file.tell() / size / 8)))

    survey = _Survey()
    for line in lines(0):
        survey.add(line)
    rules, order = survey.rules(rules), survey.day_first() if day_first is None else day_first

    def keyed(line: Line) -> tuple[object, ...]:
        # Numbers may start again each day, so the day is part of what tells games apart.
        when, label = date_in(line.date, order), _label(line.game)
        return (when.date().isoformat() if when else line.date, len(label), label), *line

    done = 0
    for (_, _, label), found in groupby(sorted_on_disk(map(keyed, lines(1 / 8))), lambda x: x[0]):
        own = [Line(*item[1:]) for item in islice(found, MOST_LINES)]
        yield WrittenGame(label, date_in(own[0].date, order), own, rules)
        done += len(own)
        progress(1 / 4 + done / survey.lines * 3 / 4)


@lru_cache(64)
def _label(game: str) -> str:
    return str(points_in(game) or tidy(game))


def game_of(written: WrittenGame, seats: int) -> Yacht:
    """The rules that a game was played by. Raises UnreadableError."""
    first = written.lines[0]
    if not first.rules:
        return _yacht(json.dumps(written.rules), seats)
    try:
        own = {**json.loads(unescaped(first.house_rules) or "{}"), "rules": first.rules}
    except (ValueError, TypeError, RecursionError) as error:
        raise UnreadableError(msg("Its house rules are not as Rollwise wrote them.")) from error
    rules = own if first.house_rules else written.rules | own
    return _yacht(json.dumps(rules), seats, written.is_exported)


@lru_cache(64)
def _yacht(rules: str, seats: int, is_stored: bool = False) -> Yacht:
    read = Yacht.from_stored_rules if is_stored else Yacht.from_rules
    return read(json.loads(rules), seats)


class _Survey:
    """What only the whole sheet can tell."""

    def __init__(self) -> None:
        self.lines = 0
        #: Those of the lines that do not name their own rules.
        self._headings: dict[str, None] = {}
        #: For each order, a date that can only be in it; for None, one that is in doubt.
        self._dates: dict[bool | None, Line] = {}

    def add(self, line: Line) -> None:
        self.lines += 1
        if not line.rules and len(self._headings) < _MOST_HEADINGS:
            self._headings.update((heading, None) for heading, _ in line.cells)
        one, other = date_in(line.date, True), date_in(line.date, False)
        if one != other:
            self._dates.setdefault(None if one and other else bool(one), line)

    def rules(self, given: Json) -> Json:
        if not self.lines:
            raise UnreadableError(msg("This sheet has a header, but no points under it."))
        if not self._headings:
            return given
        if "rules" not in given:
            return given | {"rules": rule_set_of(self._headings)}
        game = Yacht.from_rules(given)
        if missing := missing_boxes(self._headings, game.ruleset):
            problem = msg(
                "This sheet has no points for {boxes}, which a card of {rules} needs.",
                boxes=listed(missing, "or"),
                rules=game.heading,
            )
            raise UnreadableError(problem, field="rules")
        return given

    def day_first(self) -> bool:
        doubt = self._dates.get(None)
        if doubt and (True in self._dates) == (False in self._dates):
            problem = msg(
                "Row {row} has the date {date}. Say whether the day or the month comes first.",
                row=doubt.row,
                date=quote(doubt.date),
            )
            raise UnreadableError(problem, field="dates")
        return True in self._dates
