"""Storing imported games: each is merged with any copy that is here, and the result is kept."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Json
from rollwise.match.dice import CheckableDice
from rollwise.match.export import Document
from rollwise.match.log import PLAY
from rollwise.people.owners import OWNER
from rollwise.people.persons import Persons
from rollwise.people.store import PeopleStore, Summary
from rollwise.people.summaries import keep_summaries, results_of
from rollwise.tables.errors import TableExistsError
from rollwise.tables.player import Player
from rollwise.tables.room import Room, new_row
from rollwise.tables.store import Change, NewTable, SeatToken, TableRow
from rollwise.tables.table import Table
from rollwise.transfer.copies import copy_at, copy_of, named, restored
from rollwise.transfer.deleting import Deleted, deleted_games
from rollwise.transfer.finding import Finder, digest
from rollwise.transfer.merge import Copy, is_same_game, merge
from rollwise.transfer.updating import Outcome, change_to, outcome_of

_BATCH_GAMES, _BATCH_EVENTS = 100, 10_000


class Imported(NamedTuple):
    #: The id of its table here.
    id: str
    outcome: Outcome
    #: The game as it now is.
    copy: Copy


def import_game(store: PeopleStore, document: Document) -> tuple[Table, Outcome]:
    """Import one game, even if it was deleted here, and give its table. Raises UnreadableError."""
    importer = Importer(store, restore=True)
    id, outcome, _ = importer.take_export(document)
    importer.flush()
    return Table(store, store.row(id)), outcome


class Importer:
    """Imports games for one person. It stores them in batches, so call `flush` at the end.

    On a server, `tokens` are the token hashes that get the people's seats, and `visitor` is the
    importing person's token hash unless they own the server. `admit` is called before anything
    new is added, and may raise to refuse it.
    """

    def __init__(
        self,
        store: PeopleStore,
        tokens: Sequence[str] = (),
        visitor: str | None = None,
        admit: Callable[[], object] = lambda: None,
        *,
        restore: bool = False,
        dry_run: bool = False,
        from_club: bool = False,
    ) -> None:
        self._from_club = from_club
        self.store, self._tokens, self.visitor, self._admit = store, tokens, visitor, admit
        #: Whether games that were deleted here come back; and whether nothing is to be stored.
        self.restore, self.dry_run = restore, dry_run
        self.player = Player(Room(store), visitor, is_owner=visitor is None)
        #: Who gets the persons, the practice and the named rules that come with the games.
        self.owner = visitor or OWNER
        self._finder, self.persons = Finder(store, visitor), Persons.of(store, self.owner)
        self._deleted = deleted_games(store, self.owner)
        #: How many new games have been stored.
        self.stored = 0
        # What the next `flush` will store.
        self._new: dict[str, NewTable] = {}
        self._new_events = 0
        self._new_summaries: dict[str, list[Summary]] = {}
        self._new_deleted: dict[str, Json | None] = {}

    @property
    def is_hosted(self) -> bool:
        return bool(self._tokens)

    def seat_tokens(self, seats: Iterable[int]) -> set[SeatToken]:
        return set(product(self._tokens, seats))

    # What a file can hold

    def take_unless_known(self, document: Document, in_bin: bool) -> Imported | None:
        """As `take_export`, but None, and quickly, if the game is stored just as it is exported."""
        rows = self.rows_of(document.id)
        return None if self._is_stored(document, rows) else self._take(document, rows, in_bin)

    def take_export(self, document: Document) -> Imported:
        """Import an exported game. Raises UnreadableError."""
        return self._take(document, self.rows_of(document.id), in_bin=False)

    def _is_stored(self, document: Document, rows: list[TableRow]) -> bool:
        """It compares the logs, and replays neither."""
        if len(rows) != 1 or (row := rows[0]).binned or row.version < len(document.events):
            return False
        seats = self.persons.up_to_date(row.seats, row.scores)
        if not any(seat.person for seat in document.seats):  # Earlier releases wrote only names.
            seats = tuple(seat._replace(person="", changed=0) for seat in seats)
        stored = row.game, row.rules, row.coaching, row.details, seats, round(row.started, 6)
        game, started = document.game, document.started
        given = game.name, game.stored_rules, document.coaching, document.details, document.seats
        if stored != (*given, started):
            return False
        log = self.store.events(row.id, 0, row.version)
        return document.events == [event for event in log if event.kind in PLAY]

    def _take(self, document: Document, rows: list[TableRow], in_bin: bool) -> Imported:
        copy, restore = copy_of(document), self.restore and not in_bin
        own = [Table(self.store, row) for row in rows]
        if document.id and not own:
            return self.add_game(copy, document.id, restore)
        if self._is_on_course(own, copy) and (found := self._merge(own, copy, restore)):
            return found
        self.flush()
        for id in self._finder.other_ids(document, copy):
            if not (tables := self._tables(id)):
                # No table here took the same course. It is a new course, or else another game.
                return self._merge(own, copy, restore) or self.add_game(copy, id, restore)
            if self._is_on_course(tables, copy) and (found := self._merge(tables, copy, restore)):
                return found
        raise AssertionError("a 96-bit hash named another game")

    def take_deletion(self, gone: Deleted) -> Iterator[Copy]:
        """Take in a game that was deleted for good. Yields the courses that it puts in the bin."""
        if not (tables := self._tables(gone.id)):
            self._remember(gone)
        for table in (each for each in tables if self.player.may_mend(each.row)):
            was = copy_at(table, self.persons)
            self.save(change_to(table, was, now := gone.applied_to(was)))
            if now.is_deleted and not was.is_deleted:
                yield now

    def rows_of(self, id: str | None) -> list[TableRow]:
        """Every course of the game that a file knows by this id."""
        if not id:
            return []
        if self._finder.id_here(id) in self._new:
            self.flush()
        return self._finder.rows(id)

    def was_deleted(self, id: str) -> bool:
        return id in self._deleted

    def _tables(self, id: str) -> list[Table]:
        return [Table(self.store, row) for row in self.rows_of(id)]

    # A game that is here

    def _is_on_course(self, tables: Sequence[Table], copy: Copy) -> bool:
        here = (copy_at(table, self.persons) for table in tables)
        return any(copy.begins(each) or each.begins(copy) for each in here)

    def _merge(self, tables: Sequence[Table], copy: Copy, restore: bool) -> Imported | None:
        """Bring a stored game up to date with a copy. None if they must be separate games."""
        here = {table: named(copy_at(table, self.persons), self.persons) for table in tables}
        if not here or not all(is_same_game(each, copy) for each in here.values()):
            return None
        known = next((table for table, each in here.items() if copy.begins(each)), None)
        if not all(self.player.may_mend(table.row) for table in tables):
            return Imported(known.id, "known", copy) if known else None
        if not known and not all(self._may_carry_on(*each, copy) for each in here.items()):
            return None
        try:
            courses = merge([*here.values(), copy])
        except IllegalMoveError as error:
            raise UnreadableError(error.message) from error
        found = None
        for course in courses:
            is_imported = copy.is_part_of(course)
            now = named(restored(course) if restore and is_imported else course, self.persons)
            own = [(table, here.pop(table)) for table in list(here) if here[table].is_part_of(now)]
            for table, was in own:
                self.save(change_to(table, was, now))
            if not own:
                found = self._add_course(now, tables)
            elif is_imported and (found is None or not now.is_deleted):
                found = Imported(own[0][0].id, outcome_of(own[0][1], now, copy), now)
        return found

    def _may_carry_on(self, table: Table, here: Copy, copy: Copy) -> bool:
        if table.row.online or table.match.real_dice != copy.match.real_dice:
            return False
        if self._from_club and not isinstance(copy.match.dice, CheckableDice):
            return True  # Another device took over, and the game no longer claims checkable dice.
        # A visitor must not replace the server's dice with their own.
        return not (
            self.visitor and isinstance(here.match.dice, CheckableDice) and here.begins(copy)
        )

    # A game that is not

    def _add_course(self, course: Copy, others: Sequence[Table]) -> Imported:
        first = others[0].row
        shared = first.shared_id or first.id
        self.save(*(Change(table.id, None, fields={"shared_id": shared}) for table in others))
        id = digest(json.dumps([self.visitor, shared, course.moves]))[:12]
        imported = self._add_table(course, id, shared_id=shared, origin=first.origin)
        self.flush()
        return imported

    def add_game(self, copy: Copy, id: str, restore: bool) -> Imported:
        id_here, gone = self._finder.id_here(id), self._deleted.get(id)
        [now] = merge([gone.applied_to(copy) if gone else copy])
        now = named(restored(now) if restore else now, self.persons)
        if gone and now.is_deleted:
            self._remember(Deleted(id, now.stamp("deleted"), len(now.moves)))
            return Imported(id_here, "gone" if copy.is_deleted else "stays deleted", now)
        if gone:
            del self._deleted[id]
            self._new_deleted[id] = None
        return self._add_table(now, id_here, origin=id if self.visitor else None)

    # Storing

    def _add_table(self, copy: Copy, id: str, **other_ids: str | None) -> Imported:
        imported = Imported(id, "gone" if copy.is_deleted else "added", copy)
        if self.dry_run:
            return imported
        self._admit()
        match, now = copy.match, time.time()
        row = new_row(
            match,
            id=id,
            record="" if match.over else None,
            hosted=self.is_hosted,
            started=copy.started,
            updated=min(copy.updated or copy.started, now),
            coaching=copy.coaching,
            binned=now if copy.is_deleted else None,
            **copy.details._asdict(),
            **other_ids,
        )
        self._new[id] = NewTable(row, match.events, self.seat_tokens(match.people))
        if match.over:  # The statistics can then show its results without a replay.
            self._new_summaries[id] = results_of(match)
        self._new_events += row.version
        if len(self._new) >= _BATCH_GAMES or self._new_events >= _BATCH_EVENTS:
            self.flush()
        return imported

    def save(self, *changes: Change | None) -> None:
        if not self.dry_run and any(changes):
            self.store.save(*filter(None, changes))

    def _remember(self, gone: Deleted) -> None:
        earlier = self._deleted.get(gone.id)
        if not (earlier or self.dry_run):
            self._admit()
        self._deleted[gone.id] = both = gone.merged(earlier)
        if both != earlier:
            self._new_deleted[gone.id] = both._asdict()
        if len(self._new_deleted) >= _BATCH_GAMES:
            self.flush()

    def flush(self) -> None:
        batch, summaries, deleted = self._new.values(), self._new_summaries, self._new_deleted
        self._new, self._new_summaries, self._new_deleted, self._new_events = {}, {}, {}, 0
        if deleted and not self.dry_run:
            self.store.keep_items("deleted", self.owner, deleted)
        if not batch:
            return
        try:
            self.store.save(*batch)
            self.stored += len(batch)
            keep_summaries(self.store, summaries)
        except TableExistsError:  # Another process has just imported some of the same games.
            for new in batch:
                with suppress(TableExistsError):
                    self.store.save(new)
                    self.stored += 1
