"""The device's games: all in memory, and each as one text for the browser to keep.

docs/app.md describes that text, which is a released format.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rollwise.games.game import Json
from rollwise.match import Event, Seat
from rollwise.messages import msg
from rollwise.store.memory import MemoryStore
from rollwise.tables import progress
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.store import Change, Holder, NewTable, Row

VERSION = 2
#: Whoever has the device plays every person's seat.
OWNER = "device"
#: Each puzzle's attempts are a text too, under this and its key. No game's id is like that.
_PRACTICE = "practice:"


class DeviceStore(MemoryStore):
    def __init__(self) -> None:
        super().__init__()
        self._changed: set[str] = set()
        self._attempts_changed: dict[str, Json | None] = {}
        #: The games whose text cannot be read. It is left as it is.
        self.damaged: dict[str, DamagedGameError] = {}

    def load(self, texts: Mapping[str, str | None]) -> None:
        """Take in games as the browser has them. None is a game that it does not have."""
        for id, text in texts.items():
            if id.startswith(_PRACTICE):
                self._load_attempts(id.removeprefix(_PRACTICE), text)
                continue
            self._tables.pop(id, None)
            self.damaged.pop(id, None)
            self._changed.discard(id)
            try:
                if text is not None:
                    self._read(id, json.loads(text))
            except (ValueError, TypeError, KeyError):
                self.damaged[id] = DamagedGameError(id, "its text cannot be read")

    def _load_attempts(self, key: str, text: str | None) -> None:
        self._attempts_changed.pop(key, None)
        with suppress(ValueError, TypeError):
            attempts = text and progress.Attempts(**json.loads(text))._asdict()
            super().keep_practice(progress.OWNER, {key: attempts or None})

    def keep_practice(self, owner: str, attempts: Mapping[str, Json | None]) -> None:
        super().keep_practice(owner, attempts)
        self._attempts_changed |= attempts

    def _read(self, id: str, kept: Json) -> None:
        if kept["version"] > VERSION:
            self.damaged[id] = DamagedGameError(id, msg("a newer Rollwise stored it"))
            return
        seats = tuple(Seat(**seat) for seat in kept["row"]["seats"])
        events = [Event(kind, seat, move, tuple(dice)) for kind, seat, move, dice in kept["events"]]
        super().save(NewTable(Row(**{"guests": []} | kept["row"] | {"seats": seats}), events))
        for method, summaries in kept["summaries"].items():
            super().keep_summaries(int(method), {id: summaries})

    def take_changes(self) -> dict[str, str | None]:
        """The text of each game that has changed since the last call; None if it was deleted."""
        changed, self._changed = self._changed, set()
        attempts, self._attempts_changed = self._attempts_changed, {}
        texts = {
            _PRACTICE + key: json.dumps(kept) if kept else None for key, kept in attempts.items()
        }
        return texts | {id: self._text(id) if id in self._tables else None for id in changed}

    def _text(self, id: str) -> str:
        stored = self._stored(id)
        row = stored.row._asdict() | {"seats": [seat._asdict() for seat in stored.row.seats]}
        kept = {"version": VERSION, "row": row, "events": stored.events}
        return json.dumps(kept | {"summaries": stored.summaries}, separators=(",", ":"))

    def row(self, id: str) -> Row:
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

    def holders(self, id: str) -> set[Holder]:
        return {(OWNER, at) for at, seat in enumerate(self.row(id).seats) if not seat.bot}

    def seats_by_table(self, token_hash: str) -> dict[str, list[int]]:
        return {id: sorted(seat for _, seat in self.holders(id)) for id in self._tables}
