"""Storing imported games, so that importing the same game twice keeps one copy."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, Literal

from rollwise.match import Match
from rollwise.match.dice import CheckableDice, DiceSource
from rollwise.match.export import Document, played
from rollwise.match.pad import PadMatch
from rollwise.people.owners import OWNER
from rollwise.people.store import PeopleStore, Summary
from rollwise.people.summaries import METHOD, summaries_of
from rollwise.tables.errors import NoSuchTableError, TableExistsError
from rollwise.tables.room import Room, checked_seats, new_row
from rollwise.tables.store import NewTable, Selection
from rollwise.tables.table import Table, derived_fields

#: A game is new, or carries on one that is here, or is here already.
Outcome = Literal["added", "extended", "known"]
_BATCH_GAMES, _BATCH_EVENTS = 100, 10_000


def import_game(store: PeopleStore, document: Document) -> tuple[Table, Outcome]:
    """Import one game, and give its table. Raises UnreadableError."""
    importer = Importer(store)
    id, outcome = importer.take_export(document)
    importer.flush()
    return Room(store).table(id), outcome


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Importer:
    """Imports games for one person. It stores them in batches, so call `flush` at the end.

    On a server, `tokens` are the token hashes that get the people's seats, and `guest` is the
    importing person's token hash unless they own the server. `admit` is called before each new
    game is added, and may raise to refuse it.
    """

    def __init__(
        self,
        store: PeopleStore,
        tokens: Sequence[str] = (),
        guest: str | None = None,
        admit: Callable[[], object] = lambda: None,
    ) -> None:
        self.store, self._tokens, self._guest, self._admit = store, tokens, guest, admit
        #: Who gets the practice and the named rules that come with the games.
        self.owner = guest or OWNER
        self._waiting: dict[str, NewTable] = {}
        self._summaries: dict[str, list[Summary]] = {}

    def take_export(self, document: Document) -> tuple[str, Outcome]:
        """Import an exported game, and give its id here. Raises UnreadableError.

        If the game is here and the export has more moves, it is extended. If the two have
        different moves, the export is stored as another game, under a hash of its content.
        """
        match = document._replace(seats=checked_seats(document.game, document.seats)).replay()
        if isinstance(match.dice, CheckableDice) and (match.dice.seed is None or not match.over):
            match.dice = DiceSource()  # The secret seed stayed on the server.
        for id, table in self._candidates(self._ids_for(document, match)):
            if table is None:
                played_last = document.updated or document.started
                self._add(match, id, document.started, played_last, document.coaching)
                return id, "added"
            if outcome := self._extend(table, match, document):
                return id, outcome
        raise AssertionError("a 96-bit hash named another game")

    def _ids_for(self, document: Document, match: Match[Any]) -> Iterator[str]:
        """The ids to try: the export's own, those of any other copies of it here, then hashes."""
        if document.id:
            yield document.id
        if document.started:
            self.flush()
            begun_with_it = Selection(started=document.started, held_by=self._guest)
            for row in self.store.rows(begun_with_it, None, lambda _: None):
                if [seat.name for seat in row.seats] == match.names:
                    yield row.id
        game = match.game
        about = [document.id, document.started, game.name, game.stored_rules, match.names]
        content = digest(json.dumps([*about, played(match)], sort_keys=True))
        yield from (content[:12], content[:24])

    def take_cards(self, match: Match[Any], id: str, started: float) -> Outcome:
        """Import a game from a sheet. If it is already here, it keeps any later corrections."""
        id, table = next(self._candidates([id]))
        if table:
            return "known"
        self._add(match, id, started, started)
        return "added"

    def _candidates(self, ids: Iterable[str]) -> Iterator[tuple[str, Table | None]]:
        """Each id that the game may be stored under, with the table that already has it."""
        for id in ids:
            if self._guest is None:
                yield id, self._table(id)
                continue
            # An id is also a table's secret link, so a guest must not choose one, or use one to
            # change somebody else's game. A guest's ids are therefore hashed with their token.
            if self._guest_has_seat(id):
                yield id, self._table(id)
            own = digest(f"{self._guest} {id}")[:16]
            yield own, self._table(own)

    def _guest_has_seat(self, id: str) -> bool:
        try:
            return any(token == self._guest for token, _ in self.store.seat_tokens(id))
        except NoSuchTableError:
            return False

    def _table(self, id: str) -> Table | None:
        if id in self._waiting:
            self.flush()
        try:
            return Room(self.store).table(id)
        except NoSuchTableError:
            return None

    def _add(
        self,
        match: Match[Any],
        id: str,
        started: float | None,
        updated: float | None,
        coaching: bool = False,
    ) -> None:
        self._admit()
        row = new_row(match, id=id, record="" if match.over else None, hosted=bool(self._tokens))
        row = row._replace(started=started or row.started, coaching=coaching)
        row = row._replace(updated=min(updated or row.updated, row.updated))
        self._waiting[id] = NewTable(row, match.events, set(product(self._tokens, match.people)))
        if match.over and isinstance(match, PadMatch):
            # A pad needs no review, so this is quick, and saves the statistics a replay later.
            self._summaries[id] = summaries_of(match)
        events = sum(new.row.version for new in self._waiting.values())
        if len(self._waiting) >= _BATCH_GAMES or events >= _BATCH_EVENTS:
            self.flush()

    def flush(self) -> None:
        batch, summaries = self._waiting.values(), self._summaries
        self._waiting, self._summaries = {}, {}
        if not batch:
            return
        try:
            self.store.save(*batch)
            self.store.keep_summaries(METHOD, summaries)
        except TableExistsError:  # Another process has just imported some of the same games.
            for new in batch:
                with suppress(TableExistsError):
                    self.store.save(new)

    def _extend(self, table: Table, match: Match[Any], document: Document) -> Outcome | None:
        """Bring a stored game up to date with an export. None if they must be separate games."""
        ours, theirs = played(table.match), played(match)
        shared = min(len(ours), len(theirs))
        bots = [[seat.bot for seat in each.seats] for each in (table.match, match)]
        if table.match.game != match.game or bots[0] != bots[1] or ours[:shared] != theirs[:shared]:
            return None
        if len(theirs) == shared:
            return "known"
        if table.row.online or table.match.real_dice != match.real_dice:
            return None
        if self._guest and isinstance(table.match.dice, CheckableDice):
            return None  # A guest must not replace the server's dice with their own.
        fields = derived_fields(match, table.row.seats, match.state)
        fields |= {"dice": match.dice.as_json(), "record": "" if match.over else None}
        fields["coaching"] = table.row.coaching or document.coaching
        if document.updated:
            fields["updated"] = min(max(document.updated, table.row.updated), fields["updated"])
        new_events = [event for _, event in document._replace(events=theirs).log(shared)]
        helped = {at: {"assisted": True} for at, seat in enumerate(match.seats) if seat.assisted}
        table.save(table.change(events=new_events, fields=fields, seats=helped))
        return "extended"
