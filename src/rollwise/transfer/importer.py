"""Bringing games into a room, each once however often it comes."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, Literal

from rollwise.games.game import Json
from rollwise.match import Match
from rollwise.match.dice import CheckableDice, DiceSource
from rollwise.match.export import Document, played
from rollwise.match.pad import PadMatch
from rollwise.people import attempts as progress
from rollwise.people.summaries import METHOD, summaries_of
from rollwise.tables.errors import NoSuchTableError, TableExistsError
from rollwise.tables.room import Room, checked_seats, new_row
from rollwise.tables.store import NewTable, SeatToken, Selection
from rollwise.tables.table import Table, derived_fields

Outcome = Literal["added", "extended", "known"]
_BATCH_GAMES, _BATCH_EVENTS = 100, 10_000


def import_game(room: Room, document: Document) -> tuple[Table, Outcome]:
    """Keep a game, once however often it is imported. Raises UnreadableError.

    A file that carries on a game that is here extends it. One that went another way is kept
    beside it, under an id made from its content.
    """
    importer = Importer(room)
    id, outcome = importer.take_export(document)
    importer.flush()
    return room.table(id), outcome


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Importer:
    """Takes games for one person, and stores them some at a time: `flush` at the end.

    With token hashes it is a server's, and they hold the seats. A `guest` is the token hash of
    somebody whose room it is not. `admit` is asked before a game is added, and may raise.
    """

    def __init__(
        self,
        room: Room,
        tokens: Sequence[str] = (),
        guest: str | None = None,
        admit: Callable[[], object] = lambda: None,
    ) -> None:
        self.room, self._tokens, self._guest, self._admit = room, tokens, guest, admit
        #: Whose shelves take the practice and the named rules that come with the games.
        self.shelf_owner = guest or progress.OWNER
        self._waiting: dict[str, NewTable] = {}
        self._summaries: dict[str, list[Json]] = {}

    def take_export(self, document: Document) -> tuple[str, Outcome]:
        """Raises UnreadableError."""
        match = document._replace(seats=checked_seats(document.game, document.seats)).replay()
        if isinstance(match.dice, CheckableDice) and (match.dice.seed is None or not match.over):
            match.dice = DiceSource()  # the seed stayed with the server
        for id, table in self._places(self._ids_for(document, match)):
            if table is None:
                played_last = document.updated or document.started
                self._add(match, id, document.started, played_last, document.coaching)
                return id, "added"
            if outcome := self._merge(table, match, document):
                return id, outcome
        raise AssertionError("a 96-bit hash named another game")

    def _ids_for(self, document: Document, match: Match[Any]) -> Iterator[str]:
        """A game's own id, then those of its other courses that are here, then new ones."""
        if document.id:
            yield document.id
        if document.started:
            self.flush()
            begun_with_it = Selection(started=document.started, held_by=self._guest)
            for row in self.room.store.rows(begun_with_it, None, lambda _: None):
                if [seat.name for seat in row.seats] == match.names:
                    yield row.id
        game = match.game
        about = [document.id, document.started, game.name, game.stored_rules, match.names]
        content = digest(json.dumps([*about, played(match)], sort_keys=True))
        yield from (content[:12], content[:24])

    def take_cards(self, match: Match[Any], id: str, started: float) -> tuple[str, Outcome]:
        """A game from a sheet. One that is here under that id stays as it is, mends and all."""
        id, table = next(self._places([id]))
        if table:
            return id, "known"
        self._add(match, id, started, started)
        return id, "added"

    def _places(self, ids: Iterable[str]) -> Iterator[tuple[str, Table | None]]:
        """Where a game may be kept, each with what is there now."""
        for id in ids:
            if self._guest is None:
                yield id, self._table(id)
                continue
            # An id is a link. A guest may neither choose one, nor touch another's game by it.
            if any(token == self._guest for token, _ in self._holders(id)):
                yield id, self._table(id)
            own = digest(f"{self._guest} {id}")[:16]
            yield own, self._table(own)

    def _holders(self, id: str) -> set[SeatToken]:
        try:
            return set(self.room.store.seat_tokens(id))
        except NoSuchTableError:
            return set()

    def _table(self, id: str) -> Table | None:
        if id in self._waiting:
            self.flush()
        try:
            return self.room.table(id)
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
        if match.over and isinstance(match, PadMatch):  # quick now, and it saves `stats` a replay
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
            self.room.store.save(*batch)
            self.room.store.keep_summaries(METHOD, summaries)
        except TableExistsError:  # the same import, a moment earlier
            for new in batch:
                with suppress(TableExistsError):
                    self.room.store.save(new)

    def _merge(self, table: Table, match: Match[Any], document: Document) -> Outcome | None:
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
            return None  # The server's dice are not a guest's to replace.
        fields = derived_fields(match, table.row.seats, match.state)
        fields |= {"dice": match.dice.as_json(), "record": "" if match.over else None}
        fields["coaching"] = table.row.coaching or document.coaching
        if document.updated:
            fields["updated"] = min(max(document.updated, table.row.updated), fields["updated"])
        news = [event for _, event in document._replace(events=theirs).log(shared)]
        helped = {at: {"assisted": True} for at, seat in enumerate(match.seats) if seat.assisted}
        table.save(table.change(events=news, fields=fields, seats=helped))
        return "extended"
