"""Deleting a game puts it in the bin, from which it can be restored."""

import time
from collections.abc import Iterable

from rollwise.match import Event, Seat
from rollwise.match.details import Stamps
from rollwise.match.stamps import stamp_after
from rollwise.tables.store import Change, TableRow, TableStore

DAYS_IN_BIN = 30
SECONDS_IN_BIN = DAYS_IN_BIN * 24 * 3600


def last_change(changed: Stamps, seats: Iterable[Seat], events: Iterable[Event]) -> int:
    """The stamp of the latest change to a game, its deletion aside. Thrown moves have none."""
    stamps = (stamp for what, stamp in changed.items() if what != "deleted")
    return max(0, *stamps, *(seat.changed for seat in seats), *(event.at for event in events))


def is_deleted(changed: Stamps, seats: Iterable[Seat], events: Iterable[Event]) -> bool:
    """A deletion gives way to any later change."""
    return "deleted" in changed and changed["deleted"] > last_change(changed, seats, events)


def deletion_stamp(store: TableStore, row: TableRow, *seen: int) -> int:
    events = store.events(row.id, 0, row.version) if row.is_pad else ()
    return stamp_after(last_change(row.changed, row.seats, events), *seen)


def deletion(store: TableStore, row: TableRow, *seen: int) -> Change:
    """`seen` are the stamps of any changes that the row does not have yet."""
    changed = {**row.changed, "deleted": deletion_stamp(store, row, *seen)}
    return Change(row.id, None, fields={"binned": row.binned or time.time(), "changed": changed})


def with_restoring(changed: Stamps) -> Stamps:
    return {**changed, "restored": stamp_after(changed.get("deleted", 0))}


def restoring(row: TableRow) -> Change:
    return Change(row.id, None, fields={"binned": None, "changed": with_restoring(row.changed)})
