"""Reading all of a sheet's games, so that every doubt comes up before anything is stored."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import IO

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.head_starts import HEAD_STARTS
from rollwise.games.parsing import quote
from rollwise.games.yacht import Yacht
from rollwise.match.export import ID
from rollwise.match.seats import name_key
from rollwise.solvers import Progress
from rollwise.text.messages import listed, msg
from rollwise.transfer.finding import digest
from rollwise.transfer.problems import Problem
from rollwise.transfer.sheets import grid
from rollwise.transfer.sheets.answers import ACCEPT, Answers, DateOrder, DoubtError
from rollwise.transfer.sheets.block import TabReader
from rollwise.transfer.sheets.blocks import blocks_of
from rollwise.transfer.sheets.checking import Checker, left_out
from rollwise.transfer.sheets.copies import copies_among
from rollwise.transfer.sheets.dates import DateOrders, year_in
from rollwise.transfer.sheets.game import SheetGame, yacht_of
from rollwise.transfer.sheets.headings import Headings
from rollwise.transfer.sheets.joining import Joiner
from rollwise.transfer.sheets.lines import Lines
from rollwise.transfer.sheets.passed_over import PassedOver
from rollwise.transfer.sheets.rule_sets import missing_boxes, rule_set_of, titles
from rollwise.transfer.sheets.runs import Run, runs_of
from rollwise.transfer.sheets.sorting import OnDisk, sorted_on_disk

#: The titles of tabs that hold no games beside other tabs, although they may look like cards.
_NOT_GAMES = re.compile(
    r"\b(?:stat(?:s|isti\w*)?|summary|averages?|template|vorlage|mall|통계|tilastot|re[ck]ord[se]?"
    r"|bests?|bestwerte|worst|high ?scores?|example|beispiel|exempel|exemple|modèle|moyennes?)\b",
    re.IGNORECASE,
)
_MOST_BOXES, _FEWEST_BOXES = 200, 9


class SheetReader:
    """`scratch` gives a temporary file. Any method may raise UnreadableError or DoubtError."""

    def __init__(
        self, answers: Answers, passed_over: PassedOver, scratch: Callable[[], IO[bytes]]
    ) -> None:
        self._answers, self._passed_over, self._scratch = answers, passed_over, scratch
        self._headings = Headings(Yacht.from_rules(answers.rules).ruleset, answers.columns)
        self._dates, self._tabs = DateOrders(), list[str]()
        #: For each block: the boxes that have points in it, and the title that it stands under.
        self._blocks: list[tuple[frozenset[str], str]] = []
        #: The order that the dates were read in, if that made a difference.
        self.date_order: DateOrder | None = None

    def games(self, tabs: list[grid.Tab], progress: Progress) -> OnDisk[SheetGame]:
        """In the sheet's order. `progress` is of the work after the tabs have been read."""
        self._tabs = [tab.name for tab in tabs]
        cells = {at: text for at, text in self._answers.cells.items() if text != ACCEPT}
        runs = OnDisk(self._scratch(), self._runs(grid.corrected(tabs, cells)))
        order = self._answers.dates or self._dates.settled()
        self.date_order = order if self._dates.matter else None
        joiner = Joiner(self._answers, order)
        in_order = sorted_on_disk(self._scratch(), runs, joiner.key)
        checked = self._checked(joiner, in_order, progress)
        games = sorted_on_disk(self._scratch(), checked, lambda game: game.order)
        for heading in self._headings.unmet:  # It may be a slip of the keyboard.
            self._passed_over.add("not there", "", heading)
        if not games:
            raise self._nothing_found()
        return OnDisk(self._scratch(), _with_ids(self._without_copies(games)))

    def _runs(self, tabs: Iterable[grid.Tab]) -> Iterator[Run]:
        numbers, known = count(), dict[frozenset[str], frozenset[str]]()
        has_others = not all(map(_NOT_GAMES.search, self._tabs))
        for name, rows in tabs:
            label = self._headings.label(name)
            is_skipped = has_others and _NOT_GAMES.search(name)
            if label.role == "ignored" if label.is_given else is_skipped:
                continue
            tab = TabReader(
                name, self._headings, self._passed_over, self._answers, name, year_in(name)
            )
            for block in blocks_of(tab, rows):
                filled: set[str] = set()
                for run in runs_of(Lines(tab, block, len(self._blocks)), self._answers):
                    if "rules" not in run.about and len(filled) < _MOST_BOXES:
                        filled |= _boxes_of(run, are_filled=True)
                    if run.date:
                        self._dates.add(grid.place(name, run.date.row), run.date.text)
                    run.order = next(numbers)
                    yield run
                boxes = frozenset(filled)
                self._blocks.append((known.setdefault(boxes, boxes), tab.title))

    def _checked(
        self, joiner: Joiner, runs: OnDisk[Run], progress: Progress
    ) -> Iterator[SheetGame]:
        cells = self._answers.cells
        accepted = {grid.address(*grid.parse_address(at)) for at in cells if cells[at] == ACCEPT}
        checker = Checker(self._answers, accepted, self._headings, self._passed_over)
        every_box = frozenset[str]().union(*{boxes for boxes, _ in self._blocks})
        for done, run in enumerate(joiner.games(runs)):
            progress(done / len(runs))
            game = _unchecked(run, joiner)
            is_doubted = len(self._tabs) > 1 and not self._headings.label(run.tab).is_given
            if is_doubted and self._is_statistics(run, game, every_box):
                continue
            try:
                yacht = self._rules_of(run, game, every_box)
            except DoubtError:
                raise
            except UnreadableError as error:
                yield left_out(game, error.message)
                continue
            if found := checker.checked(game, run, yacht, is_doubted):
                yield found

    def _is_statistics(self, run: Run, game: SheetGame, every_box: frozenset[str]) -> bool:
        """Beside other tabs' cards, a few boxes are no game, and nor are totals with no date."""
        boxes = self._blocks[run.block][0] | _boxes_of(run)
        has_few = len(boxes) < min(len(every_box), _FEWEST_BOXES) and "rules" not in run.about
        return has_few and bool(boxes or not game.when)

    def _rules_of(self, run: Run, game: SheetGame, every_box: frozenset[str]) -> Yacht:
        given = self._answers.rules
        if own := run.about.get("rules"):
            try:
                house = {**json.loads(run.about.get("house rules", "{}")), "rules": own}
            except (ValueError, TypeError, RecursionError) as error:
                problem = msg("Its house rules are not as Rollwise wrote them.")
                raise UnreadableError(problem) from error
            if isinstance(by_name := house.get(HEAD_STARTS), dict):
                house[HEAD_STARTS] = _head_starts(by_name, run)
            rules = house if "house rules" in run.about else given | house
            return yacht_of(json.dumps(rules), None, game.has_own_id)
        filled, title = self._blocks[run.block]
        filled |= _boxes_of(run, are_filled=True)
        printed = filled | _boxes_of(run)
        if "rules" in given:
            yacht = yacht_of(json.dumps(given))
            if filled and (missing := missing_boxes(printed, yacht.ruleset)):
                problem = msg(
                    "This sheet has no points for {boxes}, which a card of {rules} needs.",
                    boxes=listed(missing, "or"),
                    rules=yacht.heading,
                )
                raise DoubtError(problem, "rules", titles())
            return yacht
        # A form may have boxes that this family never fills, or a game some that are still open.
        with suppress(DoubtError):
            return yacht_of(json.dumps(given | {"rules": rule_set_of(filled, title)}))
        return yacht_of(json.dumps(given | {"rules": rule_set_of(printed or every_box, title)}))

    def _without_copies(self, games: OnDisk[SheetGame]) -> Iterator[SheetGame]:
        copies, used = copies_among(games) if len(self._tabs) > 1 else set(), set()
        for game in games:
            if game.order in copies and not self._headings.label(game.tab).is_given:
                self._passed_over.add("copy", game.tab, game.tab)
            else:
                used.add(game.tab)
                yield game
        for tab in (tab for tab in self._tabs if tab not in used):
            self._passed_over.whole_tab(tab)

    def _nothing_found(self) -> UnreadableError:
        for tab in filter(_NOT_GAMES.search, self._tabs):
            self._passed_over.whole_tab(tab)
        if self._blocks:
            return DoubtError(msg("This sheet has a header, but no points under it."), "columns")
        problem = msg(
            "This sheet has no header that can be read. It needs the boxes' names, across a row or "
            "down a column, or else players with their totals."
        )
        return DoubtError(problem, "columns")


def _head_starts(by_name: Json, run: Run) -> list[object]:
    """In the order of a game's rows. Raises UnreadableError."""
    for name in by_name:
        if name_key(name) not in run.cards:
            raise UnreadableError(
                msg(
                    "Its house rules give a head start to {name}, who has no row.", name=quote(name)
                )
            )
    points = {name_key(name): each for name, each in by_name.items()}
    return [points.get(key, 0) for key in run.cards] if points else []


def _boxes_of(run: Run, are_filled: bool = False) -> set[str]:
    cells = (cell for card in run.cards.values() for cell in card if cell.role == "box")
    return {cell.label for cell in cells if cell.text or not are_filled}


def _unchecked(run: Run, joiner: Joiner) -> SheetGame:
    when, problems = joiner.when(run), []
    if (cell := run.date) and not when:
        text = msg("{given} is not a date such as 2026-01-31.", given=quote(cell.text))
        where = None if cell.column is None else grid.address(run.tab, cell.row, cell.column)
        problems.append(Problem("date", text, cell.row, None, None, run.tab, where, cell.text))
    has_own_id = "rules" in run.about and len(run.label) >= 12 and bool(ID.fullmatch(run.label))
    game = SheetGame("", run.label, run.tab, run.row, run.order, when and when.at, problems)
    return game._replace(has_own_id=has_own_id)


def _with_ids(games: Iterable[SheetGame]) -> Iterator[SheetGame]:
    """Each sound game gets the id that the sheet gives it, or else a hash of what it says.

    Two devices that import one sheet must come to the same ids, so the hash must not change.
    """
    taken, day, number = Counter[str](), None, 0
    for game in games:
        day, number = game.day, number + 1 if game.day == day else 1
        points = [(card[:-1], card[-1]) for card in game.cards]
        cards = sorted(zip(map(name_key, game.names), points, strict=True))
        id = digest(json.dumps([game.label or str(number), day, cards]))[:16]
        id = game.label if game.has_own_id else id
        taken[id] += 1
        id = id if taken[id] == 1 else digest(f"{id} {taken[id]}")[:16]
        yield game._replace(id=id) if game.cards else game
