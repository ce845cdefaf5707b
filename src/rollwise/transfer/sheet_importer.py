"""Storing a sheet's games: each is added, or found to be here and brought up to date."""

from itertools import chain, count

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.pad.yacht import card_entry
from rollwise.match import Event
from rollwise.match.details import UNDATED, Details, day_of
from rollwise.match.dice import SheetDice, TotalsDice
from rollwise.match.kinds import new_match
from rollwise.match.seats import seated
from rollwise.solvers import Progress
from rollwise.tables import bin
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.store import TableRow
from rollwise.tables.table import Table
from rollwise.text.messages import msg
from rollwise.transfer.copies import copy_at, named, restored
from rollwise.transfer.finding import digest
from rollwise.transfer.import_report import Listed, Report
from rollwise.transfer.importer import Importer
from rollwise.transfer.merge import Copy
from rollwise.transfer.problems import Problem
from rollwise.transfer.sheets.answers import Answers
from rollwise.transfer.sheets.game import SheetGame
from rollwise.transfer.sheets.matching import Matcher
from rollwise.transfer.sheets.mending import Mender
from rollwise.transfer.sheets.names import Names
from rollwise.transfer.sheets.sorting import OnDisk
from rollwise.transfer.sheets.stored import SOURCES, content_id, is_untouched
from rollwise.transfer.updating import Outcome, change_to

#: Seconds between one game and the next of a day, which keeps them in the sheet's order.
_STEP = 1e-5


class SheetImporter:
    def __init__(self, importer: Importer, answers: Answers, report: Report) -> None:
        self._importer, self._answers, self._report = importer, answers, report
        self._names = Names(
            importer.store.names(importer.visitor), importer.persons, answers.people
        )
        #: By a game's id, the table that it is.
        self._tables: dict[str, TableRow] = {}

    def take(self, games: OnDisk[SheetGame], progress: Progress) -> None:
        """Raises DoubtError before anything is stored."""
        matcher = Matcher(self._importer.store, self._importer.visitor, self._answers)
        self._tables = matcher.tables_of(games, self._names.name_of, lambda: progress(0))
        for done, game in enumerate(games):
            progress(done / len(games))
            self._names.count(game.names)
            try:
                outcome = self._take(game) if game.id else None
            except (UnreadableError, IllegalMoveError, DamagedGameError) as error:
                outcome = None
                game.problems.append(Problem("unreadable", error.message, game.row, tab=game.tab))
            label = (game.day or "") if game.has_own_id else game.label
            if outcome:
                self._report.count(outcome, self._listed(game), is_always_listed=True)
                self._report.counts["undated"] += outcome == "added" and not game.when
                self._report.note(label, game.problems)
            else:
                self._report.leave_out(label, game.problems)
        self._importer.flush()
        self._report.people = self._names.as_json()

    def _listed(self, game: SheetGame) -> Listed:
        names = list(map(self._names.name_of, game.names))
        return Listed(game.yacht.heading, self._started(game), names, list(game.totals))

    def _started(self, game: SheetGame) -> float:
        # A forgotten game that was put in comes before the one that had its place.
        steps = game.order + (0.5 if self._tables else 1)
        return (game.when.timestamp() if game.when else UNDATED) + steps * _STEP

    def _copy(self, game: SheetGame) -> Copy:
        seats = seated(map(self._names.seat, game.names))
        match = new_match(game.yacht, seats, SheetDice() if game.has_cards else TotalsDice())
        for seat, (*boxes, last) in enumerate(game.cards):
            match.apply(Event("move", seat, card_entry(boxes, last) if boxes else f"total {last}"))
        started = self._started(game)
        return Copy(match, started, started, False, Details(game.note))

    def _take(self, game: SheetGame) -> Outcome:
        importer = self._importer
        row = self._tables.get(game.id)
        if not row and game.has_own_id:
            row = min(importer.rows_of(game.id), key=lambda row: bool(row.binned), default=None)
        if not row:
            return self._add(game)
        if row.binned and not importer.restore:
            return "stays deleted"
        if not row.binned and self._is_as_stored(game, row):
            return "known"
        if row.dice_source in SOURCES and importer.player.may_mend(row):
            return self._mend(game, Table(importer.store, row))
        if not set(game.totals) <= set(row.scores):
            text = msg("This game was played in Rollwise, so a sheet cannot change it.")
            game.problems.append(Problem("kept", text, game.row, tab=game.tab))
        importer.save(bin.restoring(row) if row.binned else None)
        return "added" if row.binned else "known"

    def _is_as_stored(self, game: SheetGame, row: TableRow) -> bool:
        """A quick test, which needs no replay: its id is a hash of all that the sheet says."""
        is_hashed = game.id == row.id_for(self._importer.visitor) and not game.has_own_id
        is_alike = game.note in ("", row.note) and game.day == day_of(row.started)
        has_answers = self._answers.people or not self._has_its_rules(game, row)
        return is_hashed and is_alike and is_untouched(row) and not has_answers

    def _has_its_rules(self, game: SheetGame, row: TableRow) -> bool:
        """Rules that were only worked out from the headings never replace a game's own."""
        return not self._answers.rules or game.yacht.stored_rules == row.rules

    def _add(self, game: SheetGame) -> Outcome:
        importer, names = self._importer, map(self._names.name_of, game.names)
        if importer.was_deleted(content_id(game.day, names, game.cards)) and not importer.restore:
            return "stays deleted"
        return importer.add_game(self._copy(game), game.id, importer.restore).outcome

    def _mend(self, game: SheetGame, table: Table) -> Outcome:
        importer, row = self._importer, table.row
        was, new = copy_at(table, importer.persons), self._copy(game)
        overrules = "sheet-is-right" in self._answers.assume
        mender = Mender(was, new, game, overrules)
        is_fuller = game.has_cards and row.dice_source == TotalsDice.source
        if is_fuller or not self._has_its_rules(game, row):
            if not game.has_own_id and (overrules or not mender.is_mended_by_hand):
                note = was.details.note or game.note
                return self._replace(row, new._replace(details=Details(note)), game)
            text = msg("It is stored under other rules, or as totals, and stays so.")
            game.problems.append(Problem("kept", text, game.row, tab=game.tab))
            return "known"
        mender.mend()
        is_unchanged = game.id == row.id_for(importer.visitor) and not game.has_own_id
        game.problems.extend([] if is_unchanged else mender.problems)
        change = change_to(table, was, named(restored(mender.copy), importer.persons))
        importer.save(change)
        return "added" if row.binned else "updated" if change else "known"

    def _replace(self, row: TableRow, new: Copy, game: SheetGame) -> Outcome:
        """A pad cannot change its rules, nor get boxes, so a new one takes its place."""
        importer = self._importer
        ids = chain([game.id], (digest(f"{game.id} {each}+")[:16] for each in count()))
        free = (id for id in ids if not (importer.was_deleted(id) or importer.rows_of(id)))
        importer.add_game(new, next(free), restore=False)
        importer.flush()
        importer.save(bin.deletion(importer.store, row))
        return "updated"
