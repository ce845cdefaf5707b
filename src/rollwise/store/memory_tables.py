"""The `TableStore` in memory."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from rollwise.games.game import Json
from rollwise.match import Event
from rollwise.match.seats import name_key
from rollwise.tables.errors import no_such_table, stale, table_exists
from rollwise.tables.store import (
    Change,
    NewTable,
    OnDamage,
    Order,
    SeatRequest,
    SeatToken,
    Selection,
    TableRow,
)


class _Stored(NamedTuple):
    row: TableRow
    events: tuple[Event, ...]
    tokens: frozenset[SeatToken]
    requests: tuple[SeatRequest, ...] = ()
    put_away: Mapping[str, bool] = {}

    def changed(self, change: Change) -> "_Stored":
        row = self.row
        is_play = change.seen is not None and "binned" not in change.fields
        if change.seen not in (None, row.version) or (is_play and row.binned):
            raise stale(change.seen or 0, row.version)
        events = (*(() if change.rewrites else self.events), *change.events)
        version = len(change.events) + (0 if change.rewrites else row.version)
        fields: Json = {**change.fields, "version": version}
        by_seat: Mapping[int, Any] = change.seats
        seats = tuple(seat._replace(**by_seat.get(at, {})) for at, seat in enumerate(row.seats))
        ended = [(each.kind, each.seat) for each in (change.asked, change.answered) if each]
        requests = (
            each
            for each in self.requests
            if (each.kind, each.seat) not in ended and each.seat != change.vacated
        )
        tokens = frozenset((token, at) for token, at in self.tokens if at != change.vacated)
        return self._replace(
            row=row._replace(**fields, seats=(*seats, *change.added)),
            events=events,
            tokens=tokens.difference(change.revoked).union(change.tokens),
            requests=(*requests, *filter(None, [change.asked])),
            put_away={**self.put_away, **change.put_away},
        )

    def meets(self, wanted: Selection) -> bool:
        row = self.row
        return (
            (not wanted.statuses or row.status in wanted.statuses)
            and wanted.online in (None, row.online)
            and row.id.startswith(wanted.id_starts_with)
            and wanted.started in (None, row.started)
            and (not wanted.older_than or (row.started, row.id) < wanted.older_than)
            and (not wanted.without_record or row.record is None)
            and wanted.held_by in (None, *(token for token, _ in self.tokens))
            and (wanted.turn_of is None or (wanted.turn_of, row.to_move) in self.tokens)
            and not self.put_away.get(wanted.not_put_away_by or "")
            and wanted.deleted in (None, row.binned is not None)
            and (not wanted.binned_before or (row.binned or inf) < wanted.binned_before)
            and (wanted.since or 0) <= row.started <= (wanted.until or inf)
            and wanted.game in (None, row.game)
            and wanted.rule_set in (None, row.rules.get("rules"))
            and (not wanted.names or any(seat.name in wanted.names for seat in row.seats))
            and (not wanted.note or name_key(wanted.note) in name_key(row.note))
            and wanted.shared_id in (None, row.shared_id)
            and (not wanted.has_blank_seat or None in row.scores)
            and row.id not in wanted.not_ids
            and not (wanted.without_ending and row.ending)
            and (not wanted.sources or row.dice_source in wanted.sources)
            and wanted.challenge in (None, row.challenge, row.challenge and "")
        )


class MemoryTableStore:
    def __init__(self) -> None:
        self._tables: dict[str, _Stored] = {}
        # Kept up to date, since a club asks for them all after every move.
        self._revisions: dict[str, str] = {}

    def _stored(self, id: str) -> _Stored:
        if id not in self._tables:
            raise no_such_table(id)
        return self._tables[id]

    def save(self, *changes: NewTable | Change) -> None:
        new: dict[str, _Stored] = {}
        for change in changes:
            if isinstance(change, Change):
                new[change.id] = (new.get(change.id) or self._stored(change.id)).changed(change)
            elif (id := change.row.id) in self._tables:
                raise table_exists(id)
            else:
                new[id] = _Stored(change.row, tuple(change.events), frozenset(change.tokens))
        self._revisions |= {id: stored.row.revision for id, stored in new.items()}
        self._tables |= new

    def delete(self, *ids: str) -> None:
        for stored in list(map(self._stored, ids)):
            del self._tables[stored.row.id], self._revisions[stored.row.id]

    def row(self, id: str) -> TableRow:
        return self._stored(id).row

    def copies(self, id: str, id_here: str, visitor: str | None) -> list[TableRow]:
        theirs = Selection(held_by=visitor, deleted=None)
        ids = (
            each
            for each, (row, *_) in self._tables.items()
            if each in (id, id_here) or id in (row.shared_id, visitor and row.origin)
        )
        rows = [self.row(each) for each in ids if self._tables[each].meets(theirs)]
        return sorted(rows, key=lambda row: (row.started, row.id), reverse=True)

    def events(self, id: str, after: int, last: int) -> list[Event]:
        return list(self._stored(id).events[after:last])

    def logs(self, ids: Sequence[str]) -> dict[str, list[Event]]:
        return {id: list(self._stored(id).events) for id in ids}

    def seat_tokens(self, id: str) -> set[SeatToken]:
        return set(self._stored(id).tokens)

    def requests(self, id: str) -> list[SeatRequest]:
        return list(self._stored(id).requests)

    def ids(self, wanted: Selection, limit: int | None = None) -> list[str]:
        return [row.id for row in self._latest(wanted, "updated")[:limit]]

    def rows(
        self,
        wanted: Selection,
        limit: int | None = None,
        on_damage: OnDamage = lambda _: None,
        order: Order = "started",
    ) -> list[TableRow]:
        return self._latest(wanted, order)[:limit]

    def _latest(self, wanted: Selection, order: Order) -> list[TableRow]:
        tables: Iterable[_Stored] = self._tables.values()
        if wanted.shared_id:  # Asked for each game that is merged, so it is worth a quick pass.
            tables = [stored for stored in tables if stored.row.shared_id]
        found = (stored.row for stored in tables if stored.meets(wanted))
        if wanted.has_courses:
            courses = Counter(stored.row.shared_id for stored in self._tables.values())
            found = (row for row in found if row.shared_id and courses[row.shared_id] > 1)
        return sorted(found, key=attrgetter(order, "id"), reverse=True)

    def seats_by_table(self, token_hash: str, ids: Sequence[str]) -> dict[str, list[int]]:
        return {
            id: sorted(seat for token, seat in self.seat_tokens(id) if token == token_hash)
            for id in ids
        }
