"""Keeping out of a club what a device had before it joined, and all that would tell of that."""

from collections.abc import Collection, Mapping, Sequence

from rollwise.club.device.ledger import Item, Ledger, item_key
from rollwise.people.persons import Persons
from rollwise.people.renaming import Renamer
from rollwise.tables.player import Player
from rollwise.tables.room import Room
from rollwise.tables.store import Selection
from rollwise.transfer.finding import Finder


def keep_private(ledger: Ledger) -> None:
    """Keep back all that the club has not been sent."""
    sent = ledger.sent.read()
    games = {id: revision for id, revision in ledger.games().items() if id not in sent}
    ledger.private.note(games)
    persons = [each for each in ledger.items("person") if each.key not in sent]
    _set_apart(ledger, _unshared_persons(ledger, persons, ledger.private.read()))
    others = (each for each in ledger.items() if each.kind != "person" and each.key not in sent)
    ledger.private.note({each.key: each.revision for each in others})


def without_telltales(
    ledger: Ledger, unsent: Sequence[Item], private: Mapping[str, str]
) -> list[Item]:
    """Some items, less those that are only about private games. Those become private too."""
    persons = _unshared_persons(ledger, [e for e in unsent if e.kind == "person"], private)
    _set_apart(ledger, persons)
    deletions = _private_deletions(ledger, [e for e in unsent if e.kind == "deleted"], private)
    ledger.private.note({each.key: each.revision for each in deletions})
    left_out = {each.key for each in (*persons, *deletions)}
    return [each for each in unsent if each.key not in left_out]


def _unshared_persons(
    ledger: Ledger, records: Sequence[Item], private: Collection[str]
) -> list[Item]:
    """Those that the club has never had, and who sit in no game that is shared."""
    if not records:
        return []
    store, owner, sent = ledger.store, ledger.owner, ledger.sent.read()
    names = tuple(each.value["name"] for each in records)
    rows = store.rows(Selection(held_by=owner or None, deleted=None, names=names))
    persons, shared = Persons.of(store, owner), (row for row in rows if row.id not in private)
    seated = {seat.person for row in shared for seat in persons.identified(row.seats)}
    return [e for e in records if e.key not in sent and e.value["id"] not in seated]


def _set_apart(ledger: Ledger, records: Sequence[Item]) -> None:
    """An id is made from a person's first name here, so the club may have another with that id."""
    if not records:
        return
    player = Player(Room(ledger.store), ledger.owner or None, is_owner=not ledger.owner)
    ids = Renamer(ledger.store, player).give_new_ids([each.value["id"] for each in records])
    keys = {item_key("person", id) for id in ids}
    ledger.private.note({e.key: e.revision for e in ledger.items("person") if e.key in keys})


def _private_deletions(
    ledger: Ledger, records: Sequence[Item], private: Collection[str]
) -> list[Item]:
    """A sheet's game leaves two records, of which one has its id. They have the same stamp."""
    finder = Finder(ledger.store, ledger.owner or None)
    ids = ((each.value["id"], each.value["deleted"]) for each in records)
    stamps = {stamp for id, stamp in ids if id in private or finder.id_here(id) in private}
    return [each for each in records if each.value["deleted"] in stamps]
