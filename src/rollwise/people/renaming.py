"""Changing a person's name throughout a history, merging two people, and taking either back."""

import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypedDict

from rollwise.games.errors import UnreadableError, about
from rollwise.games.parsing import quote
from rollwise.match import Seat
from rollwise.match.details import day_played
from rollwise.match.seats import is_unnamed, name_key, parse_name, parse_stored_name
from rollwise.match.stamps import stamp_after
from rollwise.people import attempts, you
from rollwise.people.listing import nobody_called
from rollwise.people.owners import require_owner
from rollwise.people.persons import MOST_EARLIER, Person, Persons
from rollwise.people.store import PeopleStore
from rollwise.tables.player import Player
from rollwise.tables.room import log
from rollwise.tables.store import Change, TableRow, seat_changes
from rollwise.text.messages import joined, msg, plural


class Renamed(TypedDict):
    was: str
    name: str
    games: int
    sentence: str


class _Reseated(NamedTuple):
    """A game, and its seats as they are to be."""

    row: TableRow
    seats: tuple[Seat, ...]

    def twice(self, removed_too: bool) -> str | None:
        """A name that two of the seats have."""
        seats = self.seats if removed_too else [self.seats[at] for at in self.row.scored]
        names = [seat.name for seat in seats if seat.name]
        keys = Counter(map(name_key, names))
        return next((name for name in names if keys[name_key(name)] > 1), None)

    def differs(self, key: Callable[[str], str]) -> bool:
        pairs = zip(self.row.seats, self.seats, strict=True)
        return any(key(was.name) != key(now.name) for was, now in pairs)


class Renamer:
    """Changes names in one player's history. On a shared server, only those of their own seats."""

    def __init__(self, store: PeopleStore, player: Player) -> None:
        self._store, self._player, self._owner = store, player, require_owner(player)
        self._games = player.games._replace(deleted=None)
        self._persons = Persons.of(store, self._owner)
        names = store.seat_names(self._games, self._games.held_by)
        #: Of a person's spellings, the commonest is last.
        self._names = sorted(names, key=lambda each: (each.games, each.name))

    def rename(self, old: str, typed: str) -> Renamed:
        """If somebody has the new name already, the two become one. Raises UnreadableError."""
        with about("new"):
            typed = parse_name(typed)
        if not (ids := self._ids_of(old := parse_stored_name(old))):
            raise nobody_called(old, (each.name for each in self._names))
        if {*ids.values(), *self._spellings(old)} == {typed}:
            return _renamed(old, typed, sum(e.games for e in self._names if e.name == typed))
        new, records = (typed, []) if name_key(old) == name_key(typed) else self._joining(typed)
        if is_unnamed(old):
            return self._name_the_unnamed(next(iter(ids.values())), new, records)
        for id, name in ids.items():
            was = self._persons.records.get(id, Person(id, name))
            earlier = [*was.earlier, name][-MOST_EARLIER:]
            records.append(Person(id, new, stamp_after(was.changed), earlier))
        return _renamed(old, new, self._keep_own(records, self._reseated(records)))

    def take_back(self, name: str, was: str | None = None) -> Renamed:
        """Give a person back the name `was`, or else the one that they lost last."""
        renamed = [
            each
            for each in self._persons.records.values()
            if each.earlier and name_key(each.name) == name_key(name)
            if was is None or name_key(each.earlier[-1]) == name_key(was)
        ]
        if not renamed:
            raise UnreadableError(msg("{name} has no rename to take back.", name=quote(name)))
        latest = max(renamed, key=lambda each: each.changed)
        records = [
            Person(each.id, each.earlier[-1], stamp_after(each.changed), each.earlier[:-1])
            for each in renamed
            if name_key(each.earlier[-1]) == name_key(latest.earlier[-1])
        ]
        games = self._keep_own(records, self._reseated(records))
        return _renamed(latest.name, latest.earlier[-1], games)

    def renames_by(self, records: Collection[Person]) -> list[tuple[str, str]]:
        """Each name here that another device's persons would change, with the new one."""
        before, after = self._persons, self._persons.merged(records)
        ids = ((id or before.id_for(name), name) for name, id, *_ in self._names)
        names = ((before.name_of(*each), after.name_of(*each)) for each in ids)
        return sorted({(old, new) for old, new in names if name_key(old) != name_key(new)})

    def take_in(self, records: Collection[Person]) -> None:
        """Merge another device's persons with these."""
        if self._persons.merged(records).records != self._persons.records:
            self._keep(records, self._reseated(records))

    def give_new_ids(self, ids: Collection[str]) -> list[str]:
        """Give some persons random ids, so that nobody in another history is taken for them."""
        store, owner, before = self._store, self._owner, self._persons
        new = {id: secrets.token_hex(6) for id in ids}

        def reseat(seat: Seat) -> Seat:
            id = seat.person or before.id_for(seat.name)
            return seat._replace(person=new[id]) if id in new and not seat.bot else seat

        records = [before.records[id]._replace(id=new[id]) for id in ids]
        names = [name for each in records for name in self._spellings(each.name)]
        your_name = you.your_name(store, owner)
        self._keep(records, list(self._with(names, reseat)))
        attempts.give_new_ids(store, owner, new)
        store.keep_items("person", owner, dict.fromkeys(ids))
        if your_name:
            you.say_who(store, owner, your_name)
        return list(new.values())

    # Who is meant

    def _spellings(self, name: str) -> list[str]:
        return [each.name for each in self._names if name_key(each.name) == name_key(name)]

    def _ids_of(self, name: str) -> dict[str, str]:
        """Each id that has a name, with its spelling. Somebody may have only puzzles."""
        usual = self._persons.id_for(name)
        found = [
            *((each.id, each.name) for each in self._persons.records.values()),
            *((each.person, each.name) for each in attempts.attempts_of(self._store, self._owner)),
            *((each.person or usual, each.name) for each in self._names),
        ]
        return {id: written for id, written in found if name_key(written) == name_key(name)}

    def _joining(self, typed: str) -> tuple[str, list[Person]]:
        """If somebody has this name: their spelling, and records that keep their id for both."""
        others = self._ids_of(typed)
        name = typed if typed in self._spellings(typed) else next(iter(others.values()), typed)
        return name, [Person(id, name) for id in others if id not in self._persons.records]

    # Which seats change

    def _name_the_unnamed(self, old: str, new: str, records: list[Person]) -> Renamed:
        """Another device's "Player" may be somebody else, so only the games here get the name."""
        person = Person(secrets.token_hex(6), new, stamp_after(), [old])

        def reseat(seat: Seat) -> Seat:
            if name_key(seat.name) != name_key(old):
                return seat
            return seat._replace(name=new, person=person.id, changed=stamp_after(seat.changed))

        # A new stamp would bring a game back from the bin.
        games = [each for each in self._with(self._spellings(old), reseat) if not each.row.binned]
        count = self._keep_own([*records, person], games)
        attempts.hand_over(self._store, self._owner, old, person)
        if not old[-1].isdecimal():
            you.guess_who(self._store, self._owner, [Seat(new)])
        return _renamed(old, new, count)

    def _reseated(self, records: Collection[Person]) -> list[_Reseated]:
        """The games whose seats these records affect."""
        before, after = self._persons, self._persons.merged(records)

        def reseat(seat: Seat) -> Seat:
            id = seat.person or before.id_for(seat.name)
            name = after.name_of(id, seat.name)
            # A seat with no id gets one as soon as its name would mean somebody else.
            is_as_it_was = name == seat.name and (seat.person or after.id_for(name) == id)
            return seat if is_as_it_was else seat._replace(name=name, person=id)

        seats = (Seat(each.name, person=each.person) for each in self._names)
        return list(self._with([seat.name for seat in seats if reseat(seat) != seat], reseat))

    def _with(self, names: Collection[str], reseat: Callable[[Seat], Seat]) -> Iterator[_Reseated]:
        """The games that have any of these names, with the player's own seats changed."""
        wanted = self._games._replace(names=tuple(names))
        for row in self._store.rows(wanted, on_damage=log.warning) if names else ():
            own = self._player.seats_to_name(row)
            seats = (reseat(seat) if at in own else seat for at, seat in enumerate(row.seats))
            yield _Reseated(row, tuple(seats))

    # Storing

    def _keep_own(self, records: Collection[Person], games: Collection[_Reseated]) -> int:
        """Store a change made here unless it seats somebody twice, and count its games."""
        for game in games:
            if name := game.twice(removed_too=False):
                raise _seated_twice(game.row, name)
        self._keep(records, games)
        listed = [game for game in games if not game.row.binned]
        return sum(g.differs(name_key) for g in listed) or sum(g.differs(str) for g in listed)

    def _keep(self, records: Collection[Person], games: Iterable[_Reseated]) -> None:
        after, changes = self._persons.merged(records), []
        for game in games:
            row, seats = game
            if game.twice(removed_too=True):
                is_all_theirs = self._player.seats_to_name(row) >= set(row.people)
                seats = after.up_to_date(seats, row.scores) if is_all_theirs else row.seats
            if changed := seat_changes(row.seats, seats):
                changes.append(Change(row.id, None, seats=changed))
        self._store.save(*changes)
        kept = {each.id: after.records[each.id]._asdict() for each in records}
        self._store.keep_items("person", self._owner, kept)


def _seated_twice(row: TableRow, name: str) -> UnreadableError:
    problem = msg(
        "The game {id} ({day}) already has a player called {name}, "
        "so they are two people. If it is wrong, correct or delete that game first.",
        day=day_played(row.started),
        id=row.id,
        name=quote(name),
    )
    in_bin = msg("It is in the bin.") if row.binned else None
    return UnreadableError(joined([problem, in_bin]), field="new")


def _renamed(old: str, new: str, games: int) -> Renamed:
    sentence = plural(
        "{old} is now {new} in {count} game.",
        "{old} is now {new} in {count} games.",
        games,
        old=old,
        new=new,
    )
    return {"was": old, "name": new, "games": games, "sentence": sentence}
