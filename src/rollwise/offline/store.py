"""The offline app's store. It works in memory, and gives the browser a text to keep for each game.

docs/contributing/app.md describes that text, which is a released format.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from rollwise.challenges.links import Received
from rollwise.club.clashes import Clash
from rollwise.club.device.ledger import LedgerPage
from rollwise.club.device.membership import Membership
from rollwise.games.game import Json
from rollwise.match import Event, Seat
from rollwise.people import owners
from rollwise.people.attempts import Attempts
from rollwise.people.named_rules import NamedRules
from rollwise.people.persons import Person
from rollwise.people.store import ItemKind, Summary
from rollwise.people.you import You
from rollwise.store.memory import MemoryStore
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.store import Change, NewTable, TableRow
from rollwise.text.messages import msg
from rollwise.transfer.deleting import Deleted
from rollwise.transfer.undoing import LastImport

VERSION = 5
#: The type of each kind of item. The browser keeps each as a text, under an id like "rules:KEY".
_ITEMS: dict[ItemKind, type[Any]] = {
    "practice": Attempts,
    "rules": NamedRules,
    "person": Person,
    "deleted": Deleted,
    "you": You,
    "import": LastImport,
    "link": Received,
    "club": Membership,
    "sent": LedgerPage,
    "private": LedgerPage,
    "clash": Clash,
}


class DeviceStore(MemoryStore):
    def __init__(self) -> None:
        super().__init__()
        self._changed: set[str] = set()
        self._changed_items: dict[str, Json | None] = {}
        #: The games whose text cannot be read. The browser keeps that text unchanged.
        self.damaged: dict[str, DamagedGameError] = {}

    def load(self, texts: Mapping[str, str | None]) -> None:
        """Take in games and items as the browser has them. None means that it has no such id."""
        for id, text in texts.items():
            kind, _, key = id.partition(":")
            if key and kind in _ITEMS:
                self._load_item(kind, key, text)
                continue
            if id in self._tables:
                super().delete(id)
            self.damaged.pop(id, None)
            self._changed.discard(id)
            try:
                if text is not None:
                    self._read(id, json.loads(text))
            except (ValueError, TypeError, LookupError, AttributeError):
                self.damaged[id] = DamagedGameError(id, "its text cannot be read")

    def _load_item(self, kind: ItemKind, key: str, text: str | None) -> None:
        self._changed_items.pop(f"{kind}:{key}", None)
        with suppress(ValueError, TypeError):
            item = text and _ITEMS[kind](**json.loads(text))._asdict()
            super().keep_items(kind, owners.OWNER, {key: item or None})

    def keep_items(self, kind: ItemKind, owner: str, new: Mapping[str, Json | None]) -> None:
        super().keep_items(kind, owner, new)
        self._changed_items |= {f"{kind}:{key}": item for key, item in new.items()}

    def _read(self, id: str, kept: Json) -> None:
        if kept["version"] > VERSION:
            self.damaged[id] = DamagedGameError(id, msg("a newer Rollwise stored it"))
            return
        seats = tuple(Seat(**seat) for seat in kept["row"]["seats"])
        events = list(map(Event.from_list, kept["events"]))
        # Version 1 had no guests.
        row = TableRow(**{"guests": []} | kept["row"] | {"seats": seats})
        summaries = {int(method): each for method, each in kept["summaries"].items()}
        super().save(NewTable(row, events))
        self._summaries[id] = summaries

    def take_changes(self) -> dict[str, str | None]:
        """The text of each game or item that has changed since the last call. None if deleted."""
        changed, self._changed = self._changed, set()
        items, self._changed_items = self._changed_items, {}
        texts = {id: json.dumps(item) if item else None for id, item in items.items()}
        return texts | {id: self._text(id) if id in self._tables else None for id in changed}

    def _text(self, id: str) -> str:
        stored = self._stored(id)
        row = stored.row._asdict() | {"seats": [seat._asdict() for seat in stored.row.seats]}
        events = [event if event.at else event[:-1] for event in stored.events]
        kept = {"version": VERSION, "row": row, "events": events}
        return json.dumps(kept | {"summaries": self._summaries.get(id, {})}, separators=(",", ":"))

    def row(self, id: str) -> TableRow:
        if id in self.damaged:
            raise self.damaged[id]
        return super().row(id)

    def copies(self, id: str, id_here: str, visitor: str | None) -> list[TableRow]:
        if id in self.damaged:
            raise self.damaged[id]
        return super().copies(id, id_here, visitor)

    def save(self, *changes: NewTable | Change) -> None:
        super().save(*changes)
        self._changed |= {each.id if isinstance(each, Change) else each.row.id for each in changes}

    def delete(self, *ids: str) -> None:
        super().delete(*[id for id in ids if not self.damaged.pop(id, None)])
        self._changed.update(ids)

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Summary]]) -> None:
        super().keep_summaries(method, games)
        self._changed |= games.keys() & self._tables.keys()

    def seats_by_table(self, token_hash: str, ids: Sequence[str]) -> dict[str, list[int]]:
        """The app has no tokens: whoever has the device plays every person's seat."""
        return {id: self.row(id).people for id in ids}
