"""The people of a history: listing them, and finding the one that a typed name means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import TypedDict
from unicodedata import combining, normalize

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import did_you_mean, quote
from rollwise.match.seats import is_unnamed, name_key
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons
from rollwise.people.store import PeopleStore, SeatName
from rollwise.people.you import your_name
from rollwise.tables.store import Selection
from rollwise.text.messages import joined, msg

#: How alike two names must be for a near miss. Ann and Anna are 0.86, and Tom and Tim 0.67.
_NEAR = 0.75


class PersonView(TypedDict):
    id: str
    name: str
    #: Every game that they sit in, finished or not.
    games: int
    last_played: float
    you: bool
    #: Whether the name is only "Player", or the like.
    unnamed: bool
    #: The names that a rename or a merge replaced. Each of those can be taken back.
    was: list[str]


class NearMiss(TypedDict):
    """A new name, and the known person who may be meant."""

    name: str
    known: str


def listed(store: PeopleStore, games: Selection) -> list[PersonView]:
    """The people whose seats are the caller's, those with most games first."""
    owner = owner_of(games)
    persons, you = Persons.of(store, owner), name_key(your_name(store, owner) or "")
    spellings = defaultdict[str, list[SeatName]](list)
    removed = _removed_columns(store, games)
    for each in store.seat_names(games, games.held_by):
        if (played := each.games - removed[each.name, each.person]) > 0:
            spellings[name_key(each.name)].append(each._replace(games=played))
    was = defaultdict[str, set[str]](set)
    for record in persons.records.values():
        was[name_key(record.name)].update(record.earlier[-1:])

    def view(key: str, found: list[SeatName]) -> PersonView:
        latest = max(found, key=lambda each: each.last_played)
        usual = persons.id_for(latest.name)
        ids = {each.person or usual for each in found}
        return {
            "id": usual if usual in ids else min(ids),
            "name": latest.name,
            "games": sum(each.games for each in found),
            "last_played": latest.last_played,
            "you": key == you,
            "unnamed": is_unnamed(key),
            "was": sorted(was[key]),
        }

    people = (view(*each) for each in spellings.items())
    return sorted(people, key=lambda person: (-person["games"], name_key(person["name"])))


def _removed_columns(store: PeopleStore, games: Selection) -> Counter[tuple[str, str]]:
    return Counter(
        (seat.name, seat.person)
        for row in store.rows(games._replace(has_blank_seat=True))
        for seat, score in zip(row.seats, row.scores, strict=True)
        if score is None
    )


def near_misses(names: Sequence[str], people: Iterable[PersonView]) -> list[NearMiss]:
    """The new names of a table that are nearly those of known people who are not at it."""
    known = {name_key(each["name"]): each["name"] for each in people if not each["unnamed"]}
    absent = [name for key, name in known.items() if key not in map(name_key, names)]
    new = (name for name in names if name_key(name) not in known and not is_unnamed(name))
    return [{"name": name, "known": near} for name in new if (near := nearest(name, absent))]


def nearest(name: str, known: Iterable[str]) -> str | None:
    def bare(text: str) -> str:
        return "".join(each for each in normalize("NFKD", name_key(text)) if not combining(each))

    by_bare = {bare(each): each for each in known}
    return next(map(by_bare.get, get_close_matches(bare(name), by_bare, 1, _NEAR)), None)


def spellings_of(name: str, known: Sequence[str]) -> tuple[str, ...]:
    """Each way that a person's name is written on a seat. Raises UnreadableError if none."""
    if found := {each for each in known if name_key(each) == name_key(name)}:
        return tuple(found)
    raise nobody_called(name, known)


def nobody_called(name: str, known: Iterable[str]) -> UnreadableError:
    near = nearest(name[:40], known)
    nobody = msg("Nobody in the history is called {name}.", name=quote(name))
    return UnreadableError(joined([nobody, near and did_you_mean(near)]))
