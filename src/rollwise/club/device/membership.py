"""Whether a history is in a club, and how far it has synced."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from rollwise.club.device.ledger import Ledger
from rollwise.club.device.privacy import keep_private
from rollwise.people.store import PeopleStore
from rollwise.tables import tokens
from rollwise.tables.errors import NotAllowedError
from rollwise.text.messages import msg

_KEY = "club"


class Membership(NamedTuple):
    #: The device's token is made from this. It is stored before the device asks to join.
    seed: str
    #: The server's address, and the club's id and name. Empty until the device has joined.
    server: str = ""
    id: str = ""
    name: str = ""
    #: As the last answer gave them.
    head: str = ""
    after: int = 0
    #: When it last had all that the club had.
    synced: float | None = None
    #: The ledger's keys of what the server would not take.
    refused: Sequence[str] = ()
    #: If something came that this release cannot read, the version from which to ask again.
    unread_after: int | None = None
    #: Why the last of those was refused, or could not be read, in that request's language.
    problem: str | None = None
    #: The address of the club that the device has left, for as long as it joins no other.
    left: str = ""

    @property
    def address(self) -> str:
        return f"{self.server} {self.id}"

    @property
    def place(self) -> str:
        """Says which club a request is for, and where in its history the request goes on."""
        return f"{self.address} {self.head} {self.after}"

    def token(self, server: str, own_secret: str) -> str:
        """Each server gets another token, so that none can pass for this device at another."""
        return tokens.derived(own_secret + self.seed, server)

    def keep(self, store: PeopleStore, owner: str) -> "Membership":
        store.keep_items("club", owner, {_KEY: self._asdict()})
        return self


def _stored(store: PeopleStore, owner: str | None) -> Membership | None:
    found = store.items("club", owner).get(_KEY)
    return Membership(**found) if found else None


def membership(store: PeopleStore, owner: str | None) -> Membership | None:
    """None unless the history is in a club."""
    found = _stored(store, owner)
    return found if found and found.id else None


def required(store: PeopleStore, owner: str | None) -> Membership:
    if found := membership(store, owner):
        return found
    raise NotAllowedError(msg("This device is not in a club."))


def prepared(store: PeopleStore, owner: str, server: str, id: str) -> Membership:
    """Get ready to start a club, or to join one. Only a device's own club can be joined again."""
    found = _stored(store, owner) or _new().keep(store, owner)
    if found.id and (found.server, found.id) != (server, id):
        raise NotAllowedError(
            msg("This device is in the club {name}. Leave that one first.", name=found.name)
        )
    return found


def _new(left: str = "") -> Membership:
    return Membership(secrets.token_hex(32), left=left)


def join(store: PeopleStore, owner: str, server: str, id: str, name: str, share: bool) -> None:
    """Unless it is to `share` them, the games that this club has never had stay out of it."""
    was, ledger = prepared(store, owner, server, id), Ledger(store, owner)
    now = Membership(was.seed, server, id, name)
    if now.address not in (was.address, was.left):
        ledger.sent.clear()  # It is about another club, and `keep_private` goes by it.
    if share:
        ledger.private.clear()
    elif not was.id:
        keep_private(ledger)
    ledger.sent.clear()  # The server may have lost some of it since.
    now.keep(store, owner)


def leave(store: PeopleStore, owner: str) -> None:
    if found := membership(store, owner):
        _new(left=found.address).keep(store, owner)


def fetch_again(store: PeopleStore, owner: str) -> None:
    """Have the next sync bring everything, such as a sound copy of a game that was damaged."""
    if found := membership(store, owner):
        found._replace(after=0).keep(store, owner)
