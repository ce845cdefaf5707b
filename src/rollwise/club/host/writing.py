"""Changing a club's records, within the club's limits."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rollwise.club.host.records import as_stored, without_courses
from rollwise.club.host.store import Club, ClubStore, Record
from rollwise.club.protocol import LARGEST_ENTRY, TOO_LONG, ClubEntry
from rollwise.tables.bin import SECONDS_IN_BIN
from rollwise.tables.errors import NotAllowedError
from rollwise.text.messages import msg
from rollwise.transfer.items import MOST_ITEMS

MOST_GAMES, MOST_PERSONS, MOST_BYTES = 100_000, 500, 10**9
_MOST = {"game": MOST_GAMES, "deleted": MOST_GAMES, "rules": 1000}
#: The bytes that a game's deletion may add to its record.
_ROOM_TO_DELETE = 200

PersonCounts = Mapping[str, Sequence[Any]]


class Draft:
    """The changes to a club that are to be saved together."""

    def __init__(self, store: ClubStore, club: Club, keys: Sequence[str]) -> None:
        self._store, self.club = store, club
        self._records = store.records(club.id, keys)
        self._read = set(keys)
        self._counts, self._persons = Counter(club.counts), club.persons
        self.changed: dict[str, Record] = {}

    def value(self, key: str) -> list[ClubEntry]:
        if key not in self._read:
            self._read.add(key)
            self._records |= self._store.records(self.club.id, [key])
        return self._records[key].value if key in self._records else []

    def binned(self, key: str) -> float | None:
        return self._records[key].binned if key in self._records else None

    def put(self, key: str, value: list[ClubEntry], is_binned: bool = False) -> None:
        """Raises NotAllowedError past a limit, and then changes nothing."""
        value, size = as_stored(value)
        if value == self.value(key):
            return
        old = self._records.get(key)
        new = Record(key, value, size, (self.binned(key) or time.time()) if is_binned else None)
        counts = self._counts + _counted(new) - _counted(old)
        persons = _with_persons(self._persons, old, new)
        if size > LARGEST_ENTRY:
            raise NotAllowedError(TOO_LONG)
        if len(persons) > max(MOST_PERSONS, len(self._persons)):
            raise NotAllowedError(msg("A club holds at most {most} persons.", most=MOST_PERSONS))
        if not old or size > old.size:
            _require_room(new, counts, is_new=not old or _kind(old) != _kind(new))
        self._counts, self._persons = counts, persons
        self._records[key] = self.changed[key] = new

    def save(self) -> bool:
        """False if another request changed the club first."""
        if not self.changed:
            return True
        seen = self.club.version
        numbered = enumerate(self.changed.values(), seen + 1)
        now = self.club._replace(
            version=seen + len(self.changed),
            head=secrets.token_hex(8),
            counts=dict(self._counts),
            persons=self._persons,
        )
        return self._store.save(seen, now, [each._replace(version=at) for at, each in numbered])


def _kind(record: Record) -> str:
    return record.value[0]["kind"]


def _counted(record: Record | None) -> Counter[str]:
    return Counter({_kind(record): 1, "bytes": record.size} if record else {})


def _named_in(record: Record | None) -> dict[str, str]:
    """By id. A game in the bin names nobody, so deleting games makes room for other persons."""
    named = {}
    for entry in record.value if record and not record.binned else ():
        value = entry["value"]
        if entry["kind"] == "person":
            named[value["id"]] = value["name"]
        elif entry["kind"] == "game":
            named |= {seat["person"]: seat["name"] for seat in value["seats"] if "person" in seat}
    return named


def _with_persons(persons: PersonCounts, old: Record | None, new: Record) -> PersonCounts:
    """A club's persons, once a record is replaced. Only a person's own record changes a name."""
    was, now, changed = _named_in(old), _named_in(new), dict(persons)
    for id in was.keys() | now.keys():
        name, records = changed.pop(id, None) or (now[id], 0)
        if records := records + (id in now) - (id in was):
            changed[id] = now[id] if _kind(new) == "person" else name, records
    return changed


def _require_room(record: Record, counts: Counter[str], is_new: bool) -> None:
    kind = _kind(record)
    if is_new and kind == "game" and counts[kind] > MOST_GAMES:
        raise NotAllowedError(msg("A club holds at most {most:,} games.", most=MOST_GAMES))
    # A full club must still take a deletion, which is how it gets room again.
    spare = _ROOM_TO_DELETE * counts["game"] if record.binned and not is_new else 0
    is_too_many = is_new and counts[kind] > _MOST.get(kind, MOST_ITEMS)
    if is_too_many or counts["bytes"] > MOST_BYTES + spare:
        raise NotAllowedError(msg("The club is full."))


def write(store: ClubStore, id: str, keys: Sequence[str], change: Callable[[Draft], None]) -> None:
    """Make a change to the records with these keys, and make it again if another came between.

    So nothing is locked while games are merged.
    """
    while club := store.club(id):
        change(draft := Draft(store, club, keys))
        if draft.save():
            return


def empty_old(store: ClubStore) -> None:
    """Keep only the id of each game that has waited its time in the bin."""
    due = time.time() - SECONDS_IN_BIN
    for club, key in store.binned_before(due):

        def empty(draft: Draft, key: str = key) -> None:
            if (draft.binned(key) or due) < due:  # It may have been restored just now.
                draft.put(key, without_courses(key.removeprefix("game:"), draft.value(key)))

        write(store, club, [key], empty)
