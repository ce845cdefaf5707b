"""Gathering what a club has not been sent yet. It stays in the outbox until an answer comes."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, NamedTuple, TypedDict

from msgspec import Meta

from rollwise.club.device.ledger import Ledger, unsent
from rollwise.club.device.membership import Membership
from rollwise.club.device.privacy import without_telltales
from rollwise.club.protocol import (
    FORMAT,
    LARGEST_ENTRY,
    MOST_SENT,
    PAGE_BYTES,
    TOO_LONG,
    ClubEntry,
    SyncRequest,
    game_entry,
)
from rollwise.people.persons import Persons
from rollwise.people.you import your_name
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.store import TableRow
from rollwise.tables.table import Table
from rollwise.text.messages import in_words
from rollwise.transfer.records import export_json


class Receipt(TypedDict):
    """What a request stands for. Whoever carries the request brings this back with the answer."""

    place: str
    #: The ledger's key and the revision of each entry.
    sent: Annotated[list[tuple[str, str]], Meta(max_length=MOST_SENT)]


class Batch(NamedTuple):
    entries: list[ClubEntry]
    sent: list[tuple[str, str]]
    #: The games that are too long to send.
    too_long: list[str]


def next_request(ledger: Ledger, member: Membership, retry: bool) -> tuple[SyncRequest, Receipt]:
    """With `retry`, what was refused or unreadable gets another chance, as after an update."""
    store, owner = ledger.store, ledger.owner
    if retry and member.problem:
        ledger.sent.note(dict.fromkeys(member.refused))
        after = member.after if member.unread_after is None else member.unread_after
        member = member._replace(after=after, refused=[], unread_after=None, problem=None)
        member.keep(store, owner)
    entries, sent, too_long = next_batch(ledger)
    if too_long:
        refused = sorted({*member.refused, *too_long})
        member._replace(refused=refused, problem=str(in_words(TOO_LONG))).keep(store, owner)
    request = SyncRequest(FORMAT, member.head, member.after, your_name(store, owner) or "", entries)
    return request, Receipt(place=member.place, sent=sent)


def next_batch(ledger: Ledger) -> Batch:
    batch, size = Batch([], [], []), 0
    passed_over: dict[str, str] = {}
    for key, revision, entry in _waiting(ledger):
        own_size = len(json.dumps(entry))
        if entry is None or own_size > LARGEST_ENTRY:
            passed_over[key] = revision  # It is looked at again when it next changes.
            batch.too_long.extend([key] if entry else [])
            continue
        batch.entries.append(entry)
        batch.sent.append((key, revision))
        if len(batch.entries) == MOST_SENT or (size := size + own_size) > PAGE_BYTES:
            break
    ledger.sent.note(passed_over)
    return batch


def _waiting(ledger: Ledger) -> Iterator[tuple[str, str, ClubEntry | None]]:
    """Each key with its revision, and its entry unless it is not to be sent as it is."""
    store, owner, sent, private = ledger.store, ledger.owner, ledger.sent.read(), ledger.kept_back()
    items = [e for e in ledger.items() if e.revision not in (sent.get(e.key), private.get(e.key))]
    for item in without_telltales(ledger, items, private) if items and private else items:
        yield item.key, item.revision, {"kind": item.kind, "value": item.value}
    persons = Persons.of(store, owner)
    kept_back = {e.value["id"]: e for e in ledger.items("person") if e.key not in sent}
    for id in unsent(ledger.games(), sent, private):
        with suppress(NoSuchTableError, DamagedGameError):
            if not _is_ready(row := store.row(id), owner):
                yield id, row.revision, None
                continue
            exported = export_json(Table(store, row), persons, owner)
            # Somebody from the private games now plays in the club, so their record goes too.
            for seat in exported["seats"] if private else ():
                if (own := kept_back.pop(seat.get("person"), None)) and own not in items:
                    yield own.key, own.revision, {"kind": "person", "value": own.value}
            yield id, row.revision, game_entry(exported, row)


def _is_ready(row: TableRow, owner: str) -> bool:
    """Other devices get only what a person could carry on. Two devices' bots would go two ways."""
    if row.origin and not owner:
        return False  # It is a visitor's copy, on the owner's server.
    if row.challenge:  # It is one person's only try, so nobody else may move in it.
        return row.over or bool(row.binned)
    return row.over or (not row.online and (row.status == "person" or bool(row.binned)))
