"""What this machine remembers of online tables: its seat's token, and what it saw of the dice."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from rollwise.folders import data_folder
from rollwise.match.seats import name_key
from rollwise.tables.errors import StorageError
from rollwise.tables.tokens import new_token
from rollwise.terminal.online.link import Link
from rollwise.text.messages import msg

#: The keys of a seat's file, in the order of its fields. Existing files have these names.
_KEYS = ("server", "id", "commitment", "entropy", "name", "token", "everybodys")


class SavedSeat(NamedTuple):
    """What is saved about one seat at an online table. A watcher's has no name and no token."""

    #: A token goes back only to the server that gave it.
    server: str
    id: str
    #: The commitment as it was first seen, and the randomness that was added after that.
    commitment: str = ""
    entropy: str = ""
    name: str = ""
    token: str = ""
    #: Every seat's randomness as it stood once the game was under way, joined by commas.
    all_entropy: str = ""

    @property
    def link(self) -> Link:
        return Link(self.server, self.id)

    @property
    def _path(self) -> Path:
        digest = hashlib.sha256(f"{self.server} {name_key(self.name)}".encode()).hexdigest()
        return _folder() / f"{self.id}-{digest[:16]}.json"

    def for_seat(self, name: str, entropy: str = "") -> Self:
        """A copy with a new token. It is saved before it is sent, in case no answer comes."""
        saved = self._replace(name=name, entropy=entropy, token=new_token())
        saved.save()
        return saved

    def save(self) -> None:
        """Keep it where only this user can read it. Raises StorageError."""
        try:
            _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=_folder())  # Its mode is 0600.
            with os.fdopen(handle, "w", encoding="ascii") as file:
                json.dump(dict(zip(_KEYS, self, strict=True)), file)
            Path(draft).replace(self._path)
        except OSError as error:
            raise StorageError(
                msg(
                    "Cannot keep your seat in {folder}: {cause}. "
                    "Make that folder writable, or set ROLLWISE_HOME.",
                    folder=_folder(),
                    cause=error.strerror,
                )
            ) from error

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def saved_seats(id: str) -> list[SavedSeat]:
    """Every seat saved for a table, the oldest first. Damaged files are passed over."""
    found = []
    for path in _folder().glob(f"{id}-*.json"):
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            stored = json.loads(path.read_bytes())
            saved = SavedSeat(*(stored.get(key, "") for key in _KEYS))
            if saved.id == id and all(isinstance(field, str) for field in saved):
                found.append((path.stat().st_mtime, saved))
    return [saved for _, saved in sorted(found)]


class DiceEvidence(NamedTuple):
    """A table's commitment as first seen, our own randomness, and that of every seat."""

    commitment: str | None = None
    entropy: tuple[str, ...] = ()
    all_entropy: list[str] | None = None


def dice_evidence(id: str) -> DiceEvidence:
    seats = saved_seats(id)
    commitment = next((saved.commitment for saved in seats if saved.commitment), None)
    all_entropy = next((each.all_entropy.split(",") for each in seats if each.all_entropy), None)
    return DiceEvidence(
        commitment, tuple(each.entropy for each in seats if each.entropy), all_entropy
    )


def _folder() -> Path:
    return data_folder() / "seats"
