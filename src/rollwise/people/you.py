"""Whose device this is. It is not in a backup, since every device has its own "you"."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwise.match import Seat
from rollwise.match.seats import is_unnamed
from rollwise.people.persons import Persons
from rollwise.people.store import PeopleStore


class You(NamedTuple):
    person: str
    name: str


def your_name(store: PeopleStore, owner: str | None) -> str | None:
    stored = store.items("you", owner).get("you")
    return Persons.of(store, owner).name_of(*You(**stored)) if stored else None


def name_meant(you: str | None, name: str) -> str:
    """What was done here as "Player" is yours."""
    return you if you and is_unnamed(name) and not name[-1].isdecimal() else name


def say_who(store: PeopleStore, owner: str, name: str) -> None:
    you = You(Persons.of(store, owner).id_for(name), name)
    store.keep_items("you", owner, {"you": you._asdict()})


def guess_who(store: PeopleStore, owner: str | None, seats: Sequence[Seat]) -> None:
    """Until somebody says otherwise, you are the first to play here with no other person."""
    names = [seat.name for seat in seats if seat.name and not seat.bot]
    is_alone = len(names) == 1 and not is_unnamed(names[0])
    if is_alone and owner is not None and not store.items("you", owner):
        say_who(store, owner, names[0])
