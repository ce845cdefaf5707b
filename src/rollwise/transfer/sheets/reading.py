"""Grouping a sheet's rows into games, and finding its rules and how it writes dates."""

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
from rollwise.transfer.sheets.layouts import CardPart, find_layout
from rollwise.transfer.sheets.rows import rows_of
from rollwise.transfer.sheets.sorting import sorted_on_disk

_MOST_HEADINGS = 500
#: The most parts that are read of one game, to bound memory. Eight real cards have far fewer.
MOST_PARTS = 2000


class WrittenGame(NamedTuple):
    """One game as the sheet has it, not yet checked."""

    #: Its number or name in the sheet, normalised so that "01" is "1". Empty for a game on paper.
    label: str
    when: datetime | None
    parts: list[CardPart]
    #: The sheet's rules, which apply unless the game's rows name their own.
    rules: Json

    @property
    def is_exported(self) -> bool:
        """Whether Rollwise exported this game: it names its rules, and its label is a game id."""
        return bool(self.parts[0].rules and len(self.label) >= 12 and ID.fullmatch(self.label))


def read_games(
    text: IO[str],
    rules: Json,
    day_first: bool | None,
    share_read: Callable[[], float],
    progress: Callable[[float], object],
) -> Iterator[WrittenGame]:
    """The games, whatever the order of their rows. Any UnreadableError comes before the first.

    `rules` may leave out the rule set, and `day_first` be None, if the sheet makes them clear.
    The file is read twice: first for an overview, and then to sort its rows into games. Each
    reading is an eighth of `progress`, and `share_read` tells how far through the file it is.
    """
    delimiter, layout = find_layout(text, Yacht.from_rules(rules).ruleset)

    def parts(done: float) -> Iterator[CardPart]:
        return layout(rows_of(text, delimiter, lambda: progress(done + share_read() / 8)))

    overview = _Overview()
    for part in parts(0):
        overview.add(part)
    rules, order = overview.rules(rules), overview.day_first() if day_first is None else day_first

    def keyed(part: CardPart) -> tuple[object, ...]:
        # Game numbers may restart each day, so a game is identified by its day and its label.
        when, label = date_in(part.date, order), _label(part.game)
        return (when.date().isoformat() if when else part.date, len(label), label), *part

    done = 0
    for (_, _, label), found in groupby(sorted_on_disk(map(keyed, parts(1 / 8))), lambda x: x[0]):
        own = [CardPart(*item[1:]) for item in islice(found, MOST_PARTS)]
        yield WrittenGame(label, date_in(own[0].date, order), own, rules)
        done += len(own)
        progress(1 / 4 + done / overview.parts * 3 / 4)


@lru_cache(64)
def _label(game: str) -> str:
    return str(points_in(game) or tidy(game))


def game_of(written: WrittenGame, seats: int) -> Yacht:
    """The rules that a game was played by. Raises UnreadableError."""
    first = written.parts[0]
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


def _refuse_if_one_game(unnamed: CardPart, named: CardPart) -> None:
    """Rows above the first named game may be its other players, or a game of their own."""
    if unnamed.date in ("", named.date) and unnamed.player != named.player:
        problem = msg("Row {row} does not say which game it belongs to.", row=unnamed.row)
        raise UnreadableError(problem)


class _Overview:
    """What takes the whole sheet to find out: its rule set, and whether dates are day-first."""

    def __init__(self) -> None:
        self.parts = 0
        #: The sheet's first row, for as long as no row has named a game.
        self._unnamed: CardPart | None = None
        #: The headings in the rows that do not name their own rules.
        self._headings: dict[str, None] = {}
        #: Under True, a row whose date can only be day-first; under False, one that can only be
        #: month-first; and under None, one that can be either.
        self._dates: dict[bool | None, CardPart] = {}

    def add(self, part: CardPart) -> None:
        if part.game and self._unnamed:
            _refuse_if_one_game(self._unnamed, part)
            self._unnamed = None
        elif not part.game and not self.parts:
            self._unnamed = part
        self.parts += 1
        if not part.rules and len(self._headings) < _MOST_HEADINGS:
            self._headings.update((heading, None) for heading, _ in part.cells)
        one, other = date_in(part.date, True), date_in(part.date, False)
        if one != other:
            self._dates.setdefault(None if one and other else bool(one), part)

    def rules(self, given: Json) -> Json:
        if not self.parts:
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
        ambiguous = self._dates.get(None)
        if ambiguous and (True in self._dates) == (False in self._dates):
            problem = msg(
                "Row {row} has the date {date}. Say whether the day or the month comes first.",
                row=ambiguous.row,
                date=quote(ambiguous.date),
            )
            raise UnreadableError(problem, field="dates")
        return True in self._dates
