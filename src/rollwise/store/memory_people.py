"""The `PeopleStore` in memory."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from rollwise.games.game import Json
from rollwise.people.store import ItemKind, SeatName, SeatSummary, StoredResult, Summary
from rollwise.store.memory_tables import MemoryTableStore
from rollwise.tables.store import Selection, TableRow


class MemoryPeopleStore(MemoryTableStore):
    def __init__(self) -> None:
        super().__init__()
        #: By table id and then by method, a summary for each seat.
        self._summaries: dict[str, Mapping[int, Sequence[Summary]]] = {}
        self._items: dict[tuple[ItemKind, str | None], dict[str, Json]] = {}

    def delete(self, *ids: str) -> None:
        super().delete(*ids)
        for id in ids:
            self._summaries.pop(id, None)

    def _finished(self, wanted: Selection) -> list[TableRow]:
        """The oldest first."""
        return self._latest(wanted._replace(statuses=("over",)), "started")[::-1]

    def _is_summarised(self, row: TableRow, method: int) -> bool:
        kept = self._summaries.get(row.id, {}).get(method, ())
        return any(summary["version"] == row.version for summary in kept)

    def unsummarised(self, wanted: Selection, method: int) -> list[str]:
        rows = reversed(self._finished(wanted))
        return [row.id for row in rows if not self._is_summarised(row, method)]

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Summary]]) -> None:
        self._summaries |= {id: {method: games[id]} for id in games if id in self._tables}

    def summaries(
        self, wanted: Selection, methods: Sequence[int], bots: bool
    ) -> Iterator[SeatSummary]:
        for row, method in product(self._finished(wanted), methods):
            if not self._is_summarised(row, method):
                continue
            for seat, kept in zip(row.seats, self._summaries[row.id][method], strict=True):
                if bots or not seat.bot:
                    yield SeatSummary(seat.name, seat.assisted, row.started, kept, row.id, seat.bot)

    def seat_names(self, wanted: Selection, played_by: str | None = None) -> list[SeatName]:
        found: dict[tuple[str, str], SeatName] = {}
        for row in reversed(self._latest(wanted, "started")):
            for at in row.people:
                if played_by is None or (played_by, at) in self._tables[row.id].tokens:
                    key = row.seats[at].name, row.seats[at].person
                    games = found[key].games if key in found else 0
                    found[key] = SeatName(*key, games + 1, row.started)
        return list(found.values())

    def names(self, held_by: str | None) -> list[str]:
        rows = self._latest(Selection(held_by=held_by, deleted=None), "started")
        return list({seat.name: None for row in rows for seat in row.seats})

    def fingerprint(self, wanted: Selection) -> object:
        return self._latest(wanted, "started")  # A row never changes: it is replaced.

    def revisions(self, held_by: str | None) -> Mapping[str, str]:
        if held_by is None:
            return dict(self._revisions)
        return {
            id: self._revisions[id] for id in self.ids(Selection(held_by=held_by, deleted=None))
        }

    def results(self, wanted: Selection) -> Iterator[StoredResult]:
        for row in reversed(self._latest(wanted, "started")):
            seats, figures = [seat[:2] for seat in row.seats], (row.scores, row.winners, row.ending)
            yield StoredResult(
                row.id, row.started, row.game, json.dumps(row.rules), seats, *figures
            )

    def items(self, kind: ItemKind, owner: str | None) -> dict[str, Json]:
        return dict(sorted(self._items.get((kind, owner), {}).items()))

    def keep_items(self, kind: ItemKind, owner: str, new: Mapping[str, Json | None]) -> None:
        theirs = self._items.setdefault((kind, owner), {})
        for key, item in new.items():
            if item is None:
                theirs.pop(key, None)
            else:
                theirs[key] = item
