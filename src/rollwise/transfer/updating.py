"""What a merge means for a table that is already stored: the change, and how to report it."""

import time
from itertools import product
from typing import Literal

from rollwise.games.game import Json
from rollwise.match import Event
from rollwise.match.export import played
from rollwise.match.log import PLAY
from rollwise.match.pad import PadMatch
from rollwise.match.seats import name_key
from rollwise.tables.store import Change, seat_changes
from rollwise.tables.table import Table, latest_fields
from rollwise.transfer.merge import Copy

#: What importing did to a game. "extended" is more moves, and "updated" another name, date or note.
#: A game "stays deleted" if only this history has deleted it, and is "gone" if the file has too.
Outcome = Literal["added", "extended", "updated", "known", "deleted", "stays deleted", "gone"]


def outcome_of(was: Copy, now: Copy, imported: Copy) -> Outcome:
    if now.is_deleted:
        return (
            "deleted" if not was.is_deleted else "gone" if imported.is_deleted else "stays deleted"
        )
    if was.is_deleted:
        return "added"
    if was.moves != now.moves:
        return "extended"
    shown = [(c.started, c.details.note, c.details.best_of, c.match.names) for c in (was, now)]
    return "known" if shown[0] == shown[1] else "updated"


def change_to(table: Table, was: Copy, now: Copy) -> Change | None:
    """The change that takes a table from one copy to the other. None if they are alike."""
    row, seats = table.row, now.match.seats
    old, new = (
        {"started": each.started, "coaching": each.coaching, **each.details._asdict()}
        for each in (was, now)
    )
    fields: Json = {key: value for key, value in new.items() if value != old[key]}
    if now.is_deleted != bool(row.binned):
        fields["binned"] = time.time() if now.is_deleted else None
    # The stored seats may lack their ids, which alone is no reason to write them.
    keys = [[name_key(seat.name) for seat in each] for each in (row.seats, seats)]
    is_reseated = was.match.seats != seats or keys[0] != keys[1]
    change = Change(
        row.id, None, fields=fields, seats=seat_changes(row.seats, seats) if is_reseated else {}
    )
    if played(was.match) == played(now.match) or (was.moves == now.moves and not row.is_pad):
        return change if fields or change.seats else None
    fields |= latest_fields(now.match)
    fields |= {"dice": now.match.dice.as_json(), "record": "" if now.match.over else None}
    fields["updated"] = min(max(now.updated, row.updated), fields["updated"])
    fields.setdefault("binned", row.binned)
    count = len(ours := played(was.match))
    if isinstance(now.match, PadMatch) and played(now.match)[:count] != ours:
        fields["rewrites"] = row.rewrites + 1
        change = change._replace(events=now.match.events, rewrites=True)
    else:
        change = change._replace(events=_events_after(now.match.events, count))
    holders = {token for token, _ in table.store.seat_tokens(row.id)}
    tokens = set(product(holders, range(len(row.seats), len(seats))))
    return change._replace(seen=row.version, added=seats[len(row.seats) :], tokens=tokens)


def _events_after(events: list[Event], moves: int) -> list[Event]:
    """The events after so many moves. A stand-in who is at work by then is called in again."""
    places = [at for at, event in enumerate(events) if event.kind in PLAY]
    first = places[moves - 1] + 1 if moves else 0
    latest = {event.seat: event for event in events[:first] if event.kind in ("away", "back")}
    return [event for event in latest.values() if event.kind == "away"] + events[first:]
