"""Taking the last import back, as if it had never been.

Nothing is marked as deleted, so the same file can be imported again, and no other device loses a
game at its next merge. A club has had the import at once, so there its games go to the bin.
"""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypedDict, cast

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.match import Event, Seat
from rollwise.people.persons import Persons
from rollwise.people.store import ItemKind, PeopleStore
from rollwise.tables import bin
from rollwise.tables.errors import DamagedGameError, NoSuchTableError, StorageError
from rollwise.tables.store import Change, NewTable, TableRow, seat_changes
from rollwise.text.messages import joined, msg, plural
from rollwise.transfer.finding import digest

_KEY = "last"


class LastImport(NamedTuple):
    made: float
    #: By table: its `_state` after the import.
    after: dict[str, str]
    #: For each of those that was there before: its row and its events then.
    before: dict[str, Json]
    #: For each item that the import changed: its kind, its key, and its values before and after.
    items: list[list[Any]]


class LastImportView(TypedDict):
    made: float
    #: Numbers of games.
    added: int
    changed: int
    sentence: str


class TakenBack(TypedDict):
    #: Numbers of games: those taken out; those put back as they were; and those changed since.
    removed: int
    restored: int
    kept: int
    sentence: str


def _state(row: TableRow) -> str:
    """A hash that any later move, mend or deletion changes."""
    stamps = [seat.changed for seat in row.seats]
    return digest(json.dumps([row.version, sorted(row.changed.items()), stamps]))[:8]


class _Recorder:
    """Stands in for a store, and notes how things were before they are changed."""

    def __init__(self, store: PeopleStore, owner: str) -> None:
        self._owner, self._has_begun = owner, False
        self._store, self.last = store, LastImport(time.time(), {}, {}, [])
        self._items: dict[ItemKind, dict[str, Json | None]] = {}

    def __getattr__(self, name: str) -> object:
        return getattr(self._store, name)

    def _begin(self) -> None:
        """If this import is killed, the one before must not be taken back in its place."""
        if not self._has_begun:
            self._store.keep_items("import", self._owner, {_KEY: None})
        self._has_begun = True

    def save(self, *changes: NewTable | Change) -> None:
        if changes:
            self._begin()
        store, (_, after, before, _) = self._store, self.last
        changed = {each.id for each in changes if isinstance(each, Change)}
        for row in map(store.row, changed - after.keys()):
            before[row.id] = row._asdict() | {"events": store.events(row.id, 0, row.version)}
        store.save(*changes)
        rows = [*(e.row for e in changes if isinstance(e, NewTable)), *map(store.row, changed)]
        after.update((row.id, _state(row)) for row in rows)

    def keep_items(self, kind: ItemKind, owner: str, new: Mapping[str, Json | None]) -> None:
        if not new:
            return
        if kind not in self._items:  # Read once, since a backup's items come in many batches.
            self._items[kind] = {**self._store.items(kind, owner)}
        old = self._items[kind]
        if any(value != old.get(key) for key, value in new.items()):
            self._begin()
        self._store.keep_items(kind, owner, new)
        self.last.items.extend([kind, k, old.get(k), v] for k, v in new.items() if v != old.get(k))
        old.update(new)


@contextmanager
def recorded(store: PeopleStore, owner: str) -> Iterator[PeopleStore]:
    """A store whose changes become the last import, even if an error stops it half-way."""
    recorder = _Recorder(store, owner)
    try:
        yield cast(PeopleStore, recorder)
    finally:
        if recorder.last.after or recorder.last.items:
            with suppress(StorageError):  # A full disk, which the import itself reports.
                store.keep_items(
                    "import", owner, {_KEY: json.loads(json.dumps(recorder.last._asdict()))}
                )


def _last(store: PeopleStore, owner: str | None) -> LastImport | None:
    kept = store.items("import", owner).get(_KEY)
    if kept and owner is not None and kept["made"] < time.time() - bin.SECONDS_IN_BIN:
        store.keep_items("import", owner, {_KEY: None})
        return None
    return LastImport(**kept) if kept else None


def last_import(store: PeopleStore, owner: str | None) -> LastImportView | None:
    """None if there is none to take back."""
    if not (last := _last(store, owner)):
        return None
    changed = len(last.before.keys() & last.after.keys())
    added = len(last.after) - changed
    sentence = msg(
        "Games added: {added:,}. Games changed: {changed:,}.", added=added, changed=changed
    )
    return {"made": last.made, "added": added, "changed": changed, "sentence": sentence}


def take_back(store: PeopleStore, owner: str | None) -> tuple[TakenBack, list[str]]:
    """The outcome, and the tables that changed. A game that was changed since stays as it is."""
    owner, last = _required(store, owner)
    _put_items_back(store, owner, last)
    rows, kept = _unchanged(store, last)
    persons, restored = Persons.of(store, owner), [row for row in rows if row.id in last.before]
    for row in restored:
        _put_back(store, row, last.before[row.id], persons)
    store.delete(*(removed := [row.id for row in rows if row.id not in last.before]))
    store.keep_items("import", owner, {_KEY: None})
    sentence = joined([msg("The import was taken back."), _stay(kept)])
    outcome = TakenBack(removed=len(removed), restored=len(restored), kept=kept, sentence=sentence)
    return outcome, [row.id for row in rows]


def put_in_the_bin(store: PeopleStore, owner: str | None) -> tuple[TakenBack, list[str]]:
    """`take_back` in a club. Other devices have the import by now, and only a deletion travels."""
    owner, last = _required(store, owner)
    rows, kept = _unchanged(store, last)
    added = [row for row in rows if row.id not in last.before]
    store.save(*(bin.deletion(store, row) for row in added))
    store.keep_items("import", owner, {_KEY: None})
    binned = msg("The games that the import added are in the club's bin.")
    rest = msg("Its other changes have been shared, and stay.")
    sentence = joined([binned, rest if last.before or last.items else None, _stay(kept)])
    kept += len(rows) - len(added)
    outcome = TakenBack(removed=len(added), restored=0, kept=kept, sentence=sentence)
    return outcome, [row.id for row in added]


def _required(store: PeopleStore, owner: str | None) -> tuple[str, LastImport]:
    if owner is None or not (last := _last(store, owner)):
        raise UnreadableError(msg("There is no import to take back."))
    return owner, last


def _unchanged(store: PeopleStore, last: LastImport) -> tuple[list[TableRow], int]:
    """The tables that are as the import left them, and the number of the others."""
    rows = []
    for id in last.after:
        with suppress(NoSuchTableError, DamagedGameError):
            rows.append(store.row(id))
    unchanged = [row for row in rows if _state(row) == last.after[row.id]]
    return unchanged, len(rows) - len(unchanged)


def _stay(games: int) -> str | None:
    sentence = plural(
        "{count:,} game has been changed since, and stays.",
        "{count:,} games have been changed since, and stay.",
        games,
    )
    return sentence if games else None


def _put_items_back(store: PeopleStore, owner: str, last: LastImport) -> None:
    for kind in {each[0] for each in last.items}:
        now: dict[str, Json | None] = {**store.items(kind, owner)}
        changes = [change for own, *change in last.items if own == kind]
        for key, old, new in reversed(changes):
            now[key] = old if now.get(key) == new else now.get(key)
        store.keep_items(kind, owner, {key: now[key] for key, _, _ in changes})


def _put_back(store: PeopleStore, row: TableRow, before: Json, persons: Persons) -> None:
    events = list(map(Event.from_list, before["events"]))
    # Somebody who has been renamed since keeps their new name.
    pairs = zip((Seat(*each) for each in before["seats"]), row.seats, strict=False)
    with_ids = (
        old._replace(person=old.person or now.person * (old.changed == now.changed))
        for old, now in pairs
    )
    seats = persons.named(with_ids, before["scores"])
    own = before.keys() - {"events", "seats", "version", "rematch"}
    fields = {key: before[key] for key in own if before[key] != getattr(row, key)}
    fields |= {"binned": before["binned"], "rewrites": row.rewrites + 1}
    if len(seats) == len(row.seats):
        changes = seat_changes(row.seats, seats)
        store.save(Change(row.id, row.version, events, fields, changes, rewrites=True))
    else:  # No change takes a seat away.
        tokens = {(token, at) for token, at in store.seat_tokens(row.id) if at < len(seats)}
        store.delete(row.id)
        store.save(
            NewTable(row._replace(**fields, seats=seats, version=len(events)), events, tokens)
        )
