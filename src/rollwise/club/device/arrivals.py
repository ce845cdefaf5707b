"""Merging a club's entries into a device's history, and noting what need not be sent back."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from rollwise.club.clashes import Clash, clashes, read_clash
from rollwise.club.device.ledger import Ledger
from rollwise.club.kinds import ITEM_TYPES, item_type
from rollwise.club.protocol import ClubEntry, FinalScores
from rollwise.games.errors import StaleVersionError, UnreadableError
from rollwise.match import Event, export
from rollwise.match.kinds import new_match
from rollwise.match.log import PLAY
from rollwise.people.store import Summary
from rollwise.people.summaries import METHOD
from rollwise.solvers import Progress
from rollwise.tables import bin
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.room import new_row
from rollwise.tables.store import Change, NewTable, Selection, TableRow, stamps_sum
from rollwise.tables.table import Table
from rollwise.text.messages import joined, msg
from rollwise.transfer import backup
from rollwise.transfer.copies import copy_at, copy_of
from rollwise.transfer.deleting import read_deleted
from rollwise.transfer.import_report import Report
from rollwise.transfer.importer import Importer
from rollwise.transfer.items import Items
from rollwise.transfer.records import export_json

_SECTIONS: dict[str, backup.Section] = {
    "person": "persons",
    "practice": "practice",
    "rules": "named_rules",
}


class Arrivals:
    """`new_importer` is called again after persons have come, since an importer reads them once."""

    def __init__(
        self,
        ledger: Ledger,
        new_importer: Callable[[], Importer],
        progress: Progress,
    ) -> None:
        self.ledger, self._store, self._owner = ledger, ledger.store, ledger.owner
        self._new_importer, self._progress = new_importer, progress
        #: For the ledger: the revision of what is now just as it came, and None for the rest.
        self.revisions: dict[str, str | None] = {}
        #: The tables that are new or changed.
        self.games: set[str] = set()
        #: Whether more has changed than games in play.
        self.changes_the_book = False
        #: Those that this device had not heard of.
        self.clashes: list[Clash] = []
        #: Why an entry could not be taken in, if one could not.
        self.problem: str | None = None
        self._private: dict[str, str] = {}
        self._summaries: dict[str, list[Summary]] = {}

    def take(self, entries: Sequence[ClubEntry], hears_clashes: bool = True) -> None:
        if not entries:
            return
        if simple := [each for each in entries if each["kind"] in _SECTIONS]:
            self._take_items(simple)
        importer, self._private = self._new_importer(), self.ledger.private.read()
        if importer.visitor and any(each["kind"] == "person" for each in simple):
            self._copy_out_misnamed(importer)
        new: dict[str, NewTable] = {}
        for entry in entries:
            self._progress(0)
            try:
                if entry["kind"] == "clash":
                    self._take_clash(read_clash(entry["value"]), hears_clashes)
                elif entry["kind"] == "deleted":
                    self._save(new)
                    self._take_deletion(importer, entry)
                elif entry["kind"] == "game":
                    self._take_game(importer, entry, new)
            except UnreadableError as error:
                self._cannot_read(error)
            except DamagedGameError as error:
                self.problem = error.message
        self._save(new)
        importer.flush()
        self._note_items(entries)

    def _cannot_read(self, error: UnreadableError) -> None:
        update = msg(
            "Something from the club cannot be taken in. Try updating Rollwise on this device."
        )
        self.problem = joined([update, error.message])

    # Items

    def _take_items(self, entries: Sequence[ClubEntry]) -> None:
        items = Items(self._new_importer(), Report(dry_run=False))
        for entry in entries:
            try:
                item_type(entry["kind"]).read(entry["value"])
                items.add(backup.Entry(_SECTIONS[entry["kind"]], entry["value"]))
            except UnreadableError as error:
                self._cannot_read(error)
        items.merge()
        self.changes_the_book = True

    def _take_clash(self, clash: Clash, is_told: bool) -> None:
        if clash.key not in self._store.items("clash", self._owner):
            self._store.keep_items("clash", self._owner, {clash.key: clash._asdict()})
            if is_told:
                self.clashes.append(clash)

    def _take_deletion(self, importer: Importer, entry: ClubEntry) -> None:
        gone = read_deleted(entry["value"])
        if list(importer.take_deletion(gone)):
            self.games.update(row.id for row in importer.rows_of(gone.id))
            self.changes_the_book = True

    def _note_items(self, entries: Sequence[ClubEntry]) -> None:
        for kind in ITEM_TYPES:
            if came := {_text(each["value"]) for each in entries if each["kind"] == kind}:
                same = (each for each in self.ledger.items(kind) if _text(each.value) in came)
                self.revisions |= {each.key: each.revision for each in same}

    # Games

    def _take_game(self, importer: Importer, entry: ClubEntry, new: dict[str, NewTable]) -> None:
        document = export.from_json(entry["value"])
        if (id := document.id or "") in new:
            self._save(new)
        row = self.ledger.row(id)
        is_new = not (row or importer.was_deleted(id))
        # A server replays what its visitors bring, since they could have changed it on the way.
        final = entry.get("final") if is_new and not importer.visitor else None
        if final and (table := _finished(importer, document, final)):
            new[id] = table
            summaries = entry.get("summaries", {}).get(str(METHOD), [])
            if len(summaries) == len(document.seats):
                self._summaries[id] = summaries
            return
        self._save(new)
        if row and self._is_same(row, document):
            self._note_same(row)
            return
        if row and row.online and row.over and importer.visitor:
            self._copy_out(importer, row)
        while True:
            with suppress(StaleVersionError):  # Somebody has just made an entry here.
                self._merge(importer, document)
                return

    def _merge(self, importer: Importer, document: export.Document) -> None:
        before = {row.id: row for row in importer.rows_of(document.id)}
        for row in before.values():
            if not row.is_pad or self._played(row) == document.events[: row.version]:
                continue
            copies = copy_at(Table(self._store, row), importer.persons), copy_of(document)
            for clash in clashes(document.id or "", *copies):
                self._take_clash(clash, is_told=True)
        id, outcome, _ = importer.take_export(document)
        importer.flush()
        if outcome in ("gone", "stays deleted") and not importer.rows_of(document.id):
            return
        row = self._store.row(id)
        self.revisions[id] = None
        if self._is_same(row, document):
            self._note_same(row)
        if row != before.get(id):
            self.games.add(id)
            self.changes_the_book |= row.over or bool(row.binned)

    def _copy_out(self, importer: Importer, row: TableRow) -> None:
        """A visitor may not mend an online table, so they get a copy of it in its place."""
        own = export_json(Table(self._store, row), importer.persons, self._owner)
        held = {each for each in self._store.seat_tokens(row.id) if each[0] == self._owner}
        copy = copy_of(export.from_json(json.loads(json.dumps(own))))
        added = importer.add_game(copy, row.id, restore=False)
        importer.flush()
        self._store.save(Change(row.id, None, revoked=held))
        if row.id in self._private:
            self._private[added.id] = row.revision
            self.ledger.private.note({added.id: row.revision})

    def _copy_out_misnamed(self, importer: Importer) -> None:
        """A rename cannot reach another player's seat at an online table, but it can in a copy."""
        persons, online = importer.persons, Selection(("over",), online=True, held_by=self._owner)
        for row in self._store.rows(online):
            seats = persons.identified(row.seats)
            if any(persons.name_of(seat.person, seat.name) != seat.name for seat in seats):
                self._copy_out(importer, row)

    def _note_same(self, row: TableRow) -> None:
        """A game that is just as the club has it has nothing left to keep private."""
        self.revisions[row.id] = row.revision
        if row.id in self._private:
            self.ledger.private.note({row.id: None})

    def _is_same(self, row: TableRow, document: export.Document) -> bool:
        """Whether a table holds just what came. Its names are the persons' affair."""
        stamps = stamps_sum(
            document.started or 0, document.coaching, document.details.changed, document.seats
        )
        return stamps == row.stamps and document.events == self._played(row)

    def _played(self, row: TableRow) -> list[Event]:
        return [each for each in self._store.events(row.id, 0, row.version) if each.kind in PLAY]

    def _save(self, new: dict[str, NewTable]) -> None:
        if new:
            self._store.save(*new.values())
            self._store.keep_summaries(METHOD, self._summaries)
            self._summaries = {}
            self.changes_the_book = True
        self.revisions |= {id: table.row.revision for id, table in new.items()}
        self.games.update(new)
        new.clear()


def _text(item: object) -> str:
    return json.dumps(item, sort_keys=True)


def _finished(importer: Importer, document: export.Document, final: FinalScores) -> NewTable | None:
    """A finished game's table, made without a replay: that would take a new phone a minute.

    The server has replayed it, and it is replayed here when it is opened.
    """
    game, seats, details = document.game, document.seats, document.details
    is_deleted = bin.is_deleted(details.changed, seats, document.events)
    is_sound = len(final["scores"]) == len(seats) and {*final["winners"]} <= {*range(len(seats))}
    if is_deleted or not (is_sound and document.id and document.started):
        return None
    persons, events = importer.persons, [event for _, event in document.log()]
    row = new_row(
        new_match(game, seats, document.dice),
        id=document.id,
        seats=persons.up_to_date(seats, final["scores"]),
        version=len(events),
        status="over",
        to_move=None,
        record="",
        hosted=importer.is_hosted,
        started=document.started,
        updated=min(document.updated or document.started, time.time()),
        coaching=document.coaching,
        **final,
        **details._asdict(),
    )
    return NewTable(row, events, importer.seat_tokens(row.people))
