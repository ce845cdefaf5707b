"""What this machine remembers of online tables: its seat's token, and what it saw of the dice."""

import hashlib
import json
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from rollwise.folders import data_folder
from rollwise.match.seats import name_key
from rollwise.tables.errors import StorageError
from rollwise.terminal.online.link import Link


class Ticket(NamedTuple):
    """One visit to a table. A watcher's has no name and no token."""

    #: A token goes back only to the server that gave it.
    server: str
    id: str
    #: The commitment as it was first seen, and the randomness that was added after that.
    commitment: str = ""
    entropy: str = ""
    name: str = ""
    token: str = ""
    #: Every seat's randomness as it stood once the game was under way, joined by commas.
    everybodys: str = ""

    @property
    def link(self) -> Link:
        return Link(self.server, self.id)

    @property
    def _path(self) -> Path:
        visitor = hashlib.sha256(f"{self.server} {name_key(self.name)}".encode()).hexdigest()
        return _folder() / f"{self.id}-{visitor[:16]}.json"

    def for_seat(self, name: str, entropy: str = "") -> Self:
        """A ticket with a new token. It is saved before it is sent, in case no answer comes."""
        ticket = self._replace(name=name, entropy=entropy, token=secrets.token_urlsafe(32))
        ticket.save()
        return ticket

    def save(self) -> None:
        """Keep it where only this user can read it. Raises StorageError."""
        try:
            _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=_folder())  # made with mode 0600
            with os.fdopen(handle, "w", encoding="ascii") as file:
                json.dump(self._asdict(), file)
            Path(draft).replace(self._path)
        except OSError as error:
            raise StorageError(
                f"Cannot keep your seat in {_folder()}: {error.strerror}. "
                "Make that folder writable, or set ROLLWISE_HOME."
            ) from error

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def tickets_for(id: str) -> list[Ticket]:
    """Every visit to a table, the oldest first. Damaged files are passed over."""
    found = []
    for path in _folder().glob(f"{id}-*.json"):
        with suppress(OSError, ValueError, TypeError, RecursionError):
            ticket = Ticket(**json.loads(path.read_bytes()))
            if all(isinstance(field, str) for field in ticket):
                found.append((path.stat().st_mtime, ticket))
    return [ticket for _, ticket in sorted(found)]


class Seen(NamedTuple):
    """What this machine first saw of a table's dice, and all the randomness added from here."""

    commitment: str | None = None
    entropy: tuple[str, ...] = ()
    everybodys: list[str] | None = None


def remembered(id: str) -> Seen:
    tickets = tickets_for(id)
    commitment = next((ticket.commitment for ticket in tickets if ticket.commitment), None)
    everybodys = next((each.everybodys.split(",") for each in tickets if each.everybodys), None)
    return Seen(commitment, tuple(each.entropy for each in tickets if each.entropy), everybodys)


def _folder() -> Path:
    return data_folder() / "seats"
