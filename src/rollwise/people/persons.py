"""Who is who. A person has an id, which stays when their name changes.

The id is made from the name that they first had, so every device gives "Sara" the same one, and a
`Person` needs to be stored only once somebody is renamed. Ids that have the same name are one
person. So merging two people is a rename, and taking it back is another.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.game import replaced
from rollwise.match import Seat
from rollwise.match.export import parse_id
from rollwise.match.seats import name_key, parse_stored_name, spare_names
from rollwise.match.stamps import parse_stamp
from rollwise.people.store import PeopleStore
from rollwise.text.messages import msg

#: So many renames of one person can be taken back.
MOST_EARLIER = 10


class Person(NamedTuple):
    id: str
    name: str
    #: The stamp of the last rename.
    changed: int = 0
    #: The names before it, the latest last.
    earlier: Sequence[str] = ()


def lateness(record: Person) -> tuple[int, str, list[str]]:
    return record.changed, record.name, list(record.earlier)


def _ids_for(name: str) -> Iterator[str]:
    """The ids of the first person to have a name, of the second, and so on."""
    key = name_key(name)
    return (hashlib.sha256(f"{key}\n{at}".encode()).hexdigest()[:12] for at in count())


def first_id(name: str) -> str:
    """The id that is meant by a name with none, as in a file from before persons had ids."""
    return next(_ids_for(name))


class Persons:
    """The persons of one history. Of several records of one id, the later change stands."""

    def __init__(self, records: Iterable[Person] = ()) -> None:
        in_order = sorted(records, key=lateness)
        self.records = {each.id: each for each in in_order}
        # Of two people who were merged, the one who has had the name for longer gives the id.
        by_age = sorted(self.records.values(), key=lambda each: (each.changed, each.id))
        self._ids = {name_key(each.name): each.id for each in reversed(by_age)}

    @staticmethod
    def of(store: PeopleStore, owner: str | None) -> "Persons":
        return Persons(Person(**each) for each in store.items("person", owner).values())

    def merged(self, others: Iterable[Person]) -> "Persons":
        return Persons([*self.records.values(), *others])

    def id_for(self, name: str) -> str:
        """The id of whoever has this name now, or would get it."""
        free = (id for id in _ids_for(name) if id not in self.records)
        return self._ids.get(name_key(name)) or next(free)

    def name_of(self, id: str, written: str) -> str:
        """The present name of a person whose name was once written down."""
        if id in self.records:
            return self.records[id].name
        numbered = re.fullmatch(r"(.+) \d", written)  # `named` may have given it that number.
        return numbered[1] if numbered and id in islice(_ids_for(numbered[1]), 3) else written

    def identified(self, seats: Iterable[Seat]) -> tuple[Seat, ...]:
        """The seats, with an id for each person."""
        return tuple(
            seat._replace(person=seat.person or self.id_for(seat.name))
            if seat.name and not seat.bot
            else seat
            for seat in seats
        )

    def named(self, seats: Iterable[Seat], scores: Sequence[int | None]) -> tuple[Seat, ...]:
        """Seats that have ids, with their present names.

        Changes on two devices can seat one person twice. One of the seats then gets a number: a
        removed column, which has no score, or else the later one.
        """
        named = tuple(seat._replace(name=self.name_of(seat.person, seat.name)) for seat in seats)
        taken = set()
        for at in sorted(range(len(named)), key=lambda at: scores[at] is None):
            if (seat := named[at]).name and name_key(seat.name) in taken:
                named = replaced(named, at, seat._replace(name=next(spare_names(seat.name, named))))
            taken.add(name_key(named[at].name))
        return named

    def up_to_date(self, seats: Iterable[Seat], scores: Sequence[int | None]) -> tuple[Seat, ...]:
        """Any seats, with each person's id and present name."""
        return self.named(self.identified(seats), scores)


def read_person(exported: object) -> Person:
    """A person from a file. Raises UnreadableError."""
    match exported:
        case {"id": id, "name": name, "changed": changed, "earlier": list(earlier)}:
            names = [parse_stored_name(each) for each in earlier[-MOST_EARLIER:]]
            return Person(parse_id(id), parse_stored_name(name), parse_stamp(changed), names)
    raise UnreadableError(msg("A person's record is damaged."))
