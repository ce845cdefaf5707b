"""The device's games: all in memory, and each as one text for the browser to keep.

docs/app.md describes that text, which is a released format.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rollwise.games.game import Json
from rollwise.match import Event, Seat
from rollwise.people import attempts as progress
from rollwise.people.attempts import Attempts
from rollwise.people.named_rules import NamedRules
from rollwise.people.store import ItemKind
from rollwise.store.memory import MemoryStore
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.store import Change, NewTable, SeatToken, TableRow
from rollwise.text.messages import msg

VERSION = 2
#: Whoever has the device plays every person's seat.
OWNER = "device"
#: What each shelf holds. An item is a text too, under an id such as "rules:KEY".
_SHELVES: dict[ItemKind, type[Attempts | NamedRules]] = {"practice": Attempts, "rules": NamedRules}


class DeviceStore(MemoryStore):
    def __init__(self) -> None:
        super().__init__()
        self._changed: set[str] = set()
        self._shelved: dict[str, Json | None] = {}
        #: The games whose text cannot be read. It is left as it is.
        self.damaged: dict[str, DamagedGameError] = {}

    def load(self, texts: Mapping[str, str | None]) -> None:
        """Take in games as the browser has them. None is a game that it does not have."""
        for id, text in texts.items():
            shelf, _, key = id.partition(":")
            if key and shelf in _SHELVES:
                self._load_item(shelf, key, text)
                continue
            self._tables.pop(id, None)
            self.damaged.pop(id, None)
            self._changed.discard(id)
            try:
                if text is not None:
                    self._read(id, json.loads(text))
            except (ValueError, TypeError, KeyError):
                self.damaged[id] = DamagedGameError(id, "its text cannot be read")

    def _load_item(self, shelf: ItemKind, key: str, text: str | None) -> None:
        self._shelved.pop(f"{shelf}:{key}", None)
        with suppress(ValueError, TypeError):
            item = text and _SHELVES[shelf](**json.loads(text))._asdict()
            super().keep_items(shelf, progress.OWNER, {key: item or None})

    def keep_items(self, shelf: ItemKind, owner: str, items: Mapping[str, Json | None]) -> None:
        super().keep_items(shelf, owner, items)
        self._shelved |= {f"{shelf}:{key}": item for key, item in items.items()}

    def _read(self, id: str, kept: Json) -> None:
        if kept["version"] > VERSION:
            self.damaged[id] = DamagedGameError(id, msg("a newer Rollwise stored it"))
            return
        seats = tuple(Seat(**seat) for seat in kept["row"]["seats"])
        events = [Event(kind, seat, move, tuple(dice)) for kind, seat, move, dice in kept["events"]]
        super().save(NewTable(TableRow(**{"guests": []} | kept["row"] | {"seats": seats}), events))
        for method, summaries in kept["summaries"].items():
            super().keep_summaries(int(method), {id: summaries})

    def take_changes(self) -> dict[str, str | None]:
        """The text of each game that has changed since the last call; None if it was deleted."""
        changed, self._changed = self._changed, set()
        shelved, self._shelved = self._shelved, {}
        texts = {id: json.dumps(item) if item else None for id, item in shelved.items()}
        return texts | {id: self._text(id) if id in self._tables else None for id in changed}

    def _text(self, id: str) -> str:
        stored = self._stored(id)
        row = stored.row._asdict() | {"seats": [seat._asdict() for seat in stored.row.seats]}
        kept = {"version": VERSION, "row": row, "events": stored.events}
        return json.dumps(kept | {"summaries": stored.summaries}, separators=(",", ":"))

    def row(self, id: str) -> TableRow:
        if id in self.damaged:
            raise self.damaged[id]
        return super().row(id)

    def save(self, *changes: NewTable | Change) -> None:
        super().save(*changes)
        self._changed |= {each.id if isinstance(each, Change) else each.row.id for each in changes}

    def delete(self, id: str) -> None:
        if not self.damaged.pop(id, None):
            super().delete(id)
        self._changed.add(id)

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Json]]) -> None:
        super().keep_summaries(method, games)
        self._changed |= games.keys() & self._tables.keys()

    def seat_tokens(self, id: str) -> set[SeatToken]:
        return {(OWNER, at) for at, seat in enumerate(self.row(id).seats) if not seat.bot}

    def seats_by_table(self, token_hash: str) -> dict[str, list[int]]:
        return {id: sorted(seat for _, seat in self.seat_tokens(id)) for id in self._tables}
